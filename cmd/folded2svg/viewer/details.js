// Says in words and figures what a box stands for.
import { addSwatch, htmlElement } from './elements.js';
import { formatChange, formatRelativeChange, formatShare, formatWeight } from './numbers.js';
import { frameText } from './profile.js';
import { Merged } from './trees.js';

/** @typedef {import('./profile.js').Profile} Profile */
/** @typedef {import('./layout.js').Span} Span */

const HOTTEST_MAX = 100;

/**
 * @param {Profile} profile
 * @param {bigint[]} counts
 * @param {bigint[]} whole What they are a share of.
 */
function figures(profile, counts, whole = profile.whole) {
	const { diff, unit } = profile;
	const [first, second] = counts.map((count) => formatWeight(count, unit));
	return diff ? `${first} → ${second}, ${formatChange(counts, unit)}`
		: `${first} (${formatShare(counts[0], whole[0])})`;
}

/** @param {Span} span */
export function weighSpan(span) {
	const [{ tree, nodes }] = span;
	return tree.weigh(span.length === 1 ? nodes : span.flatMap((call) => call.nodes).sort((a, b) => a - b));
}

/** @param {import('./profile.js').Frame} frame */
function namesOf(frame) {
	return frame.former === '' ? [frameText(frame)] : [frameText(frame), `was ${frame.former}`];
}

/**
 * One line, for a tooltip.
 * @param {Profile} profile
 * @param {Span} span
 */
export function describe(profile, span) {
	const frame = profile.frames[span[0].frame];
	return span.length > 1 ? `${span.length} narrow frames`
		: [...namesOf(frame), figures(profile, weighSpan(span).total)].join(' · ');
}

/**
 * @param {import('./view.js').View} view
 * @param {import('./search.js').Search} search
 */
export function describeMatches(view, search) {
	const { total, whole, functions } = view.weighMatches(search);
	if (functions === 0) {
		return search.nodes.length > 0 ? 'No match in this view' : 'No match';
	}
	return [`Matched ${figures(search.profile, total, whole)}`, view.trees.length > 1 && 'of this view',
		functions > 1 && `in ${functions} functions`].filter(Boolean).join(' ');
}

/**
 * Every span has as many terms, so that the foot keeps its height, and the graph its place.
 * @param {Profile} profile
 * @param {Span} span
 */
function listFigures(profile, span) {
	const [{ frame, tree }] = span;
	const [ofTotal, ofSelf] = tree.termsOf(span[0]);
	const { total, self } = weighSpan(span);
	const isFunction = span.length === 1 && frame !== profile.frame[0];
	const all = isFunction && profile.weigh(profile.nodesWhere((node) => profile.frame[node] === frame));
	const shares = total.map((count, i) => formatShare(count, profile.whole[i])).join(' → ');
	return [
		[ofTotal, figures(profile, total)],
		...profile.diff ? [['Share', shares]] : [],
		[ofSelf, all && ofSelf ? figures(profile, self) : ''],
		['Total in all stacks', all ? figures(profile, all.total) : ''],
		['Self in all stacks', all ? figures(profile, all.self) : ''],
	];
}

/**
 * What the first line of the foot leaves unsaid.
 * @param {Profile} profile
 * @param {import('./trees.js').Call} call
 */
function listNotes({ frames, moves }, { frame, nodes, tree }) {
	const { name, label, former } = frames[frame];
	return [
		!label.startsWith(name) && !label.endsWith(name) && name,
		former !== '' && `was ${former}`,
		!(tree instanceof Merged) && moves.has(nodes[0]) && 'compared with its old call path',
	].filter(Boolean);
}

/**
 * @param {Element} parent
 * @param {Profile} profile
 * @param {Span} span
 */
export function showDetails(parent, profile, span) {
	const [call, second] = span;
	const frame = profile.frames[call.frame];
	const { name, label, location } = second ? { name: '', label: describe(profile, span), location: '' } : frame;
	const [colour, owner] = second ? ['run', ''] : [call.colour, profile.look(call.site).owner];
	const notes = second ? '' : listNotes(profile, call).join(' · ');
	const isShortened = !label.startsWith(name);
	parent.replaceChildren();
	const subject = htmlElement(parent, 'p', {});
	addSwatch(subject, colour);
	// What is too long for these loses its start, and keeps the name of the function or the file.
	htmlElement(htmlElement(subject, 'b', { id: 'name', title: name }), 'bdi', {}, isShortened ? label : name || label);
	htmlElement(htmlElement(subject, 'span', { id: 'location', title: location }), 'bdi', {}, location);
	htmlElement(subject, 'span', { id: 'owner' }, owner);
	htmlElement(parent, 'div', { id: 'notes', title: notes }, notes);
	htmlElement(parent, 'div', { id: 'whole' }, second ? label : namesOf(frame).join('\n'));
	const list = htmlElement(parent, 'dl', {});
	for (const [term, value] of listFigures(profile, span)) {
		const pair = htmlElement(list, 'div', { class: value === '' ? 'blank' : '' });
		htmlElement(pair, 'dt', {}, term);
		htmlElement(pair, 'dd', {}, value);
	}
}

/**
 * Lists the first row of the bottom-up view, whose boxes are mostly too narrow for a name. Each is a link to its zoom.
 * @param {Element} parent
 * @param {Profile} profile
 * @param {import('./view.js').View} view
 */
export function showHottest(parent, profile, view) {
	htmlElement(parent, 'h2', {}, 'Most self weight');
	for (const call of view.root.children.slice(0, HOTTEST_MAX)) {
		const { total } = weighSpan([call]);
		const id = view.idOf([call]);
		const link = htmlElement(parent, 'a', {
			href: `#callers=${view.name}&zoom=${id}&select=${id}`, title: describe(profile, [call]),
		});
		const percentage = profile.diff ? formatRelativeChange(total) : formatShare(total[0], profile.whole[0]);
		htmlElement(link, 'span', {}, formatWeight(total[total.length - 1], profile.unit));
		htmlElement(link, 'span', {}, percentage);
		addSwatch(link, call.colour);
		htmlElement(htmlElement(link, 'b', {}), 'bdi', {}, profile.frames[call.frame].label);
	}
}
