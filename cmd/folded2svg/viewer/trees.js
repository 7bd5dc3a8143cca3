// The trees that can be drawn: the profile's own, and those that merge its nodes by function.
// A tree grows only as far as it is looked at, since a merged one can be far larger than the profile.
import { isSaving, judgeCall } from './colours.js';
import { approximate } from './numbers.js';

/** @typedef {import('./profile.js').Profile} Profile */

/** What a box stands for. */
export class Call {
	/**
	 * @param {Tree} tree
	 * @param {Call | undefined} parent
	 * @param {number[]} nodes Those whose stacks it weighs, in order.
	 * @param {number[]} sites For each of them, the node that this frame is.
	 */
	constructor(tree, parent, nodes, sites = nodes) {
		this.tree = tree;
		this.parent = parent;
		/** @type {number} */
		this.depth = parent ? parent.depth + 1 : 0;
		this.nodes = nodes;
		this.sites = sites;
		/** @type {number} */
		this.frame = tree.profile.frame[sites[0]];
		const { colour, width, isOneSided = false } = tree.measure(this);
		/** @type {string} */
		this.colour = colour;
		/** @type {number} */
		this.width = width;
		/** @type {boolean} */
		this.isOneSided = isOneSided;
		/** @type {Call[] | undefined} */
		this.known = undefined;
	}

	/** @returns {Call[]} */
	get children() {
		return this.known ??= this.tree.expand(this).filter((call) => call.width > 0);
	}

	/**
	 * The node that gives it its owner: that with the most weight.
	 * @returns {number}
	 */
	get site() {
		const { nodes, sites, tree: { profile } } = this;
		return sites[nodes.reduce((best, node, i) => (profile.width(node) > profile.width(nodes[best]) ? i : best), 0)];
	}
}

/** The profile as it is. */
export class Tree {
	/**
	 * @param {Profile} profile
	 * @param {number[]} nodes The root's.
	 */
	constructor(profile, nodes = [0]) {
		this.profile = profile;
		this.root = new Call(this, undefined, nodes);
	}

	/**
	 * @param {Call} call
	 * @returns {{colour: string, width: number, isOneSided?: boolean}}
	 */
	measure({ nodes: [node] }) {
		return { colour: this.profile.look(node).colour, width: this.profile.width(node) };
	}

	/** @param {number[]} nodes */
	weigh(nodes) {
		return this.profile.weigh(nodes, true);
	}

	/**
	 * What the foot calls the total and the self weight of a call. One with no term says nothing of its function.
	 * @param {Call} call
	 */
	termsOf(call) {
		return ['Total', call.parent ? 'Self' : ''];
	}

	/** @param {Call} call */
	expand(call) {
		return this.profile.children(call.nodes[0]).map((node) => new Call(this, call, [node]));
	}

	/**
	 * What stands for a call in the address.
	 * @param {Call} call
	 */
	idOf(call) {
		return String(call.parent ? call.nodes[0] : 0);
	}

	/** @param {string} id */
	find(id) {
		const { frame, parent } = this.profile;
		if (!/^\d+$/.test(id) || Number(id) >= frame.length) {
			return undefined;
		}
		const line = new Set();
		for (let node = Number(id); node > 0 && (line.size === 0 || frame[node] !== this.root.frame);) {
			line.add(node);
			node = parent[node];
		}
		return this.descend(line, id);
	}

	/**
	 * Follows the calls that have one of the nodes, as far as the one with that id.
	 * @param {Set<number>} nodes
	 * @param {string} id
	 */
	descend(nodes, id) {
		/** @type {Call | undefined} */
		let call = this.root;
		while (call && this.idOf(call) !== id) {
			call = call.children.find((child) => child.nodes.some((node) => nodes.has(node)));
		}
		return call;
	}
}

/**
 * Returns the places in a list of nodes, by function.
 * @param {Profile} profile
 * @param {number[]} nodes
 */
function groupByFrame({ frame }, nodes) {
	/** @type {Map<number, number[]>} */
	const groups = new Map();
	nodes.forEach((node, i) => groups.get(frame[node])?.push(i) ?? groups.set(frame[node], [i]));
	return [...groups.values()];
}

/** @param {Call[]} calls */
function heaviestFirst(calls) {
	return calls.sort((a, b) => b.width - a.width || a.frame - b.frame);
}

/**
 * As in foldagg, a function is not its own caller. A branch ends where it reaches the root's
 * function again, since the root has all that follows.
 * @param {Call} call
 */
function isBackAtRoot({ parent, frame, tree }) {
	return parent !== undefined && frame === tree.root.frame;
}

