// Starts the viewer, and hands it the pointer's and the keyboard's events.
import { WHOLE } from './address.js';
import { Profile } from './profile.js';
import { Viewer } from './viewer.js';

/** @param {Viewer} viewer */
function listenToPointer(viewer) {
	const { canvas, page } = viewer;
	page.scroller.addEventListener('pointerover', (event) => viewer.point(canvas.boxOf(event)));
	page.scroller.addEventListener('click', (event) => {
		const box = canvas.boxOf(event);
		if (box) {
			viewer.zoomTo(box);
		}
	});
	page.reset.addEventListener('click', () => {
		viewer.zoomTo(WHOLE);
		page.scroller.focus();
	});
	for (const button of page.owners) {
		button.addEventListener('click', () => viewer.searchFor(viewer.query === button.value ? '' : button.value));
	}
}

/** @param {Viewer} viewer */
function listenToKeyboard(viewer) {
	const { field, scroller } = viewer.page;
	const { inverted } = viewer.profile;
	const find = () => {
		field.focus();
		field.select();
	};
	/** @type {Record<string, (() => void) | undefined>} */
	const inGraph = {
		ArrowLeft: () => viewer.move('left'),
		ArrowRight: () => viewer.move('right'),
		ArrowUp: () => viewer.move(inverted ? 'caller' : 'callee'),
		ArrowDown: () => viewer.move(inverted ? 'callee' : 'caller'),
		Enter: () => viewer.zoomTo(viewer.selectedBox() ?? viewer.zoom),
		Backspace: () => viewer.zoomOut(),
		Escape: () => viewer.escape(),
		n: () => viewer.nextMatch(1),
		N: () => viewer.nextMatch(-1),
		'/': find,
	};
	/** @type {typeof inGraph} */
	const inField = { Enter: inGraph.n, Escape: () => viewer.searchFor('') };

	field.addEventListener('input', () => viewer.searchFor(field.value));
	addEventListener('keydown', (event) => {
		const { key, target } = event;
		let action = (target === field ? inField : inGraph)[key];
		if (event.ctrlKey || event.metaKey || event.altKey) {
			action = key === 'f' && !event.altKey ? find : undefined;
		}
		if (action && !event.isComposing && !(key === 'Enter' && target instanceof HTMLButtonElement)) {
			event.preventDefault();
			scroller.focus();
			action();
		}
	});
}

// Pasted into another document, the picture stays a picture.
if (document.currentScript?.parentNode === document.documentElement) {
	const viewer = new Viewer(new Profile());
	listenToPointer(viewer);
	listenToKeyboard(viewer);
	addEventListener('hashchange', () => viewer.followAddress());
	new ResizeObserver(() => viewer.resize()).observe(viewer.page.scroller);
	if (window === window.top) {
		viewer.page.scroller.focus();
	}
}
