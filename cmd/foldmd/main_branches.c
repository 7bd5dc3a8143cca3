#include "cmd/foldmd/main_branches.h"

#include "cmd/foldmd/cells.h"
#include "common/base/arithmetic.h"

enum { PARTS_MAX = 3 };
/* The percentage of the total that makes a branch large. */
#define LARGE count_of(10)

static bool
is_large(const struct report *r, const struct branch *b)
{
	return !count_under_percent(b->importance, LARGE, r->sums->total[0]) &&
	    !report_is_marker(sums_key(r->sums, b->key));
}

/* Returns the outermost branch with two large children; or NONE, which stands for the tree. */
static uint32_t
find_fork(const struct report *r)
{
	uint32_t fork = NONE, previous = NONE;

	for (uint32_t i = 0; i < r->branches.len; i++) {
		const uint32_t parent = r->branches.at[i].parent;

		if (!is_large(r, &r->branches.at[i]))
			continue;
		/* A first large child comes right after its parent, so this is a later one. */
		if (parent != previous && parent == NONE)
			return NONE;
		if (parent != previous)
			fork = MIN(fork, parent);
		previous = i;
	}
	return fork;
}

void
main_branches_describe(struct buf *out, const struct report *r)
{
	const struct branch *all = r->branches.at;
	const uint32_t fork = find_fork(r);
	uint32_t parts[PARTS_MAX];
	size_t n = 0;

	for (uint32_t i = 0; i < r->branches.len && n < PARTS_MAX; i++)
		if (all[i].parent == fork && is_large(r, &all[i]))
			parts[n++] = i;
	if (n < 2)
		return;
	for (size_t i = 0; i < n; i++) {
		buf_add_string(out, i == 0 ? " It divides among " : i + 1 < n ? ", " : " and ");
		cells_mention(out, r, all[parts[i]].key);
		buf_add_string(out, " (");
		cells_share(out, r, all[parts[i]].importance);
		buf_add_string(out, i + 1 < n ? ")" : ").");
	}
}
