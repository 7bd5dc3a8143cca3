// Starts the viewer, and hands it the events of the pointer, the keyboard and the history.
import { frameText, Profile } from './profile.js';
import { Viewer } from './viewer.js';

/** @param {Viewer} viewer */
async function copyFrame({ detailed, page, profile }) {
	if (detailed && !page.copy.disabled) {
		const isCopied = await page.copyText(frameText(profile.frames[detailed[0].frame]));
		page.copy.textContent = isCopied ? 'Copied' : 'Refused';
	}
}

/** @param {Viewer} viewer */
function listenToPointer(viewer) {
	const { canvas, page } = viewer;
	const { scroller } = page;
	let [x, y] = [-1, -1];
	// A browser also reports a move when the page has changed under a pointer at rest.
	scroller.addEventListener('pointermove', (event) => {
		if (event.clientX !== x || event.clientY !== y) {
			[x, y] = [event.clientX, event.clientY];
			viewer.point(canvas.boxOf(event.target));
		}
	});
	scroller.addEventListener('pointerleave', () => viewer.point(undefined));
	scroller.addEventListener('scroll', () => {
		viewer.scrolled();
		viewer.point(viewer.pointed && canvas.boxOf(document.elementFromPoint(x, y)));
	});
	scroller.addEventListener('scrollend', () => viewer.remember());
	scroller.addEventListener('click', (event) => {
		// The first of two clicks has zoomed, so the second is on another frame.
		if (event.detail < 2) {
			const box = canvas.boxOf(event.target);
			viewer.zoomTo(box?.calls ?? viewer.zoom, box?.calls);
			viewer.remember();
		}
	});
	/** @type {(button: HTMLButtonElement, action: () => void) => void} */
	const listen = (button, action) => button.addEventListener('click', () => {
		action();
		viewer.remember();
		scroller.focus();
	});
	listen(page.reset, () => viewer.reset());
	listen(page.callers, () => viewer.toggleCallers());
	listen(page.expand, () => viewer.toggleName());
	listen(page.copy, () => copyFrame(viewer));
	// A link of the page is a step like any other, and keeps the search.
	addEventListener('click', (event) => {
		const address = event.target instanceof Element && event.target.closest('a')?.getAttribute('href');
		if (address && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
			event.preventDefault();
			viewer.step(() => viewer.open(address));
			scroller.focus();
		}
	});
	for (const button of page.owners) {
		listen(button, () => viewer.searchFor(viewer.query === button.value ? '' : button.value));
	}
}

/** @param {Viewer} viewer */
function listenToKeyboard(viewer) {
	const { field, scroller } = viewer.page;
	const up = viewer.profile.inverted ? -1 : 1;
	// Enter leaves the field, so that the other keys work on the match. Until one is used, it keeps its meaning.
	let isStepping = false;
	const find = () => {
		field.focus();
		field.select();
	};
	/** @type {Record<string, (() => void) | undefined>} */
	const inGraph = {
		ArrowLeft: () => viewer.move(-1, 0),
		ArrowRight: () => viewer.move(1, 0),
		ArrowUp: () => viewer.move(0, up),
		ArrowDown: () => viewer.move(0, -up),
		Enter: () => viewer.zoomTo(viewer.selectedBox()?.calls ?? viewer.zoom, viewer.selection),
		Backspace: () => viewer.zoomOut(),
		Escape: () => viewer.reset(),
		c: () => viewer.toggleCallers(),
		i: () => viewer.toggleName(),
		n: () => viewer.nextMatch(1),
		N: () => viewer.nextMatch(-1),
		'/': find,
	};
	/** @param {KeyboardEvent} event */
	const actionOf = ({ key, target, ctrlKey, metaKey, altKey, shiftKey }) => {
		if (ctrlKey || metaKey || altKey) {
			const hasText = target === field ? field.selectionStart !== field.selectionEnd
				: !getSelection()?.isCollapsed;
			return !altKey && (key === 'f' ? find : key === 'c' && !hasText && (() => copyFrame(viewer)));
		}
		if (target === field || (isStepping && key === 'Enter')) {
			const { ArrowUp, ArrowDown, n, N } = inGraph;
			return { ArrowUp, ArrowDown, Enter: shiftKey ? N : n, Escape: () => viewer.searchFor('') }[key];
		}
		return (key !== 'Enter' || !(target instanceof Element && target.matches('a, button'))) && inGraph[key];
	};
	field.addEventListener('input', () => {
		viewer.searchFor(field.value);
		viewer.remember();
	});
	addEventListener('keydown', (event) => {
		const action = !event.isComposing && actionOf(event);
		if (action) {
			event.preventDefault();
			isStepping = event.key === 'Enter' && (isStepping || event.target === field);
			scroller.focus();
			action();
		}
	});
	scroller.addEventListener('blur', () => { isStepping = false; });
	scroller.addEventListener('click', () => { isStepping = false; });
	// Browsers limit how often the address may change, and a held key would pass that.
	addEventListener('keyup', () => viewer.remember());
}

/** @param {Viewer} viewer */
function listenToHistory(viewer) {
	let linked = '';
	/** @param {boolean} isReturn */
	const follow = (isReturn) => {
		const query = new URLSearchParams(location.hash.slice(1)).get('search') ?? '';
		// A search that the user typed goes along to a step that has none of its own.
		const keepsSearch = isReturn && query === '' && viewer.query !== linked;
		viewer.open(location.hash, history.state?.offset);
		if (!keepsSearch && query !== viewer.query) {
			viewer.searchFor(query);
			linked = query;
		}
	};
	follow(false);
	viewer.remember();
	// Only a step that was visited before has a state.
	addEventListener('popstate', ({ state }) => {
		follow(state !== null);
		viewer.remember();
	});
}

// Pasted into another document, the picture stays a picture.
if (document.currentScript?.parentNode === document.documentElement) {
	const viewer = new Viewer(new Profile());
	listenToPointer(viewer);
	listenToKeyboard(viewer);
	listenToHistory(viewer);
	new ResizeObserver(() => viewer.resize()).observe(viewer.page.scroller);
	if (window === window.top) {
		viewer.page.scroller.focus();
	}
}
