// Replaces the picture with a page that fills the window.
import { makeCopier } from './clipboard.js';
import { addSwatch, htmlElement, svgElement } from './elements.js';
import { table } from './profile.js';

// As in heading.h.
const MORE = '+';

const KEYS = [
	['← ↑ → ↓', 'move'], ['Enter', 'zoom in'], ['Backspace', 'zoom out'], ['Esc', 'show all'],
	['c', 'callers'], ['i', 'whole name'], ['/', 'search'], ['n N', 'next, previous match'],
];

/**
 * An item with a target is a link to that address, or a button that searches for it or reveals the extra items.
 * @param {Element} parent
 * @param {string} id
 */
function addItems(parent, id) {
	const list = htmlElement(parent, 'div', { class: `items ${id}` });
	for (const [colour, text, target, extra] of table(id)) {
		const item = target === '' ? htmlElement(list, 'span', {})
			: target.startsWith('#') ? htmlElement(list, 'a', { href: target })
				: htmlElement(list, 'button', target === MORE ? { 'aria-expanded': 'false' } : { value: target });
		item.classList.toggle('extra', extra === '1');
		item.setAttribute('data-colour', colour);
		if (target === MORE) {
			item.addEventListener('click', () => {
				item.setAttribute('aria-expanded', String(list.classList.toggle('all')));
			});
		}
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
export function buildPage({ diff, inverted, frames, moves }) {
	const root = document.documentElement;
	document.getElementById('picture')?.remove();
	root.removeAttribute('viewBox');
	svgElement(root, 'style', {}).textContent = document.getElementById('styles')?.textContent ?? '';

	const frame = svgElement(root, 'foreignObject', { width: '100%', height: '100%' });
	// Without this, a phone lays the page out 980 pixels wide.
	htmlElement(frame, 'meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' });
	const page = htmlElement(frame, 'div', { id: 'page' });
	page.classList.toggle('diff', diff);
	page.classList.toggle('noted',
		moves.size > 0 || frames.some(({ name, label, former }) => former !== '' || !label.startsWith(name)));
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
	addItems(header, 'verdict');
	addItems(header, 'changes');
	const legend = addItems(header, 'legend');
	const owners = [...legend.querySelectorAll('button')].filter(({ value }) => value !== '');
	const caption = htmlElement(header, 'p', { id: 'caption' });
	const middle = htmlElement(page, 'div', { id: 'middle' });
	const hottest = htmlElement(middle, 'nav', { id: 'hottest' });
	const scroller = htmlElement(middle, 'main', { class: inverted ? 'inverted' : '', tabindex: 0 });
	const footer = htmlElement(page, 'footer', {});
	const actions = htmlElement(footer, 'div', { id: 'actions' });
	const expand = addButton(actions, 'expand', 'Name');
	const copy = addButton(actions, 'copy', 'Copy');
	const details = htmlElement(footer, 'div', { id: 'details', 'aria-live': 'polite' });
	const keys = htmlElement(footer, 'p', { id: 'keys' });
	for (const [key, action] of KEYS) {
		const hint = htmlElement(keys, 'span', {});
		htmlElement(hint, 'kbd', {}, key);
		hint.append(action);
	}
	return {
		reset, callers, expand, copy, field, legend, owners, matched, caption, hottest, scroller, footer, details,
		copyText: makeCopier(footer, scroller),
	};
}
