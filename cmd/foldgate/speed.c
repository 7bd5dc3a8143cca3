#include "cmd/foldgate/speed.h"

/* The main functions have this share each. A median of fewer than three follows any one of them. */
#define MAIN_SHARE 0.02
enum { MAIN_MIN = 3, FLAT_FUNCTIONS = 25 };

struct ranked {
	double mean;
	const double *weights;
	struct text key;
};

static int
by_falling_mean(const void *left, const void *right)
{
	const struct ranked *a = left, *b = right;

	return a->mean != b->mean ? ORDER(b->mean, a->mean) : strcmp(a->key.ptr, b->key.ptr);
}

static double
pooled_mean(const struct runs *r, size_t row)
{
	return (double)((count_real(r->sums[row][BEFORE]) + count_real(r->sums[row][AFTER])) /
	    r->paths.len);
}

/* Where one or two functions are most of the profile, nothing tells the machine from them. */
static size_t
count_main(const struct ranked *sorted, size_t n, double total)
{
	size_t leading = 0;
	double share = 0;

	for (; leading < n && sorted[leading].mean >= MAIN_SHARE * total; leading++)
		share += sorted[leading].mean / total;
	return leading >= MAIN_MIN ? leading : share < 0.5 ? MIN(n, FLAT_FUNCTIONS) : 0;
}

double *
speed_of_runs(const struct runs *r)
{
	const size_t runs = r->paths.len;
	double *speeds = mem_zeroed(runs, sizeof(*speeds));
	VEC(struct ranked) ranked = { 0 };

	for (uint32_t row = 0; row < r->functions; row++)
		if (pooled_mean(r, row) > 0)
			VEC_PUSH(ranked,
			    (struct ranked){ pooled_mean(r, row), r->weights + row * runs,
				intern_text(&r->pairing.spellings, row) });
	VEC_SORT(ranked, by_falling_mean);
	size_t leading = count_main(ranked.at, ranked.len, pooled_mean(r, r->functions));
	double *ratios = mem_zeroed(leading, sizeof(*ratios));

	for (size_t run = 0; run < runs && leading > 0; run++) {
		for (size_t i = 0; i < leading; i++)
			ratios[i] = ranked.at[i].weights[run] / ranked.at[i].mean;
		mem_sort(ratios, leading, sizeof(*ratios), by_double);
		speeds[run] = (ratios[(leading - 1) / 2] + ratios[leading / 2]) / 2;
		/* Most of them are missing from this run, so they are no yardstick. */
		if (ratios[(leading - 1) / 2] == 0)
			leading = 0;
	}
	for (size_t run = 0; run < runs && leading == 0; run++)
		speeds[run] = 1;
	free(ratios);
	free(ranked.at);
	return speeds;
}
