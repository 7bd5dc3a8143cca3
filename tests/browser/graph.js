// A graph of folded2svg, open from a file, as a person sees and works it.
const { execFileSync } = require('node:child_process');
const { pathToFileURL } = require('node:url');
const { painted } = require('./chromium.js');

function run(command, lines) {
	const [tool, ...options] = command.split(' ');
	const input = lines.map((line) => `${line}\n`).join('');
	return execFileSync(tool, options, { input, encoding: 'utf8', maxBuffer: Infinity });
}

class Graph {
	/** Errors, dialogs and requests go to the list of faults. */
	constructor(page, faults) {
		this.page = page;
		page.on('console', (message) => faults.push(message.text()));
		page.on('pageerror', (error) => faults.push(error.stack));
		page.on('dialog', (dialog) => faults.push('a dialog') && dialog.dismiss());
		page.on('request', (request) => request.isNavigationRequest() && request.url().startsWith('file:') ||
			faults.push(request.url()));
	}

	async open(lines, options = '') {
		run(`folded2svg -o graph.svg ${options}`.trim(), lines);
		await this.visit(pathToFileURL('graph.svg').href);
	}

	async visit(address) {
		await this.page.goto('about:blank');
		await this.page.goto(address);
		await painted(this.page);
	}

	/** The frames that can be seen, from the roots, with x and width in percent of the graph. */
	async boxes(selector = '.frame') {
		await painted(this.page);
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

	async click(name, selector) {
		await this.page.mouse.click(...(await this.box(name, selector)).centre);
	}

	async hover(name, selector) {
		await this.page.mouse.move(...(await this.box(name, selector)).centre);
		return this.details();
	}

	async press(...keys) {
		for (const key of keys) {
			await this.page.keyboard.press(key);
		}
		return this.page.textContent('#name');
	}

	async search(query) {
		await this.page.fill('#search', query);
		return this.page.textContent('#matched');
	}

	details() {
		return this.page.$$eval('#details [id], #details dd', (parts) => Object.fromEntries(
			parts.map((part) => [part.id || part.previousSibling.textContent, part.textContent])));
	}
}

module.exports = { Graph, run };
