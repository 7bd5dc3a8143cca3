// Starts the Chromium or the Firefox on PATH, with puppeteer-core from NODE_PATH. Neither uses the network.
const { execFileSync } = require('node:child_process');
const puppeteer = require('puppeteer-core');

const SETTINGS = {
	chromium: {
		browser: 'chrome',
		args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update',
			'--disable-sync', ...process.getuid() === 0 ? ['--no-sandbox'] : []],
	},
	'firefox-esr': {
		browser: 'firefox',
		extraPrefsFirefox: {
			'network.dns.disabled': true,
			'network.captive-portal-service.enabled': false,
			'network.connectivity-service.enabled': false,
			'dom.events.testing.asyncClipboard': true,
			'dom.ipc.processPrelaunch.enabled': false,
			'general.smoothScroll': false,
		},
	},
};

/** The time limits are only there to end a hang. */
exports.launch = (program) => puppeteer.launch({
	executablePath: execFileSync('sh', ['-c', 'command -v "$0"', program], { encoding: 'utf8' }).trim(),
	timeout: 300000,
	...SETTINGS[program],
});

/** Resolves once the page has been painted. */
exports.painted = (page) => page.evaluate(() => new Promise((resolve) => {
	requestAnimationFrame(() => setTimeout(resolve));
}));
