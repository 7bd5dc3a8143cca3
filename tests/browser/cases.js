// The behaviours of folded2svg's script, which main.js tries in a browser.
const { deepEqual: same, match, ok } = require('node:assert/strict');
const fs = require('node:fs');
const { pathToFileURL } = require('node:url');
const { run, writeRuns } = require('./graph.js');

const SMALL = ['main;parse (/srv/p.js:3:9);lex 20', 'main;parse (/srv/p.js:3:9) 20', 'main;write 60'];
const WHOLE = ['all 0 100', 'main 0 100', 'parse 0 40', 'write 40 60', 'lex 0 20'];
const TOWER = Array.from({ length: 200 }, (_, i) => `f${i}`).join(';');
const PARSE = ['parse 0 100', 'lex 0 50'];

/** The cells of foldagg's table, by key. */
function aggregate(options, lines) {
	const rows = run(`foldagg -F table -t -n 0 ${options}`.trim(), lines).split('\n');
	return Object.fromEntries(rows.map((row) => row.trim().split(/ {2,}/)).map((cells) => [cells.at(-1), cells]));
}

module.exports = {
	async zoom(graph) {
		await graph.open(SMALL);
		same(await graph.layout(), WHOLE);
		await graph.click('parse');
		same(await graph.layout(), PARSE);
		same(await graph.layout('.caller'), ['all 0 100', 'main 0 100']);
		await graph.click('lex');
		await graph.back();
		same(await graph.layout(), PARSE);
		await graph.click('all');
		same(await graph.layout(), WHOLE);
		await graph.click('write');
		await graph.push('#reset');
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

	async search(graph) {
		await graph.open(['main;walk;visit;walk;walk 30', 'main;walk 9.99', 'main;rest;hidden;walk 0.01',
			'main;rest 50', 'Walker (/node_modules/x/i.js:1:1) 10'], '-u ms');
		same(await graph.search('^walk$'), 'As a pattern · Matched 40 ms (40.0%) · 4 frames · 1 out of view');
		same(await graph.names('.match'), ['walk', 'hidden', 'walk', 'walk']);
		match(await graph.search('walk'), /^Matched 50 ms \(50.0%\) in 2 functions · 5 frames/);
		same(await graph.search('Walk'), 'Matched 10 ms (10.0%)');
		same(await graph.search('i\\.js'), 'As a pattern · Matched 10 ms (10.0%)');
		match(await graph.search('^\\Salker'), /Matched 10 ms/);
		match(await graph.search('^w\\Sl.er'), /Matched 10 ms/);
		match(await graph.search('all$'), /No match$/);
		await graph.push('.legend [value="owner:x"]');
		same(await graph.names('.match'), ['Walker']);
		await graph.search('^walk$');
		await graph.press('Enter', 'Enter');
		same((await graph.details()).Total, '30 ms (30.0%)');
		await graph.press('Enter', 'Enter');
		match(await graph.text('#matched'), /4 of 4 · 3 out of view$/);
		same((await graph.details()).Total, '10.0 us (0.0%)');
		same(await graph.layout(), ['hidden 0 100', 'walk 0 100']);
		await graph.press('Enter');
		same((await graph.details()).Total, '40.0 ms (40.0%)');
	},

	async searchText(graph) {
		const lines = ['pp$8.parseStatement (/a.js:1:1) 1', 'v8::internal::(anonymous namespace)::Invoke(int) (/n) 2',
			'(anonymous) (/srv/app.js:7:1) 4', 'std::vector<int>::push_back(int const&) (/n) 8', '[unknown] 16',
			'operator[](int 32', 'a.c 10', 'abc 27'];
		await graph.open(lines);
		const weightOf = async (query) => /Matched (\d+)/.exec(await graph.search(query))?.[1];
		const labels = ['pp$8.parseStatement', 'v8::internal::(anonymous namespace)::Invoke',
			'(anonymous) app.js:7', 'std::vector::push_back', '[unknown]', '[](int', 'a.c', 're:a.c$'];
		for (const [i, label] of labels.entries()) {
			same(await weightOf(label), ['1', '2', '4', '8', '16', '32', '10', '37'][i], label);
		}
		const cut = (await graph.boxes()).find(({ label }) => label.includes('…') && label.includes('push'));
		same(await weightOf(cut.label), '8');
		for (const line of run('foldagg', lines).trim().split('\n')) {
			same(await weightOf(line), line.split(' ').at(-1), line);
		}
		for (const row of run('foldagg -F table', lines).trimEnd().split('\n').slice(2)) {
			same(await weightOf(row), row.trim().split(' ')[0], row);
		}
		same(await graph.search('[nowhere]'), 'No match');
		same(await graph.search('\\'), 'Not a valid pattern · No match');
		same(await graph.search(''), '');
		same(await graph.names('.match'), []);
	},

	async costlyPattern(graph, page) {
		await graph.open([`${'a'.repeat(80)} 1`, 'other 1']);
		// The page's timers run fast for one search, so that its time is soon up.
		await page.evaluate(() => {
			window.realTimeout = setTimeout;
			window.setTimeout = (action, delay, value) => window.realTimeout.call(window, action, delay / 50, value);
		});
		await graph.follow(`search=${encodeURIComponent('(.*)*x')}`);
		match(await graph.text('#matched'), /No match$/);
		await page.evaluate(() => { window.setTimeout = window.realTimeout; });
		await graph.page.$eval('#search', (field) => {
			field.value = '(\\w+)+Queue';
			field.dispatchEvent(new Event('input'));
		});
		await graph.click('other');
		same(await graph.layout(), ['other 0 100']);
		same(await graph.search('oth'), 'Matched 1 (50.0%)');
	},

	async callers(graph) {
		const lines = ['main;a;f;x 10', 'main;a;f;f;f 5', 'main;b;f;y;f;x;x 20', 'main;b;b;f;y 15', 'main;a;x 30',
			'f;x 4', 'main 16'];
		const listed = (options) => JSON.parse(run(`foldagg -F json -n 0 ${options}`.trim(), lines)).rows;
		const pick = (rows, ...fields) => rows.map((row) => fields.map((field) => row[field]).join(' ')).sort();
		const functions = listed('');
		// What the foot says of each box in a row. Whatever the view, it has the function's own figures.
		const row = async (name, away) => {
			const boxes = await graph.boxes();
			const y = boxes.find((box) => box.name === name && box.width === 100).centre[1] - 18 * away;
			const rows = [];
			for (const box of boxes.filter(({ centre }) => Math.abs(centre[1] - y) < 2)) {
				await graph.page.mouse.move(...box.centre.map(Math.floor));
				await graph.settled();
				const shown = await graph.details();
				const [total, self, call, ...all] = ['Total', 'Self', 'Through this caller', 'Total in all stacks',
					'Self in all stacks'].map((term) => shown[term] && parseInt(shown[term]));
				const wanted = functions.find(({ key }) => key === shown.name);
				same(all, [wanted.total, wanted.self]);
				rows.push({ key: shown.name, total, self, call });
			}
			return rows;
		};
		await graph.open(lines);
		await graph.press('c');
		same(pick(await row('all', 1), 'key', 'self', 'total'), ['f 5 ', 'main 16 ', 'x 64 ', 'y 15 ']);
		same(pick(await row('all', 2), 'key', 'call', 'self'), ['a 30 ', 'a 5 ', 'f 15 ', 'f 34 ']);
		same((await graph.layout()).slice(1, 5), ['x 0 64', 'main 64 16', 'y 80 15', 'f 95 5']);
		await graph.click('f');
		await graph.push('#callers');
		await graph.visit(await graph.address());
		same(pick(await row('f', -1), 'key', 'call', 'self'), pick(listed('--callers ^f$'), 'key', 'total', 'none'));
		same(pick(await row('f', 1), 'key', 'total', 'self'), pick(listed('--callees ^f$'), 'key', 'total', 'self'));
		same(await graph.search('x'), 'Matched 34 (63.0%) of this view');
		same(await graph.search('re:^[ab]$'),
			'As a pattern · Matched 50 (92.6%) of this view in 2 functions · 2 frames');
		await graph.click('b');
		const zoomed = await graph.layout();
		same(zoomed.slice(0, 3), ['main 0 100', 'b 0 100', 'f 0 100']);
		await graph.visit(await graph.address());
		same(await graph.layout(), zoomed);
		await graph.press('c');
		same(pick(await row('b', 1), 'key', 'total'), ['f 35']);
		await graph.search('y');
		same(await graph.press('Enter', 'ArrowDown'), 'f');
		await graph.press('Escape');
		same((await graph.names()).slice(0, 3), ['all', 'f', 'main']);
	},

	async copy(graph, page) {
		const frame = `int ns::Box<int>::get(${'long, '.repeat(80)}int) const (/srv/box.cc)`;
		const pasted = async () => {
			await graph.search('');
			await graph.control('v');
			return graph.text('#search');
		};
		await graph.open([`main;${frame} 1`]);
		same(await graph.press('/', 'g', 'e', 't', 'Enter', 'i'), 'ns::Box::get');
		same(await graph.texts('#whole'), [frame]);
		ok(await page.$eval('#whole', (e) => e.scrollHeight <= e.clientHeight && e.scrollWidth <= e.clientWidth));
		await graph.push('#expand');
		same(await graph.texts('#whole'), []);
		await graph.control('c');
		same(await pasted(), frame);
		// So it is on a page that is served by plain http.
		const { identifier } = await page.evaluateOnNewDocument(() => delete Navigator.prototype.clipboard);
		await graph.visit(await graph.address());
		await page.removeScriptToEvaluateOnNewDocument(identifier);
		same(await graph.press('ArrowDown'), 'main');
		await graph.push('#copy');
		same([await graph.texts('#copy'), await pasted()], [['Copied'], 'main']);
		await graph.search('get');
		await graph.press('Enter');
		await graph.control('c');
		same(await pasted(), frame);
		await graph.press('Enter', 'c');
		match(await graph.text('#caption'), /^ns::Box::get in all stacks/);
	},

	async pointer(graph, page) {
		await graph.open([`${TOWER} 1`]);
		await graph.hover('f5');
		same(await graph.outlined(), 'f5');
		await page.$eval('main', (element) => element.scrollBy(0, -180));
		await graph.until(() => document.querySelector('#name').textContent === 'f15');
		same(await graph.outlined(), 'f15');
		await graph.search('f150');
		same(await graph.press('Enter', 'ArrowUp'), 'f151');
		same(await graph.outlined(), 'f151');
		await graph.clickAt((await graph.box('f160')).centre, 2);
		same([(await graph.names())[0], await graph.text('#name'), await graph.outlined()], ['f160', 'f160', 'f160']);
	},

	async history(graph, page) {
		await graph.open([`${TOWER} 1`]);
		await page.$eval('main', (element) => element.scrollBy(0, -900));
		await graph.settled();
		await graph.click('f70');
		same(await graph.search('f199'), 'Matched 1 (100.0%) · 1 out of view');
		await graph.back();
		same([await graph.scrolled(), await graph.text('#search'), await graph.names('.caller')], [900, 'f199', []]);
		await graph.press('Enter', 'ArrowDown');
		await graph.visit(await graph.address());
		same([await graph.text('#name'), await graph.outlined()], ['f198', 'f198']);
		await graph.follow('search=f7');
		await graph.back();
		same(await graph.text('#search'), 'f199');
		await graph.click('f190');
		await graph.search('typed');
		await graph.back();
		same(await graph.text('#search'), 'f199');
	},

	async narrow(graph, page) {
		const file = 'a-file-with-a-rather-long-name.js:12:3';
		await graph.open([`aFunctionWithAVeryLongName (/srv/node_modules/some-package/lib/deep/${file}) 1`],
			`--title ${'a-long-title-'.repeat(4)}`);
		await graph.resize(400, 700);
		await graph.press('ArrowUp', 'ArrowUp');
		same(await page.$$eval('h1, .control, .items > *, #keys > *, #name, dd', (all) => all.filter((element) => {
			const { left, right, bottom, width } = element.getBoundingClientRect();
			return element.textContent !== '' && (width === 0 || left < 0 || right > 400 || bottom > 700 ||
				element.scrollWidth > element.clientWidth + 1);
		}).map((element) => element.textContent)), []);
		ok(await page.$eval('#location', (element, length) => {
			const range = new Range();
			const text = element.firstChild.firstChild;
			range.setStart(text, text.length - length);
			range.setEnd(text, text.length);
			const [shown, room] = [range, element].map((part) => part.getBoundingClientRect());
			return shown.left >= room.left && shown.right <= room.right + 1;
		}, file.length));
		// Firefox's driver cannot play a phone.
		if (graph.isChromium) {
			await page.setViewport({ width: 390, height: 700, isMobile: true, hasTouch: true });
			await graph.visit(await graph.address());
			same(await page.evaluate(() => innerWidth), 390);
		}
	},

	async keyboard(graph) {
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
		same(await graph.text('#search'), '');
		await graph.open(SMALL, '--inverted');
		same(await graph.press('ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowUp'), 'main');
	},

	async address(graph) {
		await graph.open(SMALL);
		await graph.click('parse');
		await graph.search('lex|a&b=#%');
		const address = await graph.address();
		await graph.visit(address);
		same(await graph.layout(), PARSE);
		same(await graph.names('.match'), ['lex']);
		same(await graph.text('#search'), 'lex|a&b=#%');
		for (const hash of ['zoom=99&select=2.x', 'zoom=0-1', 'zoom=3-4', 'zoom=4-2&%', 'callers=99&zoom=1.1']) {
			await graph.follow(hash);
			same(await graph.layout(), WHOLE, hash);
		}
	},

	async resize(graph, page) {
		await graph.open(['aFunctionWithALongName 200', 'b 799', 'c 1']);
		for (const [width, label, names] of [[1600, /^aFunctionWithALongName$/, 4], [360, /^aF\w+…$/, 3]]) {
			await graph.resize(width, 500);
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
		await graph.resize(width, 400);
		await graph.open(lines, `--width ${width + 24}`);
		const lost = width - await page.$eval('main > svg', (e) => e.getBoundingClientRect().width);
		await graph.resize(width + lost, 400);
		const boxes = await graph.boxes();
		const inPicture = [...fs.readFileSync('graph.svg', 'utf8').matchAll(/%" height="17"\/>(?:<text.*?>(.*?)<)?/g)];
		same(boxes.length, 241);
		same(boxes.map(({ label }) => label).sort(), inPicture.map(([, label = '']) => label).sort());
		same(boxes.filter(({ overflows }) => overflows), []);
	},

	async theme(graph, page) {
		await graph.open(SMALL.map((line) => `__libc_start_main_impl;${line}`));
		same((await graph.hover('__libc_start_main_impl')).owner, 'libc.so.6');
		const light = await graph.box('parse');
		// Firefox's driver cannot choose a theme, so the dark rules are made to apply.
		await page.evaluate(() => [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules])
			.filter((rule) => rule.media?.mediaText === '(prefers-color-scheme: dark)')
			.forEach((rule) => { rule.media.mediaText = 'all'; }));
		ok((await graph.box('parse')).colour[0] < light.colour[0]);
		same(await page.$eval('#page', (e) => getComputedStyle(e).backgroundColor), 'rgb(22, 24, 29)');
	},

	async differential(graph, page) {
		writeRuns(7, {
			base: (i) => ['main;up 100', 'main;down 250', 'aside;old 100', 'other 1', `main;stray${i} 1`, 'aside 25',
				`main;noisy ${150 + 17 * (i % 3)}`],
			new: (i) => ['main;up 300', 'main;down 25', 'other;fresh 150', 'other 1', 'aside 25',
				`main;noisy ${200 - 29 * (i % 3)}`],
		});
		await graph.open([], '--base base new');
		same((await graph.boxes()).slice(4).map(({ label, kind, width }) => `${label} ${kind} ${width}`), [
			'old gone 10', 'down -90.0% shrank 25', 'noisy same 17', 'up +200.0% grew 30', 'fresh new 15']);
		const [before, after, change, relative] = aggregate('--base base new').noisy;
		same((await graph.hover('noisy')).Total, `${before} → ${after}, ${change} (${relative})`);
		same(await page.$eval('main .shrank', ({ children: [, box, lost] }) =>
			Math.round(100 * lost.getBBox().width / box.getBBox().width)), 90);
		same(await graph.search('stray'), 'Matched 1 → 0, -1 (-100.0%) in 7 functions · not drawn');
		same((await graph.texts('.verdict > *'))[0], 'Verdict: regression.');
		same(await graph.text('.changes a'), 'up self +200 (+200.0%)');
		await graph.push('.changes a');
		same([await graph.layout(), await graph.text('#search')], [['up 0 100'], 'stray']);
		await graph.open(['a 5 0'], '-d');
		same(await graph.layout(), ['all 0 100', 'a 0 100']);
	},

	async suspects(graph) {
		const steady = (i) => ['x', 'y', 'z'].map((name) => `main;${name} ${1000 + i}`);
		writeRuns(3, {
			base: (i) => [...steady(i), 'main;work;retry 1000'],
			new: (i) => [...steady(i), `main;work;retry ${[990, 2000, 5010][i]}`],
		});
		await graph.open([], '--base base new');
		const kinds = async () => (await graph.boxes()).map(({ name, kind }) => `${name} ${kind}`);
		same((await graph.texts('.verdict > *'))[0], 'Verdict: inconclusive.');
		same(await kinds(), ['all suspect-too', 'main suspect-too', 'work suspect-too', 'x same', 'y same', 'z same',
			'retry suspect']);
		same(await graph.texts('.changes a'), ['retry self +1667 (+166.7%), not confirmed']);
		await graph.push('.changes a');
		same(await graph.layout(), ['retry 0 100']);
		await graph.press('c');
		same(await kinds(), ['main suspect-too', 'work suspect-too', 'retry suspect']);
	},

	async changedCallers(graph) {
		const lines = ['a;work 1000 3000', 'b;work 1003 0', 'c;work 997 97', 'd;work 500 0', 'd;rest 500 1000'];
		await graph.open(lines, '-d');
		await graph.search('work');
		await graph.press('Enter', 'c');
		const wanted = {
			a: ['grew', '1000 → 3000, +2000 (+200.0%)'],
			b: ['gone', '1003 → 0, -1003 (-100.0%)'],
			c: ['shrank', '997 → 97, -900 (-90.3%)'],
			d: ['gone', '500 → 0, -500 (-100.0%)'],
		};
		for (const [name, [kind, call]] of Object.entries(wanted)) {
			same([(await graph.box(name)).kind.replace('-too', ''), (await graph.hover(name))['Through this caller']],
				[kind, call], name);
		}
		await graph.open(['m;hot 1000 2000', 'm;calm 1000 1005'], '-d');
		await graph.press('c');
		same((await graph.boxes()).slice(1).map(({ name, kind }) => `${name} ${kind}`),
			['hot grew', 'calm same', 'm grew-too', 'm same']);
	},

	async entryPoints(graph) {
		const library = (entry, name, weight) => [`${entry};a (/l.js:1:1);${name} (/l.js:9:1) 100`,
			`${entry};b (/l.js:5:1) ${weight}`];
		writeRuns(1, {
			base: () => library('cli (/cli.js:1:1);run (/cli.js:3:1)', 'old', 200),
			new: () => library('start (/main.js:1:1)', 'young', 400),
		});
		await graph.open([], '--base base new');
		same((await graph.boxes()).slice(1).map(({ label, kind, width }) => `${label} ${kind} ${width}`),
			['start new 100', 'a same 20', 'b +100.0% grew 80', 'old → young same 20']);
		same((await graph.hover('b')).Total, '200 → 400, +200 (+100.0%)');
		same((await graph.hover('young')).notes, 'was old (/l.js:9:1) · compared with its old call path');
		same(await graph.search('old (/l.js'), 'Matched 100 → 100, no change');
	},

	async lists(graph) {
		const name = (i) => `org.example.package${i}.AClassWithALongName.method`;
		await graph.open(Array.from({ length: 300 },
			(_, i) => `f (/node_modules/m${i % 10}/i.js);${name(i)} (/srv/A.js) ${900 - i}`));
		same(await graph.texts('.legend [value="owner:m9"]'), []);
		await graph.push('.legend [aria-expanded]');
		await graph.push('.legend [value="owner:m9"]');
		match(await graph.text('#matched'), /^Matched 22380 /);
		await graph.press('c');
		same((await graph.texts('#hottest b')).slice(0, 3), [0, 1, 2].map(name));
		await graph.push('#hottest a:nth-of-type(2)');
		same(await graph.names(), [name(1), 'f']);
		await graph.open(Array.from({ length: 6 }, (_, i) => `m;f${i} 100 ${900 - 100 * i}`), '-d');
		same((await graph.texts('.changes > *')).slice(4), ['f3 self +500 (+500.0%)', 'and 2 more']);
		await graph.push('.changes button');
		await graph.push('.changes a:last-child');
		same(await graph.layout(), ['f5 0 100']);
	},

	async hostile(graph, page) {
		const names = ['</script><script>alert(1)</script>', ']]><img src=//x.invalid onerror=alert(1)>', '__proto__',
			'</metadata>&amp', '"\'`${alert(1)}`\\', '<!--', 'a\x1b[2J\u202eb\tc'];
		await graph.open(names.map((name) => `${name} (/node_modules/<b>x/${name}) 1`), '--title <i>&lt;');
		const shown = [];
		await graph.press('ArrowUp', 'ArrowUp');
		while (shown.length < names.length) {
			const { notes, name: label, location, owner } = await graph.details();
			const name = notes || label;
			same([location, owner], [`/node_modules/<b>x/${name}`, '<b>x']);
			shown.push(name);
			await graph.press('ArrowRight');
		}
		same(shown.sort(), [...names.slice(0, -1), 'a\\x1b[2J\\u202eb\\x09c'].sort());
		same(await graph.text('h1'), '<i>&lt;');
		await graph.follow('search=<img src=x onerror=alert(1)>');
		same(await page.$$eval('script, img, i', (all) => all.length), 1);
	},

	async figures(graph) {
		const counts = ['0.000000001', '0.5', '1', '999', '999.96', '1005', '1023.96', '1024', '9995', '99950',
			'999960', '1250000', '123456789.25', '5000000000000', '9007199254740993'];
		const names = counts.map((_, i) => `f${i}.`);
		for (const unit of ['', '-u ns', '-u ms', '-u bytes']) {
			const lines = counts.flatMap((count, i) => [`m;f${i}.;r;f${i}. ${count}`, `m;f${i}.;r ${counts[i % 3]}`]);
			const rows = aggregate(unit, lines);
			await graph.open(lines, unit);
			for (const [i, shown] of (await graph.lookUp(names)).entries()) {
				const [self, selfShare, total, share] = rows[names[i]];
				const [ofTotal, ofSelf] = [`${total} (${share})`, `${self} (${selfShare})`];
				same([shown[0], shown[1], shown[3], shown[4]], [`Matched ${ofTotal}`, ofTotal, ofTotal, ofSelf]);
			}
		}
		const lines = counts.map((count, i) => `m;f${i}.;f${i}. ${i % 5 ? count : 0} ${counts.at(i - 11)}`);
		const rows = aggregate('-d -u us', lines);
		await graph.open(lines, '-d -u us');
		for (const [i, [matched]] of (await graph.lookUp(names)).entries()) {
			const [before, after, change, relative] = rows[names[i]];
			same(matched, `Matched ${before} → ${after}, ${change} (${relative})`);
		}
		// These means are -89.35% apart, but not if those of the stacks are rounded and then summed.
		const stacks = (...weights) => weights.map((weight, i) => `m${i};f ${weight}`);
		writeRuns(3, { base: (i) => stacks(i ? 0 : 1999, i ? 0 : 1), new: (i) => stacks(i ? 0 : 211, i ? 0 : 2) });
		await graph.open([], '--exact --base base new');
		same([(await graph.texts('.facts > *'))[1], await graph.search('f')],
			['-596 (-89.4%)', 'Matched 667 → 71, -596 (-89.4%) · 2 frames']);
	},

	async deep(graph, page) {
		const lines = [`${'f;'.repeat(99999)}tip 1`];
		for (const options of ['', '--inverted']) {
			await graph.open(lines, options);
			same((await graph.names())[0], 'all');
			await page.$eval('main', (element, by) => element.scrollBy(0, by), options ? 9000 : -9000);
			await graph.settled();
			const names = await graph.names();
			ok(names.length > 20 && !names.includes('all'));
			await graph.search('tip');
			await graph.press('Enter');
			same(await graph.names('.match'), ['tip']);
			await graph.push('#callers');
			same(await graph.names(), ['f', 'tip']);
		}
	},

	async wide(graph) {
		await graph.open(Array.from({ length: 200000 }, (_, i) => `main;f${i} 1`));
		same(await graph.names(), ['all', 'main']);
		for (let clicks = 0; clicks < 3; clicks++) {
			const runs = await graph.boxes('.run');
			await graph.clickAt(runs.at(-1).centre);
			if ((await graph.names()).includes('f99999')) {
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
