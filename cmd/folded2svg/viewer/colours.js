// The colours of a comparison. verdicts.c gives them to the graph's frames; here a merged call gets its own.

const SAVINGS = ['shrank', 'shrank-too', 'gone'];
const SUSPECTS = ['suspect', 'suspect-too'];
const GROWTHS = ['grew', 'grew-too', 'new', ...SUSPECTS];

/**
 * A frame of such a colour keeps the width that it lost.
 * @param {string} colour
 */
export function isSaving(colour) {
	return SAVINGS.includes(colour);
}

/**
 * A call's change is real if it is not slight, and one of the frames that it merges changed the same
 * way: see changes_of_part. A large one needs no such frame if noise cannot explain it.
 * @param {{least: number, isExact: boolean}} criteria
 * @param {number[]} weights Before and after.
 * @param {{ofSites: string[], ofNodes: string[]}} colours Of its own frames, and of those whose stacks it weighs.
 * @param {boolean} isPassedOn It only continues a call that one side lacks.
 */
export function judgeCall({ least, isExact }, [before, after], { ofSites, ofNodes }, isPassedOn) {
	const size = Math.abs(after - before);
	const isOneSided = before === 0 || after === 0;
	const kinds = after < before ? SAVINGS : GROWTHS;
	const [strong, pale, oneSided] = kinds;
	// A caller may have changed for other reasons, so it vouches only for a large change.
	const alike = kinds.filter((colour) =>
		(size >= least / 4 && ofNodes.includes(colour)) || (size >= least && ofSites.includes(colour)));
	const isReal = alike.some((colour) => !SUSPECTS.includes(colour)) || (size >= least && (isExact || isOneSided));
	if (size === 0) {
		return 'same';
	}
	if (ofSites.includes('suspect') && alike.includes('suspect')) {
		return 'suspect';
	}
	if (isOneSided && (ofSites.includes(oneSided) || (isReal && !isPassedOn))) {
		return oneSided;
	}
	if (isReal) {
		return ofSites.includes(strong) ? strong : pale;
	}
	return alike.length > 0 ? 'suspect-too' : 'same';
}
