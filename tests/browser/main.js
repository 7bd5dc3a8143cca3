// Usage: node main.js chromium|firefox-esr [CASE]...
// Tries the cases, or all, in one browser. Each leaves its name as a file here: empty, or what went wrong.
const fs = require('node:fs');
const { launch } = require('./browsers.js');
const cases = require('./cases.js');
const { Graph } = require('./graph.js');

async function main([program, ...names]) {
	const browser = await launch(program);
	try {
		// A new page for each case would cost more than most cases do.
		const faults = [];
		const [page] = await browser.pages();
		const graph = new Graph(page, faults, program === 'chromium');
		page.setDefaultTimeout(120000);
		for (const name of names.length > 0 ? names : Object.keys(cases)) {
			if (page.viewport()?.width !== 1224) {
				await page.setViewport({ width: 1224, height: 700 });
			}
			await cases[name](graph, page).catch((e) => faults.push(e.stack));
			fs.writeFileSync(name, faults.splice(0).join('\n'));
		}
	} finally {
		await browser.close();
	}
}

main(process.argv.slice(2));
