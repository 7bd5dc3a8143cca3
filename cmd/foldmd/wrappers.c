#include "cmd/foldmd/wrappers.h"

#include <math.h>

/* Whether two weights, or two changes, are within a tenth of each other. */
static bool
are_alike(const struct count *first, const struct count *second)
{
	const double a = count_real(first[AFTER]) - count_real(first[BEFORE]),
		     b = count_real(second[AFTER]) - count_real(second[BEFORE]);

	return fabs(a - b) * 10 <= MAX(fabs(a), fabs(b));
}

void
wrappers_drop(const struct sums *p, struct rows *rows)
{
	const struct weights *of_key = p->tallies[VIEW_FUNCTIONS].at;
	bool *is_wrapper = mem_zeroed(intern_count(&p->grouping.keys), sizeof(*is_wrapper));
	size_t n = 0;

	for (size_t i = 0; i < p->calls.len; i++) {
		const uint32_t caller = p->calls.at[i].first, callee = p->calls.at[i].second;
		const struct count *carried = p->call_tally.at[i].total;
		const bool leaves_app = p->functions[caller].is_app && !p->functions[callee].is_app;

		/* Functions that call each other would each give way to the other. */
		if (are_alike(carried, of_key[caller].total) &&
		    are_alike(carried, of_key[callee].total) &&
		    pairs_find(&p->calls, callee, caller) == NONE)
			is_wrapper[leaves_app ? callee : caller] = true;
	}
	for (size_t i = 0; i < rows->len; i++) {
		const struct row *row = &rows->at[i];

		if (!is_wrapper[row->id] && !are_alike(row->weights->self, row->weights->total))
			rows->at[n++] = *row;
	}
	rows->len = n;
	free(is_wrapper);
}
