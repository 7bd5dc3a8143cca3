// Starts the Chromium on PATH, with playwright-core from NODE_PATH.
const { execFileSync } = require('node:child_process');
const { chromium } = require('playwright-core');

exports.launch = () => chromium.launch({
	executablePath: execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
	args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
});

/** Resolves once the page has been painted. */
exports.painted = (page) => page.evaluate(() => new Promise((resolve) => {
	requestAnimationFrame(() => setTimeout(resolve));
}));
