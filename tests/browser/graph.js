// A graph of folded2svg, open from a file, as a person sees and works it.
const { execFileSync } = require('node:child_process');
const { mkdirSync, rmSync, writeFileSync } = require('node:fs');
const { pathToFileURL } = require('node:url');
const { painted } = require('./browsers.js');

function run(command, lines = []) {
	const [tool, ...options] = command.split(' ');
	const input = lines.map((line) => `${line}\n`).join('');
	return execFileSync(tool, options, { input, encoding: 'utf8', maxBuffer: Infinity });
}

class Graph {
	/** Errors, dialogs and requests go to the list of faults. */
	constructor(page, faults, isChromium) {
		this.page = page;
		this.isChromium = isChromium;
		this.visits = 0;
		this.clicked = [0, 0];
		page.on('console', (message) => faults.push(message.text()));
		page.on('pageerror', (error) => faults.push(error.stack));
		page.on('dialog', (dialog) => faults.push('a dialog') && dialog.dismiss());
		page.on('request', (request) => /^(file|about|blob):/.test(request.url()) || faults.push(request.url()));
	}

	async open(lines, options = '') {
		run(`folded2svg -o graph.svg ${options}`.trim(), lines);
		await this.visit(pathToFileURL('graph.svg').href);
	}

	/** Each visit has a query of its own, so that the file loads afresh. */
	async visit(address) {
		await this.page.goto(address.replace(/(\?\d+)?(?=#|$)/, `?${++this.visits}`));
		await this.settled();
	}

	/** Goes to an address in the open graph, as when one is pasted. */
	async follow(hash) {
		await this.page.evaluate((to) => new Promise((resolve) => {
			addEventListener('popstate', () => resolve(), { once: true });
			location.hash = to;
		}), hash);
		await this.settled();
	}

	/** Resolves once no search is running, and the page has been painted. */
	settled() {
		return this.until(() => !document.querySelector('[aria-busy]'));
	}

	/** Tries the test in the page after each paint. The driver's time limit ends a wait that is in vain. */
	until(test, value = null) {
		return this.page.evaluate(`(async () => {
			do {
				await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
			} while (!(${test})(${JSON.stringify(value)}));
		})()`);
	}

	async resize(width, height) {
		await this.page.setViewport({ width, height });
		await this.until((wanted) => innerWidth === wanted, width);
		await painted(this.page);
	}

	async back() {
		await this.page.evaluate(() => new Promise((resolve) => {
			addEventListener('popstate', () => resolve(), { once: true });
			history.back();
		}));
		await this.settled();
	}

	address() {
		return this.page.evaluate(() => location.href);
	}

	text(selector) {
		return this.page.$eval(selector, (element) => element.value ?? element.textContent);
	}

	scrolled() {
		return this.page.$eval('main', (element) => Math.abs(element.scrollTop));
	}

	/** The name of the frame that is outlined. */
	async outlined() {
		const [x, y] = await this.page.$eval('#outline', (outline) => {
			const { left, top, width, height } = outline.getBoundingClientRect();
			return [left + width / 2, top + height / 2];
		});
		return (await this.boxes()).find(({ centre }) => Math.hypot(centre[0] - x, centre[1] - y) < 2)?.name;
	}

	/** The frames that can be seen, from the roots, with x and width in percent of the graph. */
	boxes(selector = '.frame') {
		return this.page.$$eval(`main ${selector}`, (groups) => {
			const view = document.querySelector('main').getBoundingClientRect();
			const graph = document.querySelector('main > svg').getBoundingClientRect();
			return groups.map((group) => {
				const rect = group.querySelector('rect');
				const { left, top, bottom, width } = rect.getBoundingClientRect();
				const label = group.querySelector('text');
				return {
					title: group.firstChild.textContent,
					name: group.firstChild.textContent.split(/ [(·]/)[0],
					label: label?.textContent ?? '',
					overflows: label !== null && label.getBoundingClientRect().right > left + width,
					x: Math.round(100 * (left - graph.left) / graph.width),
					width: Math.round(100 * width / graph.width),
					kind: group.classList[1],
					colour: getComputedStyle(rect).fill.match(/\d+/g).map(Number),
					centre: [left + width / 2, (top + bottom) / 2],
					seen: top >= view.top && bottom <= view.bottom,
				};
			}).filter((box) => box.seen);
		});
	}

	async layout(selector) {
		return (await this.boxes(selector)).map(({ name, x, width }) => `${name} ${x} ${width}`);
	}

	async names(selector) {
		return (await this.boxes(selector)).map(({ name }) => name);
	}

	async box(name, selector = 'g[class]') {
		return (await this.boxes(selector)).find((box) => box.name === name);
	}

	/** Two clicks in one place have one elsewhere between them, so that they are no double click. */
	async clickAt(point, count = 1) {
		if (Math.hypot(point[0] - this.clicked[0], point[1] - this.clicked[1]) < 10) {
			await this.page.mouse.click(1, 1);
		}
		this.clicked = point;
		await this.page.mouse.click(...point.map(Math.floor), { count });
		await painted(this.page);
	}

	async click(name, selector) {
		await this.clickAt((await this.box(name, selector)).centre);
	}

	async push(selector) {
		await this.clickAt(await this.page.$eval(selector, (element) => {
			const { left, top, width, height } = element.getBoundingClientRect();
			return [left + width / 2, top + height / 2];
		}));
	}

	async hover(name, selector) {
		await this.page.mouse.move(...(await this.box(name, selector)).centre.map(Math.floor));
		await painted(this.page);
		return this.details();
	}

	async press(...keys) {
		for (const key of keys) {
			await this.page.keyboard.press(key);
		}
		await this.settled();
		return this.text('#name');
	}

	async control(key) {
		await this.page.keyboard.down('Control');
		await this.page.keyboard.press(key);
		await this.page.keyboard.up('Control');
		await this.settled();
	}

	/** The texts of the elements that are shown. */
	texts(selector) {
		return this.page.$$eval(selector, (all) => all.filter((e) => e.offsetWidth > 0).map((e) => e.textContent));
	}

	async search(query) {
		await this.page.$eval('#search', (field, text) => {
			field.focus();
			field.value = text;
			field.dispatchEvent(new Event('input'));
		}, query);
		await this.settled();
		return this.text('#matched');
	}

	/** Goes to each name by a search, without waiting for paint. Lists what the search and the foot then say. */
	lookUp(names) {
		return this.page.$eval('#search', async (field, queries) => {
			const shown = [];
			for (const query of queries) {
				field.value = query;
				field.dispatchEvent(new Event('input'));
				field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
				await new Promise((resolve) => setTimeout(resolve));
				shown.push([...document.querySelectorAll('#matched, dd')].map((e) => e.textContent.split(' · ')[0]));
			}
			return shown;
		}, names);
	}

	details() {
		return this.page.$$eval('#details [id], #details dd', (parts) => Object.fromEntries(
			parts.map((part) => [part.id || part.previousSibling.textContent, part.textContent])));
	}
}

/** Writes the directories base and new. Each function gives the lines of its side's run with that number. */
function writeRuns(n, sides) {
	for (const [side, linesOf] of Object.entries(sides)) {
		rmSync(side, { recursive: true, force: true });
		mkdirSync(side);
		for (let i = 0; i < n; i++) {
			writeFileSync(`${side}/${i}`, `${linesOf(i).join('\n')}\n`);
		}
	}
}

module.exports = { Graph, run, writeRuns };
