// Keeps the zoom and the search in the address: "#zoom=12&search=parse".
import { isSameSpan, spanOf } from './layout.js';
import { MAIN, VANISHED } from './profile.js';

/** @typedef {import('./layout.js').Span} Span */

export const WHOLE = spanOf(MAIN, 0);

/**
 * A zoom that this profile does not have is none.
 * @param {import('./profile.js').Profile} profile
 * @returns {{zoom: Span, query: string}}
 */
export function readAddress(profile) {
	const parameters = new URLSearchParams(location.hash.slice(1));
	const [, mark, from, to = from] = /^(v?)(\d+)(?:-(\d+))?$/.exec(parameters.get('zoom') ?? '') ?? [];
	const [graph, first, last] = [mark ? VANISHED : MAIN, Number(from), Number(to)];
	const exists = graph < profile.drawn.length && first <= last && last < profile.end.length &&
		profile.depth[first] === profile.depth[last] && profile.parent[first] === profile.parent[last] &&
		profile.weight(graph, first, last) > 0n;
	return { zoom: exists ? { graph, first, last } : WHOLE, query: parameters.get('search') ?? '' };
}

/**
 * @param {Span} zoom
 * @param {string} query
 */
export function formatAddress(zoom, query) {
	const parameters = new URLSearchParams();
	const { graph, first, last } = zoom;
	if (!isSameSpan(zoom, WHOLE)) {
		parameters.set('zoom', `${graph === VANISHED ? 'v' : ''}${first}${last > first ? `-${last}` : ''}`);
	}
	if (query !== '') {
		parameters.set('search', query);
	}
	return `#${parameters}`;
}
