#include "common/report/call_path.h"

#include <inttypes.h>

#include "common/base/compare.h"
#include "common/folded/frame.h"
#include "common/folded/path.h"
#include "common/report/escape.h"

enum { NAME_BYTES_MAX = 60 };

/* A stack that ends in the label, and the caller that the search has climbed to. */
struct climber {
	const struct tree_end *end;
	uint32_t node, label;
};

static int
by_label(const void *a, const void *b)
{
	return ORDER(((const struct climber *)a)->label, ((const struct climber *)b)->label);
}

static long double
worth(const struct climber *climbers, size_t n, const long double *factors)
{
	struct count sums[COLUMNS] = { { 0 } };

	for (size_t i = 0; i < n; i++)
		counts_add(sums, climbers[i].end->self);
	return count_real(sums[BEFORE]) * factors[BEFORE] +
	    count_real(sums[AFTER]) * factors[AFTER];
}

/* Moves every climber up one, and keeps those under the caller that is worth most. */
static size_t
climb(const struct call_tree *tree, const struct intern *names, struct climber *all, size_t n,
    const long double *factors)
{
	size_t best = 0, best_len = 0;
	long double most = 0;

	for (size_t i = 0; i < n; i++) {
		all[i].node = tree_parent(tree, all[i].node);
		all[i].label = all[i].node != NONE ? tree_label(tree, all[i].node) : NONE;
	}
	mem_sort(all, n, sizeof(*all), by_label);
	for (size_t first = 0, end = 0; first < n; first = end) {
		while (end < n && all[end].label == all[first].label)
			end++;
		const long double value = worth(all + first, end - first, factors);

		if (best_len == 0 || value > most ||
		    (value == most && all[first].label != NONE &&
			text_compare(intern_text(names, all[first].label),
			    intern_text(names, all[best].label)) < 0)) {
			best = first;
			best_len = end - first;
			most = value;
		}
	}
	memmove(all, all + best, best_len * sizeof(*all));
	return best_len;
}

struct call_path
call_path_find(const struct call_tree *tree, const struct intern *names, uint32_t label,
    const long double *factors)
{
	struct call_path trail = { { label }, 1, true };
	VEC(struct climber) all = { 0 };

	for (size_t i = 0; i < tree->ends.len; i++)
		if (tree_label(tree, tree->ends.at[i].node) == label)
			VEC_PUSH(all,
			    (struct climber){ &tree->ends.at[i], tree->ends.at[i].node, label });
	const long double whole = worth(all.at, all.len, factors);

	while (all.len > 0) {
		all.len = climb(tree, names, all.at, all.len, factors);
		trail.rooted = all.at[0].label == NONE;
		/* The first caller is always named; those above it only while they carry half. */
		if (trail.rooted || trail.len == CALL_PATH_FRAMES ||
		    (trail.len > 1 && worth(all.at, all.len, factors) < whole / 2))
			break;
		trail.labels[trail.len++] = all.at[0].label;
	}
	free(all.at);
	return trail;
}

struct call_path
call_path_of_node(const struct call_tree *tree, uint32_t node)
{
	struct call_path trail = { .len = 0 };

	for (; node != NONE && trail.len < CALL_PATH_FRAMES; node = tree_parent(tree, node))
		trail.labels[trail.len++] = tree_label(tree, node);
	trail.rooted = node == NONE;
	return trail;
}

void
call_path_short_name(struct buf *out, struct text key, bool always_locate)
{
	const struct frame f = frame_parse(key);

	buf_add(out, f.name);
	if (!frame_has_location(&f) || !(always_locate || TEXT_IS(f.name, FRAME_ANONYMOUS)))
		return;
	buf_add_byte(out, ' ');
	buf_add(out, text_starts(f.path, TEXT("node:")) ? f.path : path_base(f.path));
	if (f.line != NO_POSITION)
		buf_printf(out, ":%" PRId64, f.line);
}

void
call_path_format(
    struct buf *out, const struct call_path *trail, const struct intern *names, bool markdown)
{
	struct buf name = { 0 };

	if (!trail->rooted)
		buf_add_string(out, markdown ? ELLIPSIS " " ARROW " " : "... > ");
	for (size_t i = trail->len; i-- > 0;) {
		name.len = 0;
		call_path_short_name(&name, intern_text(names, trail->labels[i]), false);
		if (markdown)
			escape_code(out, buf_text(&name), NAME_BYTES_MAX, false);
		else
			escape_visible(out, buf_text(&name), NAME_BYTES_MAX);
		if (i > 0)
			buf_add_string(out, markdown ? " " ARROW " " : " > ");
	}
	free(name.at);
}
