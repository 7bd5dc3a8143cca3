// Finds nodes, and weighs them so that a stack counts once however often they recur in it.
import { frameText } from './profile.js';

/** @typedef {import('./profile.js').Profile} Profile */

export const OWNER_PREFIX = 'owner:';

/**
 * @param {Profile} profile
 * @param {(node: number) => boolean} test
 */
export function weigh(profile, test) {
	const self = profile.sums.map(() => 0n);
	const total = [...self];
	/** @type {number[]} */
	const outermost = [];
	for (let node = 1, inside = 0; node < profile.end.length; node++) {
		if (!test(node)) {
			continue;
		}
		const isOutermost = node >= inside;
		if (isOutermost) {
			inside = profile.end[node];
			outermost.push(node);
		}
		for (let column = 0; column < self.length; column++) {
			const sums = profile.sums[column];
			if (sums[node + 1] !== sums[node]) {
				self[column] += sums[node + 1] - sums[node];
			}
			if (isOutermost) {
				total[column] += sums[inside] - sums[node];
			}
		}
	}
	return { self, total, outermost };
}

export class Search {
	/**
	 * @param {Profile} profile
	 * @param {string} query A pattern, which ignores case unless it has a capital, or "owner:NAME".
	 */
	constructor(profile, query) {
		this.profile = profile;
		this.isLiteral = false;
		/** @type {(node: number) => boolean} */
		this.matches = query.startsWith(OWNER_PREFIX)
			? (node) => profile.owner[node].text === query.slice(OWNER_PREFIX.length)
			: this.compile(query);
		const { total, outermost } = weigh(profile, this.matches);
		this.total = total;
		this.outermost = outermost;
		/** Where step() has got to among those. */
		this.place = -1;
		/** For each graph, how many earlier nodes in it match. */
		this.earlier = profile.widths.map((widths) => {
			const counts = new Int32Array(widths.length + 1);
			for (let node = 1; node < widths.length; node++) {
				counts[node + 1] = counts[node] + (widths[node] > 0 && this.matches(node) ? 1 : 0);
			}
			return counts;
		});
	}

	/** @param {string} query */
	compile(query) {
		const flags = /\p{Lu}/u.test(query) ? '' : 'i';
		let pattern;
		try {
			pattern = new RegExp(query, flags);
		} catch {
			this.isLiteral = true;
			pattern = new RegExp(query.replace(/\W/g, '\\$&'), flags);
		}
		const { frames, frame } = this.profile;
		const found = frames.map((f) => pattern.test(frameText(f)) || pattern.test(f.name));
		return (/** @type {number} */ node) => node > 0 && found[frame[node]];
	}

	/**
	 * Whether anything matches in the subtrees of these siblings.
	 * @param {import('./layout.js').Span} span
	 */
	hasMatchIn({ graph, first, last }) {
		return this.earlier[graph][this.profile.end[last]] > this.earlier[graph][first];
	}

	/**
	 * Goes round the outermost matches, from the heaviest.
	 * @param {number} by 1 or -1.
	 * @returns {number | undefined}
	 */
	step(by) {
		const { length } = this.outermost;
		if (length === 0) {
			return undefined;
		}
		if (this.place < 0) {
			const [main, vanished = main] = this.profile.widths;
			this.outermost.sort((a, b) => main[b] - main[a] || vanished[b] - vanished[a]);
		}
		this.place = (Math.max(this.place + by, -1) + length) % length;
		return this.outermost[this.place];
	}
}
