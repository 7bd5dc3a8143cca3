// The call tree, read from the tables that payload.h describes.
import { distance, parseCount } from './numbers.js';

/** @typedef {{colour: string, text: string}} Item */
/**
 * @typedef {object} Frame
 * @property {string} name
 * @property {string} label
 * @property {number} stem Where the label's last component starts, in characters.
 * @property {string} location
 * @property {Item} owner
 */

// A comparison draws the stacks that after lacks as a second graph.
export const MAIN = 0;
export const VANISHED = 1;

/** @param {string} id */
function table(id) {
	const text = document.getElementById(id)?.textContent ?? '';
	return text.split('\n').slice(0, -1).map((row) => row.split('\t'));
}

/**
 * @param {string} id
 * @returns {Item[]}
 */
export function readItems(id) {
	return table(id).map(([colour, text]) => ({ colour, text }));
}

/** @returns {Frame[]} */
function readFrames() {
	const owners = readItems('owners');
	const paths = table('paths');
	return table('names').map(([name, suffix, stem, owner, path, position]) => ({
		name,
		label: name + suffix,
		stem: parseInt(stem, 36),
		location: paths[parseInt(path, 36)][0] + position,
		owner: owners[parseInt(owner, 36)],
	}));
}

/** @param {Frame} frame */
export function frameText({ name, location }) {
	return location === '' ? name : `${name} (${location})`;
}

/**
 * Nodes are numbered from the root, 0, each before those that it calls. So a subtree is a range of
 * numbers, and its weight the difference of two running sums.
 */
export class Profile {
	constructor() {
		const [unit, columns, inverted, ...steps] = table('settings')[0];
		this.unit = unit;
		this.diff = columns === '2';
		this.inverted = inverted === '1';
		this.steps = steps.map(BigInt);
		this.frames = readFrames();
		const owner = { colour: 'other', text: '' };
		this.frames.push({ name: 'all', label: 'all', stem: 0, location: '', owner });

		// These are by node. A subtree ends before the node in `end`.
		this.frame = [this.frames.length - 1];
		this.parent = [0];
		this.depth = [0];
		this.end = [0];
		this.owner = [owner];
		/** For each column, the self weight of all earlier nodes. */
		this.sums = this.diff ? [[0n, 0n], [0n, 0n]] : [[0n, 0n]];
		this.readStacks();
		this.whole = this.total(0);
		/** For each graph, the same of what widths stand for. */
		this.drawn = this.diff ? [this.sums[1], this.sumVanished()] : this.sums;
		/** For each graph, roughly each node's weight. */
		this.widths = this.drawn.map((sums) => this.sumWidths(sums));
	}

	readStacks() {
		const { frame, parent, depth, end, owner } = this;
		const stack = [0];
		/** @param {number} length */
		const close = (length) => stack.splice(length).forEach((node) => { end[node] = frame.length; });
		for (const [names, ...counts] of table('stacks')) {
			const ids = names.split(' ');
			close(parseInt(ids[0], 36) + 1);
			for (let i = 1; i < ids.length; i++) {
				const id = parseInt(ids[i], 36);
				const caller = stack[stack.length - 1];
				const own = this.frames[id].owner;
				parent.push(caller);
				depth.push(stack.length);
				end.push(0);
				owner.push(owner[caller].colour === 'gc' && own.colour === 'runtime' ? owner[caller] : own);
				stack.push(frame.push(id) - 1);
			}
			this.sums.forEach((sums, column) => {
				const sum = sums[sums.length - 1];
				while (sums.length < frame.length) {
					sums.push(sum);
				}
				sums.push(sum + parseCount(counts[column]));
			});
		}
		close(0);
	}

	sumVanished() {
		const [before, after] = this.sums;
		const sums = [0n];
		this.end.forEach((end, node) => {
			const gone = before[node + 1] !== before[node] && after[end] === after[node];
			sums.push(gone ? sums[node] + before[node + 1] - before[node] : sums[node]);
		});
		return sums;
	}

	/** @param {bigint[]} sums */
	sumWidths(sums) {
		const widths = new Float64Array(this.end.length);
		for (let node = widths.length - 1; node > 0; node--) {
			if (sums[node + 1] !== sums[node]) {
				widths[node] += Number(sums[node + 1] - sums[node]);
			}
			widths[this.parent[node]] += widths[node];
		}
		return widths;
	}

	/** @param {number} node */
	self(node) {
		return this.sums.map((sums) => sums[node + 1] - sums[node]);
	}

	/**
	 * The total in each column of a node, or of it and its siblings up to the last.
	 * @param {number} first
	 */
	total(first, last = first) {
		return this.sums.map((sums) => sums[this.end[last]] - sums[first]);
	}

	/**
	 * Likewise, what their width in a graph stands for.
	 * @param {number} graph
	 * @param {number} first
	 */
	weight(graph, first, last = first) {
		return this.drawn[graph][this.end[last]] - this.drawn[graph][first];
	}

	/**
	 * Whether the node is among what vanished only to say where: after has it too.
	 * @param {number} graph
	 * @param {number} node
	 */
	isContext(graph, node) {
		return graph === VANISHED && (node === 0 || this.widths[MAIN][node] > 0);
	}

	/**
	 * @param {number} graph
	 * @param {number} node
	 * @returns {Frame}
	 */
	frameAt(graph, node) {
		const frame = this.frames[this.frame[node]];
		return graph === VANISHED && node === 0 ? { ...frame, name: 'vanished', label: 'vanished' } : frame;
	}

	/**
	 * A class of picture.css.
	 * @param {number} graph
	 * @param {number} node
	 */
	colour(graph, node) {
		if (!this.diff) {
			return this.owner[node].colour;
		}
		if (this.isContext(graph, node)) {
			return 'context';
		}
		const total = this.total(node);
		const whole = this.whole[this.whole[0] > this.whole[1] ? 0 : 1];
		const step = this.steps.filter((percent) => distance(total) * 100n >= whole * percent).length;
		return total[0] === total[1] ? 'same' : (total[1] > total[0] ? 'more' : 'less') + step;
	}
}
