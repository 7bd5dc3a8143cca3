// Replaces the picture with a page that fills the window.
import { addSwatch, htmlElement, svgElement } from './elements.js';
import { table } from './profile.js';
import { OWNER_PREFIX } from './search.js';

const KEYS = [
	['← ↑ → ↓', 'move'], ['Enter', 'zoom in'], ['Backspace', 'zoom out'], ['Esc', 'show all'],
	['c', 'callers'], ['/', 'search'], ['n N', 'next, previous match'],
];

/**
 * An item with a target is a link to that node, or a button that searches for that owner.
 * @param {Element} parent
 * @param {string} id
 */
function addItems(parent, id) {
	const list = htmlElement(parent, 'div', { class: `items ${id}` });
	for (const [colour, text, target] of table(id)) {
		const item = target === '' ? htmlElement(list, 'span', {})
			: id === 'changes' ? htmlElement(list, 'a', { href: `#zoom=${target}&select=${target}` })
				: htmlElement(list, 'button', { value: OWNER_PREFIX + target });
		if (colour !== '') {
			addSwatch(item, colour);
		}
		item.append(text);
	}
	return list;
}

/**
 * @param {Element} parent
 * @param {string} id
 * @param {string} text
 */
function addButton(parent, id, text) {
	return /** @type {HTMLButtonElement} */ (htmlElement(parent, 'button', { id, class: 'control' }, text));
}

/** @param {import('./profile.js').Profile} profile */
export function buildPage({ diff, inverted, frames }) {
	const root = document.documentElement;
	document.getElementById('picture')?.remove();
	root.removeAttribute('viewBox');
	svgElement(root, 'style', {}).textContent = document.getElementById('styles')?.textContent ?? '';

	const frame = svgElement(root, 'foreignObject', { width: '100%', height: '100%' });
	// Without this, a phone lays the page out 980 pixels wide.
	htmlElement(frame, 'meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' });
	const page = htmlElement(frame, 'div', { id: 'page' });
	page.classList.toggle('diff', diff);
	page.classList.toggle('shortened', frames.some(({ name, label }) => !label.startsWith(name)));
	const header = htmlElement(page, 'header', {});
	const controls = htmlElement(header, 'div', { id: 'controls' });
	htmlElement(controls, 'h1', {}, document.title);
	const matched = htmlElement(controls, 'output', { id: 'matched' });
	const field = /** @type {HTMLInputElement} */ (htmlElement(controls, 'input', {
		id: 'search', class: 'control', type: 'search', placeholder: 'Search', 'aria-label': 'Search',
		spellcheck: 'false', autocomplete: 'off', autocapitalize: 'off',
	}));
	const callers = addButton(controls, 'callers', '');
	const reset = addButton(controls, 'reset', '');
	addItems(header, 'facts');
	addItems(header, 'changes');
	const owners = [...addItems(header, 'legend').querySelectorAll('button')];
	const caption = htmlElement(header, 'p', { id: 'caption' });
	const scroller = htmlElement(page, 'main', { class: inverted ? 'inverted' : '', tabindex: 0 });
	const footer = htmlElement(page, 'footer', {});
	const copy = addButton(footer, 'copy', 'Copy');
	const details = htmlElement(footer, 'div', { id: 'details', 'aria-live': 'polite' });
	const keys = htmlElement(footer, 'p', { id: 'keys' });
	for (const [key, action] of KEYS) {
		const hint = htmlElement(keys, 'span', {});
		htmlElement(hint, 'kbd', {}, key);
		hint.append(action);
	}
	return { reset, callers, copy, field, owners, matched, caption, scroller, details };
}
