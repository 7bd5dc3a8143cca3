// What is drawn, zoomed to, searched for and selected, and the ways to change that.
// The address keeps all four, as in "#callers=7&zoom=12&select=14&search=parse".
import { Canvas } from './canvas.js';
import { describeMatches, showDetails, showHottest } from './details.js';
import { isSameSpan, layOut } from './layout.js';
import { buildPage } from './page.js';
import { runSearch } from './search.js';
import { BOTTOM_UP, View } from './view.js';

/** @typedef {import('./layout.js').Span} Span */
/** @typedef {import('./layout.js').Box} Box */

const CALLERS_IN_VIEW = 3;
// A match is shown at least this many pixels wide.
const MATCH_WIDTH = 40;

export class Viewer {
	/** @param {import('./profile.js').Profile} profile */
	constructor(profile) {
		this.profile = profile;
		this.page = buildPage(profile);
		this.canvas = new Canvas(profile, this.page.scroller);
		this.view = new View(profile, '');
		/** @type {Span | undefined} */
		this.zoom = undefined;
		/** @type {Span | undefined} */
		this.selection = undefined;
		/** @type {Span | undefined} What the pointer is on, unless something else has happened since it moved. */
		this.pointed = undefined;
		/** @type {Span | undefined} What the foot describes. */
		this.detailed = undefined;
		/** Where the graph was left for another view. */
		this.left = { address: '#', offset: 0 };
		this.query = '';
		/** @type {import('./search.js').Search | undefined} */
		this.search = undefined;
		this.searching = { control: new AbortController(), done: Promise.resolve() };
		/** @type {{id: string | number, width: number}[]} */
		this.matches = [];
		/** What they weigh, in words. */
		this.found = '';
		this.place = -1;
		this.width = 0;
	}

	get address() {
		const { view } = this;
		const parts = { callers: view.name, zoom: view.idOf(this.zoom), select: view.idOf(this.selection) };
		return `#${new URLSearchParams(Object.entries({ ...parts, search: this.query }).filter(([, v]) => v))}`;
	}

	/** Updates this step of the browser's history. */
	remember() {
		const { address, canvas: { offset } } = this;
		if (address !== (location.hash || '#') || offset !== history.state?.offset) {
			history.replaceState({ offset }, '', address);
		}
	}

	/**
	 * Makes a change as a new step in the history.
	 * @param {() => void} change
	 */
	step(change) {
		this.remember();
		change();
		history.pushState({ offset: this.canvas.offset }, '', this.address);
	}

	/**
	 * Goes to an address, but for its search. What this profile does not have is ignored.
	 * @param {string} address
	 * @param {number} [offset]
	 */
	open(address, offset) {
		const parts = new URLSearchParams(address.slice(1));
		const [name, zoom, select] = ['callers', 'zoom', 'select'].map((key) => parts.get(key) ?? '');
		if (name !== this.view.name) {
			this.setView(new View(this.profile, name));
		}
		this.selection = this.view.find(select);
		this.setZoom(this.view.find(zoom), offset);
		if (offset === undefined) {
			this.select(this.selectedBox());
		}
	}

	/** @param {View} view */
	setView(view) {
		const { page, profile } = this;
		this.view = view;
		page.hottest.replaceChildren();
		if (view.name === BOTTOM_UP) {
			showHottest(page.hottest, profile, view);
		}
		if (profile.diff) {
			this.completeLegend();
		}
		this.listMatches();
	}

	/** A merged call can have a colour that no frame of the graph has. */
	completeLegend() {
		const colours = new Set(this.view.name === '' ? [] : this.callsUnzoomed().map(({ colour }) => colour));
		for (const item of this.page.legend.children) {
			item.classList.toggle('used', colours.has(item.getAttribute('data-colour') ?? ''));
		}
	}

	callsUnzoomed() {
		return layOut(this.view, undefined, this.canvas.width, this.search).flat().flatMap((box) => box.calls);
	}

	rows() {
		return layOut(this.view, this.zoom, Math.max(this.width, MATCH_WIDTH), this.search);
	}

