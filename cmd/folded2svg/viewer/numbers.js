// Numbers as common/report/numbers.c writes them. A count is a bigint, in billionths, so it is exact.

/** @typedef {{name: string, size: bigint}} Scale */

const ONE = 1000000000n;
/** @type {Scale[]} */
const TIMES = ['ns', 'us', 'ms', 's'].map((name, i) => ({ name, size: 1000n ** BigInt(i) }));
/** @type {Scale[]} */
const SIZES = ['B', 'KiB', 'MiB', 'GiB', 'TiB'].map((name, i) => ({ name, size: 1024n ** BigInt(i) }));

/** @param {string} text */
export function parseCount(text) {
	const [whole, fraction = ''] = text.split('.');
	return BigInt(whole + fraction.padEnd(9, '0'));
}

/**
 * @param {bigint} numerator
 * @param {bigint} denominator
 */
export function rounded(numerator, denominator) {
	return (2n * numerator + denominator) / (2n * denominator);
}

/** @param {bigint} count */
export function approximate(count) {
	return Number(count) / Number(ONE);
}

/** @param {bigint} mean */
function roundMean(mean) {
	const fine = rounded(mean, ONE / 10000n) * (ONE / 10000n);
	const step = fine >= 100n * ONE ? ONE : fine >= ONE ? ONE / 100n : 1n;
	return mean < ONE / 100n ? mean : rounded(fine, step) * step;
}

/**
 * @param {bigint} n A whole number of tenths, hundredths or the like.
 * @param {number} places
 */
function fixed(n, places) {
	const digits = String(n).padStart(places + 1, '0');
	return `${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

/**
 * @param {bigint} count
 * @param {string} unit
 */
export function formatWeight(count, unit) {
	const scales = unit === 'bytes' ? SIZES : TIMES;
	const own = unit === 'bytes' ? 0 : TIMES.findIndex((scale) => scale.name === unit);
	if (own < 0) {
		return fixed(roundMean(count), 9).replace(/\.?0*$/, '');
	}
	const amount = count * scales[own].size;
	let i = count === 0n ? own : 0;
	while (i + 1 < scales.length &&
		rounded(amount * 10n, scales[i].size * ONE) * scales[i].size >= scales[i + 1].size * 10n) {
		i++;
	}
	const { name, size } = scales[i];
	const hundredths = rounded(amount * 100n, size * ONE);
	if (i === own && count % ONE === 0n) {
		return `${count / ONE} ${name}`;
	}
	if (hundredths < 1000n && hundredths % 10n !== 0n) {
		return `${fixed(hundredths, 2)} ${name}`;
	}
	return `${fixed(rounded(amount * 10n, size * ONE), 1)} ${name}`;
}

/**
 * @param {bigint} part
 * @param {bigint} whole
 */
export function formatShare(part, whole) {
	return `${fixed(whole > 0n ? rounded(part * 1000n, whole) : 0n, 1)}%`;
}

/** @param {bigint[]} counts Before and after. */
export function formatRelativeChange([before, after]) {
	if (after > 11n * before) {
		return before === 0n ? 'new' : '>+1000%';
	}
	const sign = after < before ? '-' : after > before ? '+' : '';
	return sign + formatShare(after < before ? before - after : after - before, before);
}

/**
 * @param {bigint[]} counts Before and after.
 * @param {string} unit
 */
export function formatChange(counts, unit) {
	const isBare = unit !== 'bytes' && !TIMES.some(({ name }) => name === unit);
	const [before, after] = isBare ? counts.map(roundMean) : counts;
	const change = after < before ? `-${formatWeight(before - after, unit)}` : `+${formatWeight(after - before, unit)}`;
	return before === after ? 'no change' : `${change} (${formatRelativeChange(counts)})`;
}
