// Where the boxes go, for one view, one zoom and one width.

/** @typedef {import('./trees.js').Call} Call */
/** @typedef {Call[]} Span One call, or siblings that stand side by side. */
/**
 * A frame, a caller of what is zoomed to, or a run of siblings that are each too narrow.
 * @typedef {{kind: 'frame' | 'caller' | 'run', calls: Span, x: number, width: number, row: number}} Box
 */
/** @typedef {{calls: Span, x: number, width: number, weight: number}} Room */

// A click on a run zooms to it, so one must be wide enough to hit, and narrow enough to gain by.
const RUN_WIDTH_MIN = 3;
const RUN_WIDTH_MAX = 48;
// Each row of a merged tree can take a pass over the profile. A zoom leads on from the last.
const MERGED_ROWS_MAX = 100;

/**
 * @param {Span | undefined} a
 * @param {Span | undefined} b
 */
export function isSameSpan(a, b) {
	return a?.[0] === b?.[0] && a?.length === b?.length;
}

/**
 * Adds the siblings' boxes to a row. By recursion or by what they lost, they can outweigh their parent,
 * and then share its room.
 * @param {Box[]} row
 * @param {Room} room
 * @param {{full: number, least: number, needs: (run: Span) => boolean}} rules
 */
function placeSiblings(row, { calls, x, width: room, weight }, { full, least, needs }) {
	const scale = room / Math.max(weight, calls.reduce((sum, call) => sum + call.width, 0));
	/** @type {Box | undefined} */
	let run;
	const endRun = () => {
		if (run && run.width < RUN_WIDTH_MIN && needs(run.calls)) {
			run.x = Math.min(run.x, full - RUN_WIDTH_MIN);
			run.width = RUN_WIDTH_MIN;
		}
		if (run && run.width >= 1) {
			row.push(run);
		}
		run = undefined;
	};
	for (const call of calls) {
		const width = call.width * scale;
		if (width >= least) {
			endRun();
			row.push({ kind: 'frame', calls: [call], x, width, row: 0 });
		} else {
			run ??= { kind: 'run', calls: [], x, width: 0, row: 0 };
			run.calls.push(call);
			run.width += width;
			if (run.width >= Math.min(RUN_WIDTH_MAX, full / 2)) {
				endRun();
			}
		}
		x += width;
	}
	endRun();
}

/**
 * Returns a tree's rows from the root's. A run under a pixel wide is kept if it holds a match, or
 * if no zoom to its caller could widen it: so every frame can be reached.
 * @param {Span} zoom
 * @param {number} full The width.
 * @param {number} rowsMax
 * @param {import('./search.js').Search | undefined} search
 */
function layOutTree(zoom, full, rowsMax, search) {
	/** @type {Box[][]} */
	const rows = [];
	for (let call = zoom[0].parent; call; call = call.parent) {
		rows.push([{ kind: 'caller', calls: [call], x: 0, width: full, row: 0 }]);
	}
	rows.reverse();
	let rooms = [{ calls: zoom, x: 0, width: full, weight: 0 }];
	for (let depth = 0; rooms.length > 0; depth++) {
		/** @type {Box[]} */
		const row = [];
		/** @param {Span} run */
		const needs = (run) => depth <= 1 || (search?.isIn(run) ?? false);
		for (const room of rooms) {
			placeSiblings(row, room, { full, least: depth < rowsMax ? 1 : Infinity, needs });
		}
		rooms = row.filter(({ kind, calls }) => kind === 'frame' && calls[0].children.length > 0).map(
			({ calls: [call], x, width }) => ({ calls: call.children, x, width, weight: call.width }));
		rows.push(row);
	}
	return rows;
}

/**
 * Returns the rows, each from left to right. Callers come first, the most distant first of all.
 * @param {import('./view.js').View} view
 * @param {Span | undefined} zoom
 * @param {number} width
 * @param {import('./search.js').Search | undefined} search
 */
export function layOut({ name, trees }, zoom, width, search) {
	const [above, below = []] = trees.map((tree) => layOutTree(
		zoom?.[0].tree === tree ? zoom : [tree.root], width, name === '' ? Infinity : MERGED_ROWS_MAX, search));
	const rows = below.slice(1).reverse().concat(above);
	rows.forEach((boxes, row) => boxes.forEach((box) => { box.row = row; }));
	return rows;
}
