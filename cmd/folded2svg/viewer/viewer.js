// What is zoomed to, searched for and selected, and the ways to change that.
import { formatAddress, readAddress, WHOLE } from './address.js';
import { Canvas } from './canvas.js';
import { describeSearch, showDetails } from './details.js';
import { isSameSpan, layOut, spanOf } from './layout.js';
import { buildPage } from './page.js';
import { MAIN, VANISHED } from './profile.js';
import { Search } from './search.js';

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
		this.zoom = WHOLE;
		this.query = '';
		/** @type {Search | undefined} */
		this.search = undefined;
		/** @type {Span | undefined} What the keyboard has selected. */
		this.selection = undefined;
		/** @type {Span | undefined} */
		this.detailed = undefined;
		this.width = 0;
		this.render();
		this.point();
		this.followAddress();
	}

	rows() {
		return layOut(this.profile, this.zoom, Math.max(this.width, MATCH_WIDTH), this.search);
	}

	/** Lays the graph out afresh, that many rows from its roots. */
	render(offset = this.canvas.offset) {
		const { canvas, page, search } = this;
		page.reset.disabled = isSameSpan(this.zoom, WHOLE);
		this.width = canvas.width;
		canvas.load(this.rows(), search);
		canvas.offset = offset;
		canvas.draw();
		canvas.mark(this.selectedBox());
	}

	resize() {
		if (this.canvas.width === this.width) {
			this.canvas.draw();
		} else {
			this.render();
		}
	}

	/** Shows the details of a box, or else of the selection or the zoom. */
	point(span = /** @type {Span} */ (this.selectedBox() ?? this.zoom)) {
		if (!this.detailed || !isSameSpan(span, this.detailed)) {
			showDetails(this.page.details, this.profile, span);
			this.detailed = span;
		}
	}

	followAddress() {
		const { zoom, query } = readAddress(this.profile);
		if (query !== this.query) {
			this.setQuery(query);
		}
		if (!isSameSpan(zoom, this.zoom)) {
			this.setZoom(zoom);
		}
	}

	/** @param {Span} zoom */
	setZoom({ graph, first, last }) {
		this.zoom = { graph, first, last };
		this.selection &&= this.zoom;
		this.render(this.profile.depth[first] - CALLERS_IN_VIEW);
		this.point();
	}

	/** @param {string} query */
	setQuery(query) {
		const { field, matched, owners } = this.page;
		this.query = query;
		this.search = query === '' ? undefined : new Search(this.profile, query);
		if (field.value !== query) {
			field.value = query;
		}
		matched.textContent = this.search ? describeSearch(this.profile, this.search) : '';
		owners.forEach((button) => button.setAttribute('aria-pressed', String(button.value === query)));
		this.canvas.highlight(this.rows(), this.search);
		this.canvas.mark(this.selectedBox());
	}

	/**
	 * Each zoom is a step in the browser's history.
	 * @param {Span} span
	 */
	zoomTo(span) {
		if (!isSameSpan(span, this.zoom)) {
			this.setZoom(span);
			location.hash = formatAddress(this.zoom, this.query);
		}
	}

	zoomOut() {
		const { graph, first } = this.zoom;
		this.zoomTo(first === 0 ? WHOLE : spanOf(graph, this.profile.parent[first]));
	}

	/** @param {string} query */
	searchFor(query) {
		this.setQuery(query);
		location.replace(formatAddress(this.zoom, query));
	}

	/** Undoes the zoom, or else the search and the selection. */
	escape() {
		if (isSameSpan(this.zoom, WHOLE)) {
			this.selection = undefined;
			this.searchFor('');
			this.point();
		} else {
			this.zoomTo(WHOLE);
		}
	}

	/** @param {Span} span */
	boxAt({ graph, first }) {
		const row = this.canvas.rows[this.profile.depth[first]] ?? [];
		return row.find((box) => box.graph === graph && box.first <= first && first <= box.last);
	}

	selectedBox() {
		return this.selection && this.boxAt(this.selection);
	}

	/** @param {Box | undefined} box */
	select(box) {
		if (box) {
			this.selection = box;
			this.canvas.mark(box);
			this.canvas.scrollTo(box);
			this.point();
		}
	}

	/**
	 * Moves the selection. The first move makes one.
	 * @param {'left' | 'right' | 'caller' | 'callee'} way
	 */
	move(way) {
		const { rows } = this.canvas;
		const { depth, parent } = this.profile;
		const box = this.selectedBox();
		if (!box) {
			this.select(rows[depth[this.zoom.first]][0]);
			return;
		}
		const { graph, first } = box;
		if (way === 'caller') {
			this.select(this.boxAt(spanOf(graph, parent[first])));
		} else if (way === 'callee') {
			const callees = rows[depth[first] + 1]?.filter((b) => b.graph === graph && parent[b.first] === first);
			const weight = (/** @type {Box} */ b) => (b.kind === 'run' ? 0 : b.width);
			this.select(callees?.sort((a, b) => weight(b) - weight(a))[0]);
		} else {
			const row = rows[depth[first]];
			this.select(row[row.indexOf(box) + (way === 'left' ? -1 : 1)]);
		}
	}

	/**
	 * Selects the next match. If that is narrow or out of sight, zooms just as far as it needs.
	 * @param {number} by 1 or -1.
	 */
	nextMatch(by) {
		const { profile, search } = this;
		const node = search?.step(by);
		if (!search || node === undefined) {
			return;
		}
		const graph = profile.widths[MAIN][node] > 0 ? MAIN : VANISHED;
		const match = spanOf(graph, node);
		const box = this.boxAt(match);
		if (box?.kind !== 'frame' || box.width < MATCH_WIDTH) {
			const shown = profile.widths.slice(graph);
			const most = profile.widths[graph][node] * this.width / MATCH_WIDTH;
			const fits = (/** @type {number} */ n) => shown.reduce((sum, widths) => sum + widths[n], 0) <= most;
			let outer = node;
			while (outer > 0 && fits(profile.parent[outer])) {
				outer = profile.parent[outer];
			}
			this.zoomTo(spanOf(graph, outer));
		}
		this.select(this.boxAt(match));
		this.page.matched.textContent = describeSearch(profile, search);
	}
}
