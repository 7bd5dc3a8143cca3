// Says in words and figures what a box, or a search, stands for.
import { addSwatch, htmlElement } from './elements.js';
import { formatChange, formatShare, formatWeight } from './numbers.js';
import { frameText } from './profile.js';
import { weigh } from './search.js';

/** @typedef {import('./profile.js').Profile} Profile */
/** @typedef {import('./layout.js').Span} Span */

/**
 * @param {Profile} profile
 * @param {bigint[]} counts
 */
function figures({ diff, unit, whole }, counts) {
	const [first, second] = counts.map((count) => formatWeight(count, unit));
	return diff ? `${first} → ${second}, ${formatChange(counts, unit)}`
		: `${first} (${formatShare(counts[0], whole[0])})`;
}

/**
 * @param {Profile} profile
 * @param {Span} span
 */
function countFrames(profile, { graph, first, last }) {
	let count = 0;
	for (let node = first; node <= last; node = profile.end[node]) {
		count += profile.widths[graph][node] > 0 ? 1 : 0;
	}
	return `${count} narrow frames`;
}

/**
 * One line, for a tooltip.
 * @param {Profile} profile
 * @param {Span} span
 */
export function describe(profile, span) {
	const { graph, first, last } = span;
	const subject = first === last ? frameText(profile.frameAt(graph, first)) : countFrames(profile, span);
	if (first !== last || profile.isContext(graph, first)) {
		return `${subject} · ${formatWeight(profile.weight(graph, first, last), profile.unit)}`;
	}
	return `${subject} · ${figures(profile, profile.total(first))}`;
}

/**
 * @param {Profile} profile
 * @param {import('./search.js').Search} search
 */
export function describeSearch(profile, { isLiteral, outermost, place, total }) {
	const note = isLiteral ? 'Not a valid pattern, so taken as text. ' : '';
	const position = place < 0 ? '' : ` · ${place + 1} of ${outermost.length}`;
	return note + (outermost.length === 0 ? 'No match' : `Matched ${figures(profile, total)}${position}`);
}

/**
 * @param {Profile} profile
 * @param {Span} span
 * @returns {[string, string][]}
 */
function listFigures(profile, { graph, first, last }) {
	const { diff, unit, whole } = profile;
	const weight = profile.weight(graph, first, last);
	const isContext = profile.isContext(graph, first);
	if (first !== last || (isContext && first === 0)) {
		return [['Total', diff ? formatWeight(weight, unit) : figures(profile, [weight])]];
	}
	const total = profile.total(first);
	/** @type {[string, string][]} */
	const list = isContext ? [['Vanished from here', formatWeight(weight, unit)]] : [];
	list.push(['Total', figures(profile, total)]);
	if (first === 0) {
		return list;
	}
	list.push(['Self', figures(profile, profile.self(first))]);
	if (diff) {
		list.push(['Share', total.map((count, i) => formatShare(count, whole[i])).join(' → ')]);
	}
	const all = weigh(profile, (node) => profile.frame[node] === profile.frame[first]);
	list.push(['Total in all stacks', figures(profile, all.total)]);
	list.push(['Self in all stacks', figures(profile, all.self)]);
	return list;
}

/**
 * @param {Element} parent
 * @param {Profile} profile
 * @param {Span} span
 */
export function showDetails(parent, profile, span) {
	const { graph, first, last } = span;
	parent.replaceChildren();
	const subject = htmlElement(parent, 'p', {});
	if (first === last) {
		const { name, location } = profile.frameAt(graph, first);
		addSwatch(subject, profile.colour(graph, first));
		htmlElement(subject, 'b', { id: 'name' }, name);
		htmlElement(htmlElement(subject, 'span', { id: 'location' }), 'bdi', {}, location);
		htmlElement(subject, 'span', { id: 'owner' }, profile.owner[first].text);
	} else {
		htmlElement(subject, 'b', { id: 'name' }, countFrames(profile, span));
	}
	const list = htmlElement(parent, 'dl', {});
	for (const [term, value] of listFigures(profile, span)) {
		const pair = htmlElement(list, 'div', {});
		htmlElement(pair, 'dt', {}, term);
		htmlElement(pair, 'dd', {}, value);
	}
}
