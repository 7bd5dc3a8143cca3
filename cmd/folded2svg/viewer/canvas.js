// Draws the rows that are in view, or nearly, and scrolls.
import { describe, weighSpan } from './details.js';
import { svgElement } from './elements.js';
import { approximate, formatRelativeChange } from './numbers.js';

/** @typedef {import('./layout.js').Box} Box */

// As in picture.c and label.c.
const ROW = 18;
const BASELINE = 13;
const PADDING = 3;
const RUN = 6;
const THIN = 4;
const CELL = 6.7;
const CUT_CELLS_MIN = 4;

const SPARE_ROWS = 4;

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
	 * @param {HTMLElement} scroller Its styles put the scroll's origin at the first row.
	 */
	constructor(profile, scroller) {
		this.profile = profile;
		this.scroller = scroller;
		this.svg = svgElement(scroller, 'svg', { class: 'graph' });
		this.layer = svgElement(this.svg, 'g', {});
		this.selected = svgElement(this.svg, 'path', { id: 'selected' });
		this.outline = svgElement(this.svg, 'path', { id: 'outline' });
		/** @type {Box[][]} */
		this.rows = [];
		this.rootRow = 0;
		/** @type {import('./search.js').Search | undefined} */
		this.search = undefined;
		/** @type {Map<number, Element>} */
		this.drawnRows = new Map();
		/** @type {WeakMap<Element, Box>} */
		this.boxes = new WeakMap();
	}

	get width() {
		return this.svg.getBoundingClientRect().width;
	}

	/** In rows. */
	get height() {
		return this.scroller.clientHeight / ROW;
	}

	/** How far the view is from the first row, in rows. */
	get offset() {
		return Math.abs(this.scroller.scrollTop) / ROW;
	}

	set offset(rows) {
		this.scroller.scrollTop = Math.max(0, rows) * (this.profile.inverted ? ROW : -ROW);
	}

	/**
	 * Replaces the boxes. Call draw() once the offset is right.
	 * @param {Box[][]} rows
	 */
	load(rows) {
		this.drawnRows.clear();
		this.layer.replaceChildren();
		this.svg.setAttribute('height', String(rows.length * ROW));
		this.rows = rows;
		this.rootRow = rows.findIndex((row) => row[0]?.calls[0].depth === 0);
	}

	/**
	 * Shows another search on the frames that are drawn already, in half the time of drawing them again.
	 * @param {Box[][]} rows They differ only in their runs.
	 * @param {import('./search.js').Search | undefined} search
	 */
	highlight(rows, search) {
		this.rows = rows;
		this.search = search;
		this.svg.classList.toggle('searched', search !== undefined);
		for (const [index, row] of this.drawnRows) {
			row.querySelectorAll('.run').forEach((run) => run.remove());
			for (const group of row.children) {
				const { calls } = /** @type {Box} */ (this.boxes.get(group));
				group.classList.toggle('match', search?.matches(calls[0]) ?? false);
			}
			this.drawRuns(row, index);
		}
	}

	draw() {
		const { offset } = this;
		const from = Math.max(0, Math.floor(offset) - SPARE_ROWS);
		const to = Math.min(this.rows.length, offset + this.height + SPARE_ROWS);
		for (const [index, row] of this.drawnRows) {
			if (index < from || index >= to) {
				row.remove();
				this.drawnRows.delete(index);
			}
		}
		for (let index = from; index < to; index++) {
			if (!this.drawnRows.has(index)) {
				const row = svgElement(this.layer, 'g', {});
				this.rows[index].filter((box) => box.kind !== 'run').forEach((box) => this.drawFrame(row, box));
				this.drawRuns(row, index);
				this.drawnRows.set(index, row);
			}
		}
	}

	/** The frames that can be seen. */
	framesInView() {
		const { offset, height } = this;
		return this.rows.slice(Math.round(offset), offset + height).flat().filter(({ kind }) => kind !== 'run');
	}

	/** @param {Box} box */
	top({ row }) {
		return ROW * (this.profile.inverted ? row : this.rows.length - 1 - row);
	}

	/**
	 * @param {Element} row
	 * @param {Box} box
	 * @param {(string | false | undefined)[]} classes
	 */
	addGroup(row, box, classes) {
		const group = svgElement(row, 'g', { class: [box.kind, ...classes].filter(Boolean).join(' ') });
		this.boxes.set(group, box);
		svgElement(group, 'title', {}).textContent = describe(this.profile, box.calls);
		return group;
	}

	/**
	 * See paint_frame.
	 * @param {Element} row
	 * @param {Box} box
	 */
	drawFrame(row, box) {
		const { profile, search } = this;
		const { calls: [call], x, width } = box;
		const y = this.top(box);
		const { colour } = call;
		const group = this.addGroup(row, box, [colour, width < THIN && 'thin', search?.matches(call) && 'match']);
		svgElement(group, 'rect', { x, y, width, height: ROW - 1 });
		const cells = Math.floor((width - 2 * PADDING) / CELL);
		const frame = profile.frames[call.frame];
		let label = cells > 0 ? fit(frame, cells) : '';
		const total = profile.diff ? weighSpan(box.calls).total : [];
		if (colour === 'shrank' || total[1] === 0n) {
			const kept = Math.min(width, width * approximate(total[1]) / call.width);
			svgElement(group, 'path', { class: 'lost', d: `M${x + kept} ${y}H${x + width}v${ROW - 1}H${x + kept}z` });
		}
		if (['grew', 'suspect', 'shrank'].includes(colour) && !total.includes(0n) &&
			(colour !== 'shrank') === (total[1] > total[0])) {
			const change = ` ${formatRelativeChange(total)}`;
			label += cellsOf([...frame.label, ...change]) <= cells ? change : '';
		}
		if (label !== '') {
			svgElement(group, 'text', { x: x + PADDING, y: y + BASELINE }).textContent = label;
		}
	}

	/**
	 * They come last, since one that was widened lies over its neighbours.
	 * @param {Element} row
	 * @param {number} index
	 */
	drawRuns(row, index) {
		for (const box of this.rows[index].filter(({ kind }) => kind === 'run')) {
			const group = this.addGroup(row, box, [this.search?.isIn(box.calls) && 'match']);
			const y = this.top(box) + (this.profile.inverted !== (index < this.rootRow) ? 0 : ROW - 1 - RUN);
			svgElement(group, 'rect', { x: box.x, y, width: box.width, height: RUN });
		}
	}

	/** @param {EventTarget | null} target */
	boxOf(target) {
		const group = target instanceof Element ? target.closest('g') : null;
		return group ? this.boxes.get(group) : undefined;
	}

	/**
	 * @param {Element} outline
	 * @param {Box | undefined} box
	 */
	mark(outline, box) {
		outline.setAttribute('d', box ? `M${box.x} ${this.top(box)}h${box.width}v${ROW - 1}h${-box.width}z` : '');
	}

	/** @param {Box} box */
	scrollTo({ row }) {
		if (row < this.offset || row + 2 > this.offset + this.height) {
			this.offset = row - this.height / 2;
		}
		this.draw();
	}
}
