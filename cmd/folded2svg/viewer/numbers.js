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
function rounded(numerator, denominator) {
	return (2n * numerator + denominator) / (2n * denominator);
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
	const exact = fixed(count, 9).replace(/\.?0*$/, '');
	const scales = unit === 'bytes' ? SIZES : TIMES;
	const own = unit === 'bytes' ? 0 : TIMES.findIndex((scale) => scale.name === unit);
	if (own < 0) {
		return exact;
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
		return `${exact} ${name}`;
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
export function distance([before, after]) {
	return after > before ? after - before : before - after;
}

/**
 * @param {bigint[]} counts Before and after.
 * @param {string} unit
 */
export function formatChange(counts, unit) {
	const [before, after] = counts;
	if (before === after) {
		return 'no change';
	}
	const sign = after > before ? '+' : '-';
	const relative = before === 0n ? 'new' : sign + formatShare(distance(counts), before);
	return `${sign}${formatWeight(distance(counts), unit)} (${relative})`;
}
