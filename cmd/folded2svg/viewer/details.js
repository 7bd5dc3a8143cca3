// Says in words and figures what a box stands for.
import { addSwatch, htmlElement } from './elements.js';
import { formatChange, formatShare, formatWeight } from './numbers.js';
import { frameText } from './profile.js';

/** @typedef {import('./profile.js').Profile} Profile */
/** @typedef {import('./layout.js').Span} Span */

/**
 * @param {Profile} profile
 * @param {bigint[]} counts
 */
export function figures({ diff, unit, whole }, counts) {
	const [first, second] = counts.map((count) => formatWeight(count, unit));
	return diff ? `${first} → ${second}, ${formatChange(counts, unit)}`
		: `${first} (${formatShare(counts[0], whole[0])})`;
}

/** @param {Span} span */
export function weighSpan(span) {
	const [{ tree, nodes }] = span;
	return tree.weigh(span.length === 1 ? nodes : span.flatMap((call) => call.nodes).sort((a, b) => a - b));
}

/**
 * One line, for a tooltip.
 * @param {Profile} profile
 * @param {Span} span
 */
export function describe(profile, span) {
	return span.length > 1 ? `${span.length} narrow frames`
		: `${frameText(profile.frames[span[0].frame])} · ${figures(profile, weighSpan(span).total)}`;
}

/**
 * Every span has the same terms, so that the foot keeps its height, and the graph its place.
 * @param {Profile} profile
 * @param {Span} span
 */
function listFigures(profile, span) {
	const [{ frame }] = span;
	const { total, self } = weighSpan(span);
	const isFunction = span.length === 1 && frame !== profile.frame[0];
	const all = isFunction && profile.weigh(profile.nodesWhere((node) => profile.frame[node] === frame));
	const shares = total.map((count, i) => formatShare(count, profile.whole[i])).join(' → ');
	return [
		['Total', figures(profile, total)],
		...profile.diff ? [['Share', shares]] : [],
		['Self', all ? figures(profile, self) : ''],
		['Total in all stacks', all ? figures(profile, all.total) : ''],
		['Self in all stacks', all ? figures(profile, all.self) : ''],
	];
}

/**
 * @param {Element} parent
 * @param {Profile} profile
 * @param {Span} span
 */
export function showDetails(parent, profile, span) {
	const { name, label, location } = span.length === 1 ? profile.frames[span[0].frame]
		: { name: '', label: describe(profile, span), location: '' };
	const { colour, owner } = span.length === 1 ? profile.look(span[0].site) : { colour: 'run', owner: '' };
	const isShortened = !label.startsWith(name);
	parent.replaceChildren();
	const subject = htmlElement(parent, 'p', {});
	addSwatch(subject, colour);
	// What is too long for these loses its start, and keeps the name of the function or the file.
	htmlElement(htmlElement(subject, 'b', { id: 'name' }), 'bdi', {}, isShortened ? label : name || label);
	htmlElement(htmlElement(subject, 'span', { id: 'location', title: location }), 'bdi', {}, location);
	htmlElement(subject, 'span', { id: 'owner' }, owner);
	htmlElement(parent, 'div', { id: 'full', title: name }, isShortened ? name : '');
	const list = htmlElement(parent, 'dl', {});
	for (const [term, value] of listFigures(profile, span)) {
		const pair = htmlElement(list, 'div', { class: value === '' ? 'blank' : '' });
		htmlElement(pair, 'dt', {}, term);
		htmlElement(pair, 'dd', {}, value);
	}
}