/** A call here has many nodes, so in a comparison its colour and width come from its own figures. */
export class Merged extends Tree {
	/** @param {Call} call */
	measure(call) {
		const { profile } = this;
		/** @param {number} node */
		const colourOf = (node) => profile.look(node).colour;
		if (!profile.diff) {
			return { colour: colourOf(call.site), width: this.widthOf(call.nodes) };
		}
		const [before, after] = this.weigh(call.nodes).total.map(approximate);
		const colours = { ofSites: call.sites.map(colourOf), ofNodes: call.nodes.map(colourOf) };
		const colour = judgeCall(profile.criteria, [before, after], colours, call.parent?.isOneSided ?? false);
		const width = isSaving(colour) || (after === 0 && this.isListed(call)) ? before : after;
		return { colour, width, isOneSided: before === 0 || after === 0 };
	}

	/**
	 * Whether foldagg has a row for the call, which is then drawn even if it has ceased.
	 * @param {Call} call
	 */
	isListed({ depth }) {
		return depth <= 1;
	}

	/** @param {number[]} nodes */
	widthOf(nodes) {
		const { profile } = this;
		return nodes.length === 1 ? profile.width(nodes[0])
			: profile.outermost(nodes).reduce((sum, node) => sum + profile.width(node), 0);
	}

	/** @param {number[]} nodes */
	weigh(nodes) {
		return this.profile.weigh(nodes);
	}
}

/** What a function calls, from all of its nodes. */
export class Callees extends Merged {
	termsOf() {
		return ['Total', 'Self'];
	}

	/** @param {Call} call */
	expand(call) {
		const { profile } = this;
		const { frame } = profile;
		const callees = isBackAtRoot(call) ? []
			: call.nodes.flatMap((node) => profile.children(node)).filter((node) => frame[node] !== call.frame);
		return heaviestFirst(groupByFrame(profile, callees).map((places) => {
			const nodes = places.map((i) => callees[i]);
			for (const node of nodes) {
				nodes.push(...profile.children(node).filter((child) => frame[child] === frame[node]));
			}
			return new Call(this, call, nodes.sort((a, b) => a - b));
		}));
	}
}

/** What calls a function, at all of its nodes. */
export class Callers extends Merged {
	/** @param {Profile} profile */
	constructor(profile, nodes = [0]) {
		super(profile, nodes);
		const { frame, parent } = profile;
		/** By node, the nearest caller that is another function. */
		this.caller = new Int32Array(frame.length);
		for (let node = 1; node < frame.length; node++) {
			this.caller[node] = frame[parent[node]] === frame[node] ? this.caller[parent[node]] : parent[node];
		}
	}

	/** @param {Call} call */
	termsOf(call) {
		return [call.parent ? 'Through this caller' : 'Total', ''];
	}

	/** @param {Call} call */
	expand(call) {
		return isBackAtRoot(call) ? [] : this.merge(call, call.nodes, call.sites.map((site) => this.caller[site]));
	}

	/**
	 * @param {Call} parent
	 * @param {number[]} nodes
	 * @param {number[]} sites
	 */
	merge(parent, nodes, sites) {
		return heaviestFirst(groupByFrame(this.profile, sites).filter(([i]) => sites[i] > 0).map(
			(places) => new Call(this, parent, places.map((i) => nodes[i]), places.map((i) => sites[i]))));
	}

	/** @param {Call} call */
	idOf(call) {
		return `${call.nodes[0]}.${call.depth}`;
	}

	/** @param {string} id */
	find(id) {
		return /^\d+\.\d+$/.test(id) ? this.descend(new Set([parseInt(id)]), id) : undefined;
	}
}

/** Each function by its self weight, and then the callers that this came through. */
export class BottomUp extends Callers {
	/** @param {Call} call */
	termsOf(call) {
		return call.depth === 1 ? ['Self', ''] : super.termsOf(call);
	}

	/** @param {Call} call */
	isListed({ depth }) {
		return depth === 0;
	}

	/** @param {number[]} nodes */
	widthOf(nodes) {
		const { widths } = this.profile;
		return nodes[0] === 0 ? this.profile.width(0) : nodes.reduce((sum, n) => sum + widths[n + 1] - widths[n], 0);
	}

	/** @param {number[]} nodes */
	weigh(nodes) {
		const { self, total } = super.weigh(nodes);
		return { self, total: nodes[0] === 0 ? total : self };
	}

	/** @param {Call} call */
	expand(call) {
		if (call.parent) {
			return super.expand(call);
		}
		const { sums } = this.profile;
		const ends = this.profile.nodesWhere((node) => sums.some((column) => column[node + 1] !== column[node]));
		return this.merge(call, ends, ends);
	}
}