	/**
	 * Lays the graph out afresh.
	 * @param {Span | undefined} zoom
	 * @param {number} [offset] By default, one that shows the zoom.
	 */
	setZoom(zoom, offset) {
		const { canvas, page, view, profile: { frames, inverted } } = this;
		const [near, far] = inverted ? ['above', 'below'] : ['below', 'above'];
		this.zoom = zoom?.[0].parent ? zoom : undefined;
		this.pointed = undefined;
		page.reset.textContent = this.zoom || view.name === '' ? 'Reset zoom' : 'Whole graph';
		page.reset.disabled = !this.zoom && view.name === '';
		page.caption.textContent = view.trees.length > 1
			? `${frames[view.root.frame].label} in all stacks: its callers are ${near} it, and its callees ${far}.`
			: view.name && `Bottom-up: each function by its self weight, with its callers ${far} it.`;
		this.width = canvas.width;
		canvas.load(this.rows());
		this.refresh();
		const row = this.boxAt(this.zoom?.[0] ?? view.root)?.row ?? 0;
		canvas.offset = offset ?? row - (view.trees.length > 1 ? canvas.height / 2 : CALLERS_IN_VIEW);
		this.scrolled();
	}

	resize() {
		if (this.canvas.width === this.width) {
			this.scrolled();
		} else {
			this.setZoom(this.zoom, this.canvas.offset);
		}
	}

	scrolled() {
		this.canvas.draw();
		this.reportSearch();
	}

	/** The outline and the foot change here alone, so they are always of one frame. */
	refresh() {
		const { canvas, page, profile } = this;
		const chosen = this.pointed ?? this.selectedBox()?.calls;
		const span = chosen ?? this.zoom ?? [this.view.root];
		canvas.mark(canvas.selected, this.selectedBox());
		canvas.mark(canvas.outline, chosen && this.boxAt(chosen[0]));
		page.callers.textContent = this.nextView() === BOTTOM_UP ? 'Bottom-up' : 'Callers';
		page.callers.setAttribute('aria-pressed', String(this.nextView() === this.view.name));
		if (!isSameSpan(span, this.detailed)) {
			showDetails(page.details, profile, span);
			page.copy.textContent = 'Copy';
			page.copy.disabled = span.length > 1;
			this.detailed = span;
		}
	}

	/** Shows the whole name and location of what the foot describes, or hides them again. */
	toggleName() {
		const { expand, footer } = this.page;
		expand.setAttribute('aria-pressed', String(footer.classList.toggle('expanded')));
	}

	/** @param {Box | undefined} box */
	point(box) {
		if (!isSameSpan(box?.calls, this.pointed)) {
			this.pointed = box?.calls;
			this.refresh();
		}
	}

	/** @param {import('./trees.js').Call} call */
	boxAt(call) {
		const { rows, rootRow } = this.canvas;
		const row = rootRow + (call.tree === this.view.root.tree ? call.depth : -call.depth);
		return rows[row]?.find((box) => box.calls.includes(call));
	}

	selectedBox() {
		return this.selection && this.boxAt(this.selection[0]);
	}

	/** @param {Box | undefined} box */
	select(box) {
		if (box) {
			this.selection = box.calls;
			this.canvas.scrollTo(box);
		}
		this.pointed = undefined;
		this.refresh();
	}

	/**
	 * Moves the selection along its row, or to the next row's box that shares most with it. The first move makes one.
	 * @param {number} across
	 * @param {number} up
	 */
	move(across, up) {
		const { rows } = this.canvas;
		const box = this.selectedBox();
		if (!box) {
			this.select(this.boxAt(this.zoom?.[0] ?? this.view.root));
		} else if (up === 0) {
			this.select(rows[box.row][rows[box.row].indexOf(box) + across]);
		} else {
			/** @param {Box} other */
			const shared = ({ kind, x, width }) => (kind === 'run' ? 1e-9 : 1) *
				Math.round(1000 * (Math.min(x + width, box.x + box.width) - Math.max(x, box.x)));
			this.select(rows[box.row + up]?.filter((b) => shared(b) > 0).sort((a, b) => shared(b) - shared(a))[0]);
		}
	}

