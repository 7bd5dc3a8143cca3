// Finds frames: by their text if any has it, and else by a pattern.
import { frameText } from './profile.js';
import { Callers } from './trees.js';

/** @typedef {import('./profile.js').Profile} Profile */
/** @typedef {import('./profile.js').Frame} Frame */

const OWNER_PREFIX = 'owner:';
const PATTERN_PREFIX = 're:';
const PATTERN_SECONDS_MAX = 5;

export class Search {
	/**
	 * @param {Profile} profile
	 * @param {(node: number) => boolean} test
	 * @param {string} note How the query was taken, if not as text.
	 */
	constructor(profile, test, note = '') {
		const nodes = profile.nodesWhere(test);
		this.profile = profile;
		this.note = note;
		this.nodes = nodes;
		/** By node, how many earlier ones match. */
		this.earlier = new Int32Array(profile.end.length + 1);
		nodes.forEach((node, i) => this.earlier.fill(i + 1, node + 1, (nodes[i + 1] ?? Infinity) + 1));
	}

	/** @param {import('./trees.js').Call} call */
	matches({ sites }) {
		return sites.some((node) => this.earlier[node + 1] > this.earlier[node]);
	}

	/**
	 * Whether one of these siblings matches, or anything that they call.
	 * @param {import('./layout.js').Span} span
	 */
	isIn(span) {
		const { earlier, profile: { end } } = this;
		return span.some((call) => (call.tree instanceof Callers ? this.matches(call)
			: call.nodes.some((node) => earlier[end[node]] > earlier[node])));
	}
}

/**
 * The ways in which a frame is written, here and by the other tools.
 * @param {Frame} frame
 */
function spellings(frame) {
	return [frameText(frame), frameText({ ...frame, name: frame.label }), frame.name, frame.label,
		...frame.former === '' ? [] : [frame.former]];
}

/**
 * Case matters only if the text has a capital. An ellipsis, as in a label that was cut, stands for anything.
 * @param {string} text
 * @returns {(frame: Frame) => boolean}
 */
function having(text) {
	const parts = text.split('…');
	const keepsCase = /\p{Lu}/u.test(text);
	return (frame) => spellings(frame).some((whole) => {
		const subject = keepsCase ? whole : whole.toLowerCase();
		let from = 0;
		return parts.every((part) => {
			const at = subject.indexOf(part, from);
			from = at + part.length;
			return at >= 0;
		});
	});
}

/**
 * Takes the text as a line of foldagg, or a label with its change: a name among figures.
 * @param {string} line
 * @returns {(frame: Frame) => boolean}
 */
function namedIn(line) {
	const words = line.split(/(\s+)/);
	const keys = [0, 2, 4].filter((n) => /^[-+\d.%\s]*$/.test(words.slice(words.length - n).join('')))
		.map((n) => words.slice(0, words.length - n).join(''))
		.flatMap((key) => [key, ...key.split(/;|\t| {2,}/).slice(-1)]);
	const cut = keys.filter((key) => key.includes('…')).map(having);
	return (frame) => spellings(frame).some((text) => keys.includes(text)) || cut.some((test) => test(frame));
}

/**
 * The whole of a worker's script.
 * @param {MessageEvent<{pattern: RegExp, texts: string[][]}>} event
 */
function matchAll({ data: { pattern, texts } }) {
	postMessage(texts.map((forms) => forms.some((text) => pattern.test(text))));
}

/**
 * A pattern can take for ever, so it runs in a worker, which is given up after a while.
 * @param {Frame[]} frames
 * @param {string} source
 * @param {AbortSignal} signal
 * @returns {Promise<boolean[] | string>} Which frames match, or why that is not known.
 */
async function matchPattern(frames, source, signal) {
	let pattern;
	try {
		pattern = new RegExp(source, /\p{Lu}/u.test(source.replace(/\\./g, '')) ? '' : 'i');
	} catch {
		return 'Not a valid pattern';
	}
	const script = URL.createObjectURL(new Blob([`onmessage = ${matchAll}`], { type: 'text/javascript' }));
	const worker = new Worker(script);
	worker.postMessage({ pattern, texts: frames.map(spellings) });
	const result = await new Promise((resolve) => {
		worker.onmessage = ({ data }) => resolve(data);
		worker.onerror = (event) => {
			event.preventDefault();
			resolve('The browser gave up on the pattern');
		};
		signal.onabort = () => resolve('');
		setTimeout(resolve, PATTERN_SECONDS_MAX * 1000, 'The pattern took too long');
	});
	worker.terminate();
	URL.revokeObjectURL(script);
	return result;
}

/**
 * @param {Profile} profile
 * @param {string} query
 * @param {AbortSignal} signal Says that the answer is no longer wanted.
 */
export async function runSearch(profile, query, signal) {
	const { frames, frame } = profile;
	const text = query.trim();
	if (text.startsWith(OWNER_PREFIX) && !text.startsWith(`${OWNER_PREFIX}:`)) {
		return new Search(profile, (node) => OWNER_PREFIX + profile.look(node).owner === text);
	}
	const isPattern = text.startsWith(PATTERN_PREFIX) && !text.startsWith(`${PATTERN_PREFIX}:`);
	for (const reading of isPattern ? [] : [having, namedIn]) {
		const test = reading(text);
		const found = frames.slice(0, -1).map(test);
		if (found.includes(true)) {
			return new Search(profile, (node) => found[frame[node]]);
		}
	}
	// A word in brackets is a name, such as [unknown]. As a pattern it would match nearly everything.
	if (!isPattern && (!/[$(*+.?[\\^{|]/.test(text) || /^\[[^\]]*\]$/.test(text))) {
		return new Search(profile, () => false);
	}
	const found = await matchPattern(frames, isPattern ? text.slice(PATTERN_PREFIX.length) : text, signal);
	return typeof found === 'string' ? new Search(profile, () => false, found)
		: new Search(profile, (node) => found[frame[node]], 'As a pattern');
}
