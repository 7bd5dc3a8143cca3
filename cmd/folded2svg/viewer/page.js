// Replaces the picture with a page that fills the window.
import { addSwatch, htmlElement, svgElement } from './elements.js';
import { readItems } from './profile.js';
import { OWNER_PREFIX } from './search.js';

const KEYS = [
	['← ↑ → ↓', 'move'], ['Enter', 'or a click zooms in'], ['Backspace', 'zooms out'],
	['Esc', 'shows all'], ['/', 'searches'], ['n N', 'next, previous match'],
];

/**
 * Returns the buttons, each of which has a search as its value.
 * @param {Element} parent
 * @param {boolean} diff
 */
function addLegend(parent, diff) {
	const legend = htmlElement(parent, 'div', { id: 'legend' });
	for (const { colour, text } of readItems('legend')) {
		const item = colour === '' || diff ? htmlElement(legend, 'span', {})
			: htmlElement(legend, 'button', { value: OWNER_PREFIX + text });
		if (colour !== '') {
			addSwatch(item, colour);
		}
		item.append(text);
	}
	return [...legend.querySelectorAll('button')];
}

/** @param {import('./profile.js').Profile} profile */
export function buildPage({ diff, inverted }) {
	const root = document.documentElement;
	document.getElementById('picture')?.remove();
	root.removeAttribute('viewBox');
	svgElement(root, 'style', {}).textContent = document.getElementById('styles')?.textContent ?? '';

	const frame = svgElement(root, 'foreignObject', { width: '100%', height: '100%' });
	const page = htmlElement(frame, 'div', { id: 'page', class: diff ? 'diff' : '' });
	const header = htmlElement(page, 'header', {});
	const controls = htmlElement(header, 'div', { id: 'controls' });
	htmlElement(controls, 'h1', {}, document.title);
	const matched = htmlElement(controls, 'output', { id: 'matched' });
	const reset = /** @type {HTMLButtonElement} */ (htmlElement(controls, 'button', { id: 'reset' }, 'Reset zoom'));
	const field = /** @type {HTMLInputElement} */ (htmlElement(controls, 'input', {
		id: 'search', type: 'search', placeholder: 'Search', 'aria-label': 'Search',
		spellcheck: 'false', autocomplete: 'off',
	}));
	const facts = htmlElement(header, 'p', { id: 'facts' });
	readItems('facts').forEach(({ text }) => htmlElement(facts, 'span', {}, text));
	const owners = addLegend(header, diff);
	const scroller = htmlElement(page, 'main', { class: inverted ? 'inverted' : '', tabindex: 0 });
	const footer = htmlElement(page, 'footer', {});
	const details = htmlElement(footer, 'div', { id: 'details', 'aria-live': 'polite' });
	const keys = htmlElement(footer, 'p', { id: 'keys' });
	for (const [key, action] of KEYS) {
		const hint = htmlElement(keys, 'span', {});
		htmlElement(hint, 'kbd', {}, key);
		hint.append(action);
	}
	return { reset, field, owners, matched, scroller, details };
}