	/**
	 * @param {Span | undefined} zoom
	 * @param {Span | undefined} selection
	 */
	zoomTo(zoom, selection) {
		if (!isSameSpan(zoom?.[0].parent && zoom, this.zoom)) {
			this.step(() => {
				this.selection = selection;
				this.setZoom(zoom);
			});
		}
		this.selection = selection;
		this.select(this.selectedBox());
	}

	zoomOut() {
		const caller = this.zoom?.[0].parent;
		this.zoomTo(caller && [caller], caller && [caller]);
	}

	/** Undoes the zoom, or else the view, or else the search and the selection. */
	reset() {
		if (this.zoom) {
			this.zoomTo(undefined, undefined);
		} else if (this.view.name !== '') {
			this.step(() => this.open(this.left.address, this.left.offset));
		} else {
			this.selection = undefined;
			this.searchFor('');
		}
	}

	/** The view that the selection asks for. */
	nextView() {
		const [{ frame }, second] = this.selection ?? [this.view.root];
		return second || frame === this.profile.frame[0] ? BOTTOM_UP : String(frame);
	}

	/** Goes to that view, or from it back to the graph. */
	toggleCallers() {
		const name = this.nextView();
		if (this.view.name === '') {
			this.left = { address: this.address, offset: this.canvas.offset };
		}
		this.step(() => (name === this.view.name ? this.open(this.left.address, this.left.offset)
			: this.open(`#callers=${name}&select=0`)));
	}

	/** @param {string} query */
	searchFor(query) {
		const { field, matched, owners } = this.page;
		const control = new AbortController();
		this.query = query;
		if (field.value !== query) {
			field.value = query;
		}
		owners.forEach((button) => button.setAttribute('aria-pressed', String(button.value === query)));
		matched.setAttribute('aria-busy', 'true');
		this.searching.control.abort();
		const found = query.trim() === '' ? undefined : runSearch(this.profile, query, control.signal);
		const done = Promise.resolve(found).then((search) => {
			if (!control.signal.aborted) {
				this.search = search;
				this.listMatches();
				this.reportSearch();
				this.canvas.highlight(this.rows(), search);
				this.refresh();
				matched.removeAttribute('aria-busy');
			}
		});
		this.searching = { control, done };
	}

	/** The graph's matches are known without drawing it. In another view, they are those that it draws unzoomed. */
	listMatches() {
		const { profile, search, view } = this;
		if (!search || view.name === '') {
			this.matches = (search?.nodes ?? []).map((node) => ({ id: node, width: profile.width(node) }))
				.filter(({ width }) => width > 0);
		} else {
			this.matches = this.callsUnzoomed().filter((call) => search.matches(call))
				.map((call) => ({ id: view.idOf([call]), width: call.width }));
		}
		this.found = search ? describeMatches(view, search) : '';
		this.place = -1;
	}

	reportSearch() {
		const { search, matches: { length }, place } = this;
		const parts = [search?.note, this.found];
		if (search && length > 0) {
			const unseen = length - this.canvas.framesInView().filter(({ calls }) => search.matches(calls[0])).length;
			parts.push(place >= 0 ? `${place + 1} of ${length}` : length > 1 ? `${length} frames` : '');
			parts.push(unseen > 0 ? `${unseen} out of view` : '');
		} else if (this.found.startsWith('Matched')) {
			parts.push('not drawn');
		}
		this.page.matched.textContent = parts.filter(Boolean).join(' · ');
	}

	/**
	 * Selects the next match, from the heaviest. If that is narrow or outside the zoom, zooms just as far as it needs.
	 * @param {number} by 1 or -1.
	 */
	async nextMatch(by) {
		await this.searching.done;
		const { length } = this.matches.sort((a, b) => b.width - a.width);
		this.place = length === 0 ? -1 : (Math.max(this.place + by, -1) + length) % length;
		const match = this.view.find(String(this.matches[this.place]?.id));
		if (!match) {
			return;
		}
		const box = this.boxAt(match[0]);
		let [outer] = match;
		while (outer.parent && outer.parent.width * MATCH_WIDTH <= match[0].width * this.width) {
			outer = outer.parent;
		}
		this.zoomTo(box?.kind === 'frame' && box.width >= MATCH_WIDTH ? this.zoom : [outer], match);
		this.reportSearch();
		this.remember();
	}
}
