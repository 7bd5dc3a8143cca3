// Usage: node browser.js OURS.svg THEIRS.svg [TEXT]
// Times folded2svg's graph against another, flamegraph.pl's or folded2svg's, of one profile, in Chromium.
// Each time runs until the page is painted. The two take turns, and the fastest round of each counts.
// The callers are those of the function with most self weight, and are held against our opening.
const { pathToFileURL } = require('node:url');
const { launch, painted } = require('../browser/browsers.js');

const ROUNDS = 3;
const [ours, theirs, pattern = 'check'] = process.argv.slice(2);

// These run in the page. A zoom is to the widest frame of the third row, which has the most to draw again.
async function act([action, query]) {
	const isOurs = document.getElementById('page') !== null;
	const frames = [...document.querySelectorAll(isOurs ? '.frame > rect' : '#frames rect')];
	const [y, width] = ['y', 'width'].map((key) => (rect) => Number(rect.getAttribute(key)));
	const rows = [...new Set(frames.map(y))].sort((a, b) => b - a);
	const [target] = frames.filter((rect) => y(rect) === rows[2]).sort((a, b) => width(b) - width(a));
	const press = (...keys) => keys.forEach((key) => dispatchEvent(new KeyboardEvent('keydown', { key })));
	const paint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
	if (action === 'callers') {
		press('c', 'ArrowUp', 'ArrowUp');
		await paint();
	}
	const start = performance.now();
	if (action === 'callers' || action === 'bottom-up') {
		press('c');
	} else if (action === 'zoom') {
		target.dispatchEvent(new MouseEvent('click', { bubbles: true }));
	} else if (isOurs) {
		document.getElementById('search').value = query;
		document.getElementById('search').dispatchEvent(new Event('input'));
	} else {
		window.prompt = () => query;
		document.getElementById('search').dispatchEvent(new MouseEvent('click', { bubbles: true }));
	}
	await paint();
	return performance.now() - start;
}

function tookEffect(action) {
	const [selector, wanted] = {
		zoom: ['.caller, .parent', /./],
		search: ['#matched', /^Matched/],
		callers: ['#caption', /its callers are/],
		'bottom-up': ['#caption', /^Bottom-up/],
	}[action];
	return wanted.test(document.querySelector(selector)?.textContent ?? '');
}

/** Each action gets a page of its own. */
async function time(browser, file, action) {
	const page = await browser.newPage();
	await page.setViewport({ width: 1280, height: 800 });
	const start = performance.now();
	await page.goto(pathToFileURL(file).href, { timeout: 0 });
	await painted(page);
	let elapsed = performance.now() - start;
	if (action !== 'open') {
		await new Promise((resolve) => setTimeout(resolve, 300));
		elapsed = await page.evaluate(act, [action, pattern]);
		if (!await page.evaluate(tookEffect, action)) {
			throw new Error(`${file}: the ${action} had no effect`);
		}
	}
	await page.close();
	return elapsed;
}

async function main() {
	const browser = await launch('chromium');
	try {
		console.log('| In Chromium | folded2svg, ms | The other, ms | Ratio |\n|---|--:|--:|---|');
		for (const action of ['open', 'zoom', 'search', 'callers', 'bottom-up']) {
			const isOursAlone = action === 'callers' || action === 'bottom-up';
			const best = [Infinity, Infinity];
			for (let round = 0; round < ROUNDS; round++) {
				best[0] = Math.min(best[0], await time(browser, ours, action));
				best[1] = Math.min(best[1], await time(browser, ...isOursAlone ? [ours, 'open'] : [theirs, action]));
			}
			const ratio = (best[1] / best[0]).toFixed(1);
			const name = isOursAlone ? `${action}, against our opening` : action;
			console.log(`| ${name} | ${best.map(Math.round).join(' | ')} | ${ratio}× as fast |`);
		}
	} finally {
		await browser.close();
	}
}

main();
