// Draws the rows that are in view, or nearly, and scrolls.
import { describe } from './details.js';
import { svgElement } from './elements.js';

/** @typedef {import('./layout.js').Box} Box */

// As in picture.c and label.c.
const ROW = 18;
const BASELINE = 13;
const PADDING = 3;
const RUN = 6;
const THIN = 4;
const CELL = 6.7;
const CUT_CELLS_MIN = 4;

const SPARE_ROWS = 8;

/** @param {string[]} characters */
function cellsOf(characters) {
	return characters.reduce((cells, c) => cells + (c < '\u1100' || (c >= '\u2000' && c < '\u2200') ? 1 : 2), 0);
}

/**
 * What fits of a label: see label_fit.
 * @param {import('./profile.js').Frame} frame
 * @param {number} cells
 */
function fit({ label, stem }, cells) {
	const characters = [...label];
	let needed = cellsOf(characters);
	if (needed <= cells || cells < CUT_CELLS_MIN) {
		return needed <= cells ? label : '';
	}
	const rest = characters.slice(stem);
	let last = cellsOf(rest);
	if (last < cells) {
		const isWord = characters[stem - 1] === ' ';
		while (needed >= cells) {
			needed -= cellsOf(characters.splice(0, 1));
		}
		return `…${(isWord || needed < last + CUT_CELLS_MIN ? rest : characters).join('')}`;
	}
	if (last === cells) {
		return rest.join('');
	}
	while (last >= cells) {
		last -= cellsOf(rest.splice(-1));
	}
	return `${rest.join('')}…`;
}

export class Canvas {
	/**
	 * @param {import('./profile.js').Profile} profile
	 * @param {HTMLElement} scroller Its styles put the scroll's origin at the roots.
	 */
	constructor(profile, scroller) {
		this.profile = profile;
		this.scroller = scroller;
		this.svg = svgElement(scroller, 'svg', { class: 'graph' });
		this.layer = svgElement(this.svg, 'g', {});
		this.outline = svgElement(this.svg, 'path', { id: 'outline' });
		/** @type {Box[][]} */
		this.rows = [];
		/** @type {import('./search.js').Search | undefined} */
		this.search = undefined;
		/** @type {Map<number, Element>} */
		this.drawnRows = new Map();
		/** @type {WeakMap<Element, Box>} */
		this.boxes = new WeakMap();
		scroller.addEventListener('scroll', () => this.draw());
	}

	get width() {
		return this.svg.getBoundingClientRect().width;
	}

	/** How far the view is from the roots, in rows. */
	get offset() {
		return Math.abs(this.scroller.scrollTop) / ROW;
	}

	set offset(rows) {
		this.scroller.scrollTop = Math.max(0, rows) * (this.profile.inverted ? ROW : -ROW);
	}

	/**
	 * Replaces the boxes. Call draw() once the offset is right.
	 * @param {Box[][]} rows
	 * @param {import('./search.js').Search | undefined} search
	 */
	load(rows, search) {
		this.drawnRows.clear();
		this.layer.replaceChildren();
		this.svg.setAttribute('height', String(rows.length * ROW));
		this.highlight(rows, search);
	}

	/**
	 * Shows another search on the frames that are drawn already.
	 * @param {Box[][]} rows
	 * @param {import('./search.js').Search | undefined} search
	 */
	highlight(rows, search) {
		this.rows = rows;
		this.search = search;
		this.svg.classList.toggle('searched', search !== undefined);
		for (const [depth, row] of this.drawnRows) {
			for (const group of [...row.children]) {
				const box = /** @type {Box} */ (this.boxes.get(group));
				if (box.kind === 'run') {
					group.remove();
				} else {
					group.classList.toggle('match', search?.matches(box.first) ?? false);
				}
			}
			this.drawRuns(row, depth);
		}
	}

	draw() {
		const { offset } = this;
		const from = Math.max(0, Math.floor(offset) - SPARE_ROWS);
		const to = Math.min(this.rows.length, offset + this.scroller.clientHeight / ROW + SPARE_ROWS);
		for (const [depth, row] of this.drawnRows) {
			if (depth < from || depth >= to) {
				row.remove();
				this.drawnRows.delete(depth);
			}
		}
		for (let depth = from; depth < to; depth++) {
			if (!this.drawnRows.has(depth)) {
				const row = svgElement(this.layer, 'g', {});
				this.rows[depth].filter((box) => box.kind !== 'run').forEach((box) => this.drawFrame(row, box));
				this.drawRuns(row, depth);
				this.drawnRows.set(depth, row);
			}
		}
	}

	/** @param {Box} box */
	top(box) {
		const depth = this.profile.depth[box.first];
		return ROW * (this.profile.inverted ? depth : this.rows.length - 1 - depth);
	}

	/**
	 * @param {Element} row
	 * @param {Box} box
	 * @param {(string | false | undefined)[]} classes
	 */
	addGroup(row, box, classes) {
		const group = svgElement(row, 'g', { class: [box.kind, ...classes].filter(Boolean).join(' ') });
		this.boxes.set(group, box);
		svgElement(group, 'title', {}).textContent = describe(this.profile, box);
		return group;
	}

	/**
	 * @param {Element} row
	 * @param {Box} box
	 */
	drawFrame(row, box) {
		const { profile, search } = this;
		const { graph, first, x, width } = box;
		const y = this.top(box);
		const classes = [profile.colour(graph, first), width < THIN && 'thin', search?.matches(first) && 'match'];
		const group = this.addGroup(row, box, classes);
		svgElement(group, 'rect', { x, y, width, height: ROW - 1 });
		const cells = Math.floor((width - 2 * PADDING) / CELL);
		const label = cells > 0 ? fit(profile.frameAt(graph, first), cells) : '';
		if (label !== '') {
			svgElement(group, 'text', { x: x + PADDING, y: y + BASELINE }).textContent = label;
		}
	}

	/**
	 * They come last, since one that was widened lies over its neighbours.
	 * @param {Element} row
	 * @param {number} depth
	 */
	drawRuns(row, depth) {
		for (const box of this.rows[depth].filter(({ kind }) => kind === 'run')) {
			const group = this.addGroup(row, box, [this.search?.hasMatchIn(box) && 'match']);
			const y = this.top(box) + (this.profile.inverted ? 0 : ROW - 1 - RUN);
			svgElement(group, 'rect', { x: box.x, y, width: box.width, height: RUN });
		}
	}

	/** @param {Event} event */
	boxOf({ target }) {
		const group = target instanceof Element ? target.closest('g') : null;
		return group ? this.boxes.get(group) : undefined;
	}

	/** @param {Box | undefined} box */
	mark(box) {
		const d = box ? `M${box.x} ${this.top(box)}h${box.width}v${ROW - 1}h${-box.width}z` : '';
		this.outline.setAttribute('d', d);
	}

	/** @param {Box} box */
	scrollTo(box) {
		const depth = this.profile.depth[box.first];
		const inView = this.scroller.clientHeight / ROW;
		if (depth < this.offset || depth + 2 > this.offset + inView) {
			this.offset = depth - inView / 2;
		}
		this.draw();
	}
}
