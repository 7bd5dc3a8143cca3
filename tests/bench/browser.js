// Usage: node browser.js OURS.svg THEIRS.svg [PATTERN]
// Times folded2svg's graph against flamegraph.pl's, of one profile, in Chromium. Each time runs
// until the page is painted. The two take turns, and the fastest round of each counts.
const { pathToFileURL } = require('node:url');
const { launch, painted } = require('../browser/chromium.js');

const ROUNDS = 3;
const [ours, theirs, pattern = 'check'] = process.argv.slice(2);

// These run in the page. A zoom is to the widest frame of the third row, which has the most to draw again.
function act([action, query]) {
	const isOurs = document.getElementById('page') !== null;
	const frames = [...document.querySelectorAll(isOurs ? '.frame > rect' : '#frames rect')];
	const [y, width] = ['y', 'width'].map((key) => (rect) => Number(rect.getAttribute(key)));
	const rows = [...new Set(frames.map(y))].sort((a, b) => b - a);
	const [target] = frames.filter((rect) => y(rect) === rows[2]).sort((a, b) => width(b) - width(a));
	const start = performance.now();
	if (action === 'zoom') {
		target.dispatchEvent(new MouseEvent('click', { bubbles: true }));
	} else if (isOurs) {
		document.getElementById('search').value = query;
		document.getElementById('search').dispatchEvent(new Event('input'));
	} else {
		window.prompt = () => query;
		document.getElementById('search').dispatchEvent(new MouseEvent('click', { bubbles: true }));
	}
	return new Promise((resolve) => {
		requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
	});
}

function tookEffect(action) {
	return action === 'zoom' ? document.querySelector('.caller, .parent') !== null
		: /^Matched/.test(document.getElementById('matched').textContent);
}

/** Each action gets a page of its own. */
async function time(browser, file, action) {
	const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
	const start = performance.now();
	await page.goto(pathToFileURL(file).href);
	await painted(page);
	let elapsed = performance.now() - start;
	if (action !== 'open') {
		await page.waitForTimeout(300);
		elapsed = await page.evaluate(act, [action, pattern]);
		if (!await page.evaluate(tookEffect, action)) {
			throw new Error(`${file}: the ${action} had no effect`);
		}
	}
	await page.close();
	return elapsed;
}

async function main() {
	const browser = await launch();
	try {
		console.log('| In Chromium | folded2svg, ms | flamegraph.pl, ms | Ratio |\n|---|--:|--:|---|');
		for (const action of ['open', 'zoom', 'search']) {
			const best = [Infinity, Infinity];
			for (let round = 0; round < ROUNDS; round++) {
				for (const [i, file] of [ours, theirs].entries()) {
					best[i] = Math.min(best[i], await time(browser, file, action));
				}
			}
			const ratio = (best[1] / best[0]).toFixed(1);
			console.log(`| ${action} | ${best.map(Math.round).join(' | ')} | ${ratio}× as fast |`);
		}
	} finally {
		await browser.close();
	}
}

main();
