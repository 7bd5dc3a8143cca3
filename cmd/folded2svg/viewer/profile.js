// The call tree, read from the tables that payload.h describes.
import { isSaving } from './colours.js';
import { parseCount, rounded } from './numbers.js';

/** @typedef {{colour: string, owner: string}} Look */
/**
 * @typedef {object} Frame
 * @property {string} name In full.
 * @property {string} label
 * @property {number} stem Where the label's last component starts, in characters.
 * @property {string} location
 * @property {string} former The name and location that it had in the base, if it was renamed.
 * @property {Look} look That of its nodes, unless they have their own.
 */
/** @typedef {{self: bigint[], total: bigint[]}} Weights Each has a count for each column. */

/** @param {string} id */
export function table(id) {
	const text = document.getElementById(id)?.textContent ?? '';
	return text.split('\n').slice(0, -1).map((row) => row.split('\t'));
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
		const [unit, inverted, runs, least, exact] = table('settings')[0];
		const paths = table('paths');
		this.unit = unit;
		this.runs = runs.split(' ').map(Number);
		this.diff = this.runs.length > 1;
		this.criteria = { least: Number(least), isExact: exact === '1' };
		this.inverted = inverted === '1';
		this.looks = table('looks').map(([colour, owner]) => ({ colour, owner }));
		/** @type {Frame[]} */
		this.frames = table('names').map(([name, label, stem, look, path, position, former = '']) => ({
			name,
			label: label || name,
			stem: parseInt(stem, 36),
			location: paths[parseInt(path, 36)][0] + position,
			former,
			look: this.looks[parseInt(look, 36)],
		}));
		this.frames.push({ name: 'all', label: 'all', stem: 0, location: '', former: '', look: this.looks[0] });

		// These are by node. A subtree ends before the node in `end`.
		this.frame = [this.frames.length - 1];
		this.parent = [0];
		this.end = [0];
		/** @type {Map<number, Look>} */
		this.ownLooks = new Map();
		/** What a node with a new call path weighed in the base, by its old ones. */
		this.moves = new Map(table('moves').map(([node, self, total]) => [parseInt(node, 36), { self, total }]));
		/** For each column, the self weight of all earlier nodes, in all runs. */
		this.sums = this.diff ? [[0n, 0n], [0n, 0n]] : [[0n, 0n]];
		/** The same, roughly, of what widths stand for. */
		this.widths = [0, 0];
		this.readStacks();
		this.whole = this.weigh([0]).total;
	}

	readStacks() {
		const { frame, parent, end, widths, runs } = this;
		const stack = [0];
		/** @param {number} length */
		const close = (length) => stack.splice(length).forEach((node) => { end[node] = frame.length; });
		/** @type {<T>(sums: T[], next: (sum: T) => T) => void} */
		const extend = (sums, next) => {
			const sum = sums[sums.length - 1];
			while (sums.length < frame.length) {
				sums.push(sum);
			}
			sums.push(next(sum));
		};
		for (const [names, ...fields] of table('stacks')) {
			const ids = names.split(' ');
			const hasLooks = names.includes(':');
			close(parseInt(ids[0], 36) + 1);
			for (let i = 1; i < ids.length; i++) {
				if (hasLooks && ids[i].includes(':')) {
					this.ownLooks.set(frame.length, this.looks[parseInt(ids[i].split(':')[1], 36)]);
				}
				parent.push(stack[stack.length - 1]);
				end.push(0);
				stack.push(frame.push(parseInt(ids[i], 36)) - 1);
			}
			const leaf = frame.length - 1;
			const [before, after = before] = fields.map((field, column) => Number(field) / runs[column]);
			const width = isSaving(this.look(leaf).colour)
				? Math.max(before + Number(this.moves.get(leaf)?.self ?? 0) / runs[0], after) : after;
			this.sums.forEach((sums, column) => extend(sums, (sum) => sum + parseCount(fields[column])));
			// A width that the sum has no digits for must not become none.
			extend(widths, (sum) => sum + (width && Math.max(width, sum * Number.EPSILON)));
		}
		close(0);
	}

	/** @param {number} node */
	look(node) {
		return this.ownLooks.get(node) ?? this.frames[this.frame[node]].look;
	}

	/** @param {number} node */
	width(node) {
		return this.widths[this.end[node]] - this.widths[node];
	}

	/** @param {number} node */
	children(node) {
		const children = [];
		for (let child = node + 1; child < this.end[node]; child = this.end[child]) {
			children.push(child);
		}
		return children;
	}

	/** @param {(node: number) => boolean} test */
	nodesWhere(test) {
		const nodes = [];
		for (let node = 1; node < this.end.length; node++) {
			if (test(node)) {
				nodes.push(node);
			}
		}
		return nodes;
	}

	/**
	 * Those that no other of them calls, however indirectly.
	 * @param {number[]} nodes In order.
	 */
	outermost(nodes) {
		let inside = 0;
		return nodes.filter((node) => node >= inside && (inside = this.end[node]));
	}

	/**
	 * Those that are among the others, or are called by them; and, if asked for, those that call them.
	 * @param {number[]} nodes In order.
	 * @param {number[]} others In order.
	 */
	within(nodes, others, withCallers = false) {
		const { end } = this;
		const outer = this.outermost(others);
		let i = 0;
		return nodes.filter((node) => {
			while (end[outer[i]] <= node) {
				i++;
			}
			return outer[i] < (withCallers ? end[node] : node + 1);
		});
	}

	/**
	 * The mean weights. A stack counts once, however many of the nodes it has.
	 * @param {number[]} nodes In order.
	 * @param {boolean} withMoves Whether to add what they weighed by other call paths.
	 * @returns {Weights}
	 */
	weigh(nodes, withMoves = false) {
		const outermost = this.outermost(nodes);
		const self = this.sums.map((sums) => nodes.reduce((sum, n) => sum + sums[n + 1] - sums[n], 0n));
		const total = this.sums.map((sums) => outermost.reduce((sum, n) => sum + sums[this.end[n]] - sums[n], 0n));
		for (const moved of withMoves && this.diff ? nodes.flatMap((node) => this.moves.get(node) ?? []) : []) {
			self[0] += parseCount(moved.self);
			total[0] += parseCount(moved.total);
		}
		/** @type {(sum: bigint, column: number) => bigint} */
		const mean = (sum, column) => rounded(sum, BigInt(this.runs[column]));
		return { self: self.map(mean), total: total.map(mean) };
	}
}
