// What is drawn: the graph, the bottom-up graph, or one function between its callers and callees.
import { BottomUp, Callees, Callers, Tree } from './trees.js';

/** @typedef {import('./layout.js').Span} Span */

export const BOTTOM_UP = 'all';

export class View {
	/**
	 * @param {import('./profile.js').Profile} profile
	 * @param {string} name BOTTOM_UP, or the number of a function. Anything else is the graph, "".
	 */
	constructor(profile, name) {
		const subject = /^\d+$/.test(name) ? Number(name) : -1;
		const nodes = subject < 0 ? [] : profile.nodesWhere((node) => profile.frame[node] === subject);
		this.name = nodes.length > 0 || name === BOTTOM_UP ? name : '';
		/** The second, if any, grows from the same root the other way. */
		this.trees = nodes.length > 0 ? [new Callees(profile, nodes), new Callers(profile, nodes)]
			: [name === BOTTOM_UP ? new BottomUp(profile) : new Tree(profile)];
		this.root = this.trees[0].root;
	}

	/**
	 * What a search finds in this view: its weight, the weight that it is a share of, and how many functions it has.
	 * @param {import('./search.js').Search} search
	 */
	weighMatches({ profile, nodes: found }) {
		const { nodes } = this.root;
		const outermost = profile.outermost(found);
		const stacks = profile.within(nodes, outermost).concat(profile.within(outermost, nodes));
		return {
			total: profile.weigh(stacks.sort((a, b) => a - b)).total,
			whole: profile.weigh(nodes).total,
			functions: new Set(profile.within(found, nodes, true).map((node) => profile.frame[node])).size,
		};
	}

	/**
	 * What stands for a span in the address: "12", or "12-40" for siblings.
	 * @param {Span | undefined} span
	 */
	idOf(span) {
		const ends = span?.filter((_, i) => i === 0 || i === span.length - 1) ?? [];
		return ends.map((call) => call.tree.idOf(call)).join('-');
	}

	/**
	 * @param {string} id
	 * @returns {Span | undefined}
	 */
	find(id) {
		const ends = id.split('-', 2).map((end) => this.trees.map((tree) => tree.find(end)).find(Boolean));
		const siblings = ends[0]?.parent?.children ?? [this.root];
		const [from, to = from] = ends.map((call) => (call ? siblings.indexOf(call) : -1));
		return from >= 0 && from <= to ? siblings.slice(from, to + 1) : undefined;
	}
}
