// Usage: node main.js chromium|firefox-esr [CASE]...
// Tries the cases, or all, in one browser. Each leaves its name as a file here: empty, or what went wrong.
const fs = require('node:fs');
const { launch } = require('./browsers.js');
const cases = require('./cases.js');
const { Graph } = require('./graph.js');

async function main([program, ...names]) {
	const browser = await launch(program);
	try {
		for (const name of names.length > 0 ? names : Object.keys(cases)) {
			const faults = [];
			const page = await browser.newPage();
			page.setDefaultTimeout(120000);
			await page.setViewport({ width: 1224, height: 700 });
			await cases[name](new Graph(page, faults, program === 'chromium'), page).catch((e) => faults.push(e.stack));
			fs.writeFileSync(name, faults.join('\n'));
			await page.close();
		}
	} finally {
		await browser.close();
	}
}

main(process.argv.slice(2));
