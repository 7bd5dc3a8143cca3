// Usage: node cases.js NAME  Tries one behaviour of folded2svg's script in Chromium.
const { deepEqual: same, match, ok } = require('node:assert/strict');
const fs = require('node:fs');
const { pathToFileURL } = require('node:url');
const { launch } = require('./chromium.js');
const { Graph, run } = require('./graph.js');

const SMALL = ['main;parse (/srv/p.js:3:9);lex 20', 'main;parse (/srv/p.js:3:9) 20', 'main;write 60'];
const WHOLE = ['all 0 100', 'main 0 100', 'parse 0 40', 'write 40 60', 'lex 0 20'];
const PARSE = ['parse 0 100', 'lex 0 50'];

/** The cells of foldagg's table, by key. */
function aggregate(options, lines) {
	const rows = run(`foldagg -F table -t -n 0 ${options}`.trim(), lines).split('\n');
	return Object.fromEntries(rows.map((row) => row.trim().split(/ {2,}/)).map((cells) => [cells.at(-1), cells]));
}

const cases = {
	async zoom(graph, page) {
		await graph.open(SMALL);
		same(await graph.layout(), WHOLE);
		await graph.click('parse');
		same(await graph.layout(), PARSE);
		same(await graph.layout('.caller'), ['all 0 100', 'main 0 100']);
		await graph.click('lex');
		await page.goBack();
		same(await graph.layout(), PARSE);
		await graph.click('all');
		same(await graph.layout(), WHOLE);
		await graph.click('write');
		await page.click('#reset');
		same(await graph.layout(), WHOLE);
	},

	async reveal(graph) {
		await graph.open(['big 100000', 'small;hidden 40', 'small 400', 'tiny 0.001']);
		same(await graph.names(), ['all', 'big', 'small']);
		await graph.click('small');
		same(await graph.layout(), ['small 0 100', 'hidden 0 9']);
		await graph.press('Escape');
		await graph.click('tiny', '.run');
		same(await graph.layout(), ['tiny 0 100']);
	},

	async search(graph, page) {
		await graph.open(['main;walk;visit;walk;walk 30', 'main;walk 9.99', 'main;rest;hidden;walk 0.01',
			'main;rest 50', 'Walker (/node_modules/x/i.js:1:1) 10'], '-u ms');
		same(await graph.search('^walk$'), 'Matched 40 ms (40.0%)');
		same(await graph.names('.match'), ['walk', 'hidden', 'walk', 'walk']);
		same(await graph.search('walk'), 'Matched 50 ms (50.0%)');
		same(await graph.search('Walk'), 'Matched 10 ms (10.0%)');
		same(await graph.search('i\\.js'), 'Matched 10 ms (10.0%)');
		same(await graph.search('all$'), 'No match');
		await page.click('#legend button:text("x")');
		same(await graph.names('.match'), ['Walker']);
		await graph.search('^walk$');
		await graph.press('Enter', 'n');
		match(await page.textContent('#matched'), /2 of 2$/);
		same((await graph.details()).Total, '10.0 us (0.0%)');
		same(await graph.layout(), ['hidden 0 100', 'walk 0 100']);
	},

	async badPattern(graph) {
		await graph.open(['operator[](int 1', 'other 3']);
		match(await graph.search('[](int'), /^Not a valid pattern.*Matched 1 \(25\.0%\)$/);
		match(await graph.search('\\'), /^Not a valid pattern.*No match$/);
		same(await graph.search(''), '');
		same(await graph.names('.match'), []);
	},

	async keyboard(graph, page) {
		await graph.open(SMALL);
		same(await graph.press('ArrowUp', 'ArrowUp', 'ArrowUp'), 'write');
		same(await graph.press('ArrowLeft', 'ArrowLeft', 'Enter'), 'parse');
		same(await graph.layout(), PARSE);
		same(await graph.press('ArrowUp', 'Enter', 'Backspace'), 'parse');
		same(await graph.press('ArrowDown'), 'main');
		await graph.press('Escape');
		same(await graph.layout(), WHOLE);
		same(await graph.press('/', 'l', 'e', 'x', 'Enter'), 'lex');
		same(await graph.names('.match'), ['lex']);
		await graph.press('Escape');
		same(await page.$eval('#search', (e) => e.value), '');
		await graph.open(SMALL, '--inverted');
		same(await graph.press('ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowUp'), 'main');
	},

	async address(graph, page) {
		await graph.open(SMALL);
		await graph.click('parse');
		await graph.search('lex|a&b=#%');
		const address = page.url();
		await graph.visit(address);
		same(await graph.layout(), PARSE);
		same(await graph.names('.match'), ['lex']);
		same(await page.$eval('#search', (e) => e.value), 'lex|a&b=#%');
		for (const hash of ['zoom=99', 'zoom=0-1', 'zoom=3-4', 'zoom=4-2', 'zoom=v1', 'zoom=x&%', 'zoom=-1']) {
			await graph.visit(address.replace(/#.*/, `#${hash}`));
			same(await graph.layout(), WHOLE, hash);
		}
	},

	async resize(graph, page) {
		await graph.open(['aFunctionWithALongName 200', 'b 799', 'c 1']);
		for (const [width, label, names] of [[1600, /^aFunctionWithALongName$/, 4], [360, /^aF\w+…$/, 3]]) {
			await page.setViewportSize({ width, height: 500 });
			await page.waitForTimeout(50);
			const boxes = await graph.boxes();
			same(boxes.length, names);
			match(boxes[1].label, label);
			ok(Math.abs(boxes[0].centre[0] - width / 2) < 10);
			same(await page.$eval('#page', (e) => [e.scrollWidth, e.scrollHeight]), [width, 500]);
		}
	},

	async labels(graph, page) {
		const names = ['java/util/HashMap::resize', '(anonymous) (/srv/app.js:7:1)', 'é😀::名前名前名前', 'WWWWWWWWWW'];
		const lines = names.flatMap((name, n) =>
			Array.from({ length: 30 }, (_, i) => `w${n}.${i};${name} ${7 * i + 3}`));
		const width = 4 * (7 * 435 + 90);
		await page.setViewportSize({ width, height: 400 });
		await graph.open(lines, `--width ${width + 24}`);
		const lost = width - await page.$eval('main > svg', (e) => e.getBoundingClientRect().width);
		await page.setViewportSize({ width: width + lost, height: 400 });
		await page.waitForTimeout(50);
		const boxes = await graph.boxes();
		const inPicture = [...fs.readFileSync('graph.svg', 'utf8').matchAll(/%" height="17"\/>(?:<text.*?>(.*?)<)?/g)];
		same(boxes.length, 241);
		same(boxes.map(({ label }) => label).sort(), inPicture.map(([, label = '']) => label).sort());
		same(boxes.filter(({ overflows }) => overflows), []);
	},

	async theme(graph, page) {
		await graph.open(SMALL);
		const light = await graph.box('parse');
		await page.emulateMedia({ colorScheme: 'dark' });
		ok((await graph.box('parse')).colour[0] < light.colour[0]);
		same(await page.$eval('#page', (e) => getComputedStyle(e).backgroundColor), 'rgb(22, 24, 29)');
	},

	async differential(graph) {
		await graph.open(['main;up 10 50', 'main;down 40 25', 'main;gone;too 25 0', 'main;bit 24.9 25'], '-d');
		same(await graph.layout('.frame:not(.context)'),
			['all 0 79', 'main 0 79', 'bit 0 20', 'down 20 20', 'up 40 40', 'gone 80 20', 'too 80 20']);
		const redness = async (name) => graph.box(name).then(({ colour }) => colour[0] - colour[2]);
		ok(await redness('up') > 100 && await redness('down') < -100);
		ok(await redness('bit') > 0 && await redness('bit') < 40);
		same((await graph.hover('gone')).Total, '25 → 0, -25 (-100.0%)');
		same((await graph.hover('main', '.context'))['Vanished from here'], '25');
		same(await graph.search('gone|up'), 'Matched 35 → 50, +15 (+42.9%)');
		await graph.click('vanished');
		same(await graph.layout(), ['vanished 0 100', 'main 0 100', 'gone 0 100', 'too 0 100']);
		await graph.open(['a 5 0'], '-d');
		same(await graph.layout(), ['vanished 0 100', 'a 0 100']);
	},

	async hostile(graph, page) {
		const names = ['</script><script>alert(1)</script>', ']]><img src=//x.invalid onerror=alert(1)>', '__proto__',
			'</metadata>&amp', '"\'`${alert(1)}`\\', '<!--', 'a\x1b[2J\u202eb\tc'];
		await graph.open(names.map((name) => `${name} (/node_modules/<b>x/${name}) 1`), '--title <i>&lt;');
		const shown = [];
		await graph.press('ArrowUp', 'ArrowUp');
		while (shown.length < names.length) {
			const { name, location, owner } = await graph.details();
			same([location, owner], [`/node_modules/<b>x/${name}`, '<b>x']);
			shown.push(name);
			await graph.press('ArrowRight');
		}
		same(shown.sort(), [...names.slice(0, -1), 'a\\x1b[2J\\u202eb\\x09c'].sort());
		same(await page.textContent('h1'), '<i>&lt;');
		await graph.visit(`${page.url()}#search=<img src=x onerror=alert(1)>`);
		same(await page.$$eval('script, img, i', (all) => all.length), 1);
	},

	async figures(graph) {
		const counts = ['0.000000001', '0.5', '1', '999', '999.96', '1005', '1023.96', '1024', '9995', '99950',
			'999960', '1250000', '123456789.25', '5000000000000', '9007199254740993'];
		for (const unit of ['', '-u ns', '-u us', '-u ms', '-u s', '-u bytes', '-u samples']) {
			const lines = counts.flatMap((count, i) => [`m;f${i};r;f${i} ${count}`, `m;f${i};r ${counts[i % 3]}`]);
			const rows = aggregate(unit, lines);
			await graph.open(lines, unit);
			for (const i of counts.keys()) {
				const [self, selfShare, total, share] = rows[`f${i}`];
				same(await graph.search(`^f${i}$`), `Matched ${total} (${share})`);
				await graph.press('Enter');
				const shown = await graph.details();
				same([shown.Total, shown['Total in all stacks'], shown['Self in all stacks']],
					[`${total} (${share})`, `${total} (${share})`, `${self} (${selfShare})`]);
			}
		}
		const lines = counts.map((count, i) => `m;f${i};f${i} ${i % 5 ? count : 0} ${counts[(i + 4) % counts.length]}`);
		const rows = aggregate('-d -u us', lines);
		await graph.open(lines, '-d -u us');
		for (const i of counts.keys()) {
			const [before, after, change, relative] = rows[`f${i}`];
			same(await graph.search(`^f${i}$`), `Matched ${before} → ${after}, ${change} (${relative})`);
		}
	},

	async deep(graph, page) {
		const lines = [`${'f;'.repeat(99999)}tip 1`];
		for (const options of ['', '--inverted']) {
			await graph.open(lines, options);
			same((await graph.names())[0], 'all');
			await page.mouse.move(300, 300);
			await page.mouse.wheel(0, options ? 9000 : -9000);
			await page.waitForFunction(() => Math.abs(document.querySelector('main').scrollTop) > 8999);
			const names = await graph.names();
			ok(names.length > 20 && !names.includes('all'));
			await graph.search('tip');
			await graph.press('Enter');
			same(await graph.names('.match'), ['tip']);
		}
	},

	async wide(graph) {
		await graph.open(Array.from({ length: 1000000 }, (_, i) => `main;f${i} 1`));
		same(await graph.names(), ['all', 'main']);
		for (let clicks = 0; clicks < 3; clicks++) {
			const runs = await graph.boxes('.run');
			await graph.page.mouse.click(...runs.at(-1).centre);
			if ((await graph.names()).includes('f999999')) {
				return;
			}
		}
		ok(false, 'three clicks did not reveal the last leaf');
	},

	async inlined(graph, page) {
		const picture = run('folded2svg', SMALL).replace(/^<\?.*/, '');
		fs.writeFileSync('page.html', `<!doctype html><meta charset="utf-8"><p>Before</p>${picture}`);
		await graph.visit(pathToFileURL('page.html').href);
		same(await page.$$eval('#picture .graph g', (all) => all.length), WHOLE.length);
		same(await page.$eval('p', (e) => getComputedStyle(e).marginTop), '16px');
	},
};

async function main() {
	const browser = await launch();
	try {
		const faults = [];
		const page = await browser.newPage({ viewport: { width: 1224, height: 700 } });
		await cases[process.argv[2]](new Graph(page, faults), page);
		same(faults, []);
	} finally {
		await browser.close();
	}
}

main();
