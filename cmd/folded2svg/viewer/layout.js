// Where the boxes go, for one zoom and one width.
import { MAIN, VANISHED } from './profile.js';

/** @typedef {import('./profile.js').Profile} Profile */
/** @typedef {{graph: number, first: number, last: number}} Span A node, or a range of siblings. */
/**
 * A frame, a caller of what is zoomed to, or a run of siblings that are each too narrow.
 * @typedef {Span & {kind: 'frame' | 'caller' | 'run', x: number, width: number}} Box
 */
/** @typedef {{graph: number, x: number, width: number, scale: number}} Panel */
/** @typedef {{panel: Panel, first: number, end: number, x: number}} Siblings */

const PANEL_GAP = 12;
const PANEL_WIDTH_MIN = 4;
// A click on a run zooms to it, so one must be wide enough to hit, and narrow enough to gain by.
const RUN_WIDTH_MIN = 3;
const RUN_WIDTH_MAX = 48;

/**
 * @param {number} graph
 * @param {number} node
 * @returns {Span}
 */
export function spanOf(graph, node) {
	return { graph, first: node, last: node };
}

/**
 * @param {Span} a
 * @param {Span} b
 */
export function isSameSpan(a, b) {
	return a.graph === b.graph && a.first === b.first && a.last === b.last;
}

/**
 * Sets the graphs side by side, at one scale. A zoom to what vanished shows that alone.
 * @param {Profile} profile
 * @param {Span} zoom
 * @param {number} width
 * @returns {Panel[]}
 */
function placePanels(profile, { graph, first, last }, width) {
	const kept = graph === MAIN ? Number(profile.weight(MAIN, first, last)) : 0;
	const gone = profile.diff ? Number(profile.weight(VANISHED, first, last)) : 0;
	if (kept === 0 || gone === 0) {
		return [{ graph: kept > 0 ? MAIN : VANISHED, x: 0, width, scale: width / (kept + gone) }];
	}
	const room = width - PANEL_GAP;
	const left = Math.max(PANEL_WIDTH_MIN, Math.min(room * kept / (kept + gone), room - PANEL_WIDTH_MIN));
	return [
		{ graph: MAIN, x: 0, width: left, scale: left / kept },
		{ graph: VANISHED, x: left + PANEL_GAP, width: room - left, scale: (room - left) / gone },
	];
}

/**
 * Adds the siblings' boxes to a row, and their children to what comes next.
 * @param {Profile} profile
 * @param {Siblings} siblings
 * @param {{row: Box[], next: Siblings[], needs: (run: Span) => boolean}} out
 */
function placeSiblings(profile, { panel, first, end, x }, { row, next, needs }) {
	const { graph, scale } = panel;
	/** @type {Box | undefined} */
	let run;
	const endRun = () => {
		if (run && run.width < RUN_WIDTH_MIN && needs(run)) {
			run.x = Math.min(run.x, panel.x + panel.width - RUN_WIDTH_MIN);
			run.width = RUN_WIDTH_MIN;
		}
		if (run && run.width >= 1) {
			row.push(run);
		}
		run = undefined;
	};
	for (let node = first; node < end; node = profile.end[node]) {
		const width = profile.widths[graph][node] * scale;
		if (width >= 1) {
			endRun();
			row.push({ kind: 'frame', graph, first: node, last: node, x, width });
			next.push({ panel, first: node + 1, end: profile.end[node], x });
		} else if (width > 0) {
			run ??= { kind: 'run', graph, first: node, last: node, x, width: 0 };
			run.last = node;
			run.width += width;
			if (run.width >= Math.min(RUN_WIDTH_MAX, panel.width / 2)) {
				endRun();
			}
		}
		x += width;
	}
	endRun();
}

/**
 * Returns the rows from the root's, each from left to right. A run under a pixel wide is kept if it
 * holds a match, or if no zoom to its caller could widen it: so every frame can be reached.
 * A search changes only the runs, not the frames or the number of rows.
 * @param {Profile} profile
 * @param {Span} zoom
 * @param {number} width
 * @param {import('./search.js').Search | undefined} search
 */
export function layOut(profile, zoom, width, search) {
	const panels = placePanels(profile, zoom, width);
	/** @type {Box[][]} */
	const rows = [];
	for (let node = zoom.first; node > 0;) {
		node = profile.parent[node];
		rows.push(panels.map((p) => ({ ...spanOf(p.graph, node), kind: 'caller', x: p.x, width: p.width })));
	}
	rows.reverse();
	const near = rows.length + 1;
	/** @param {Span} run */
	const needs = (run) => rows.length <= near || (search?.hasMatchIn(run) ?? false);
	let next = panels.map((panel) => ({ panel, first: zoom.first, end: profile.end[zoom.last], x: panel.x }));
	while (next.length > 0) {
		/** @type {Box[]} */
		const row = [];
		const current = next;
		next = [];
		for (const siblings of current) {
			placeSiblings(profile, siblings, { row, next, needs });
		}
		rows.push(row);
	}
	return rows;
}
