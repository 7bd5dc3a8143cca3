/* Tells the changes that are real from those that two recordings of one program would show. */
#ifndef FOLDMD_NOISE_H
#define FOLDMD_NOISE_H

#include "cmd/foldmd/profile.h"
#include "common/pair/comparison.h"

enum verdict { CHANGE_TOO_SMALL, CHANGE_NOISE, CHANGE_REAL };

struct noise {
	struct count least; /* A change under this is too small to matter. */
	size_t runs[COLUMNS];
	double sample[COLUMNS]; /* What one sample adds to a side's mean, or 0 if it has none. */
	bool sample_is_guess;
	double *pace; /* By run: how much weight it gave to the same work, where 1 is usual. */

	/* An enum verdict for each key's self weight, and for each function's total. */
	uint8_t *of_self[VIEWS], *of_total;
	enum verdict of_whole;
};

/* The profile is the one that the comparison delivered. If all is wanted, every change is real. */
struct noise noise_measure(
    const struct profile *p, const struct comparison *c, const struct header *h, bool want_all);
/* The new runs' pace against the base's: 1 for counts that are not sampled. */
double noise_drift(const struct noise *n);
/* Judges a part of a function's total, which cannot be followed from run to run. */
bool noise_part_is_real(const struct noise *n, uint32_t key, const struct count *counts);
void noise_free(struct noise *n);

static inline bool
noise_has_spread(const struct noise *n)
{
	return n->runs[BEFORE] + n->runs[AFTER] > COLUMNS;
}

static inline bool
noise_has_samples(const struct noise *n)
{
	return n->sample[BEFORE] > 0 || n->sample[AFTER] > 0;
}

#endif
