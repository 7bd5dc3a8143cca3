#include "common/compare/mismatch.h"

#include "common/compare/pace.h"
#include "common/frame/frame.h"
#include "common/io/input.h"

/* Sides that differ by this factor throughout are likelier a sum and a run than two builds. */
#define PACE_SUSPICIOUS 1.8

/* A function that only one side has does not count against a caller in its file that both have. */
static void
warn_of_little_in_common(
    const struct comparison *c, const struct lineage *lineage, enum level level)
{
	const struct call_tree *tree = &c->tree;
	struct intern keys = { 0 }, files = { 0 };
	uint32_t *key_of = array_ids(lineage->labels), *file_of = array_ids(lineage->labels);
	uint8_t *presence = mem_zeroed(lineage->labels, 1);
	struct count paired[COLUMNS] = { { 0 } };
	struct buf key = { 0 };

	for (uint32_t i = 0; i < lineage->labels; i++, key.len = 0) {
		frame_key(&key, intern_text(&c->names, i), level);
		key_of[i] = intern_add(&keys, buf_text(&key));
		file_of[i] = intern_add(&files, frame_parse(intern_text(&c->names, i)).path);
		presence[key_of[i]] |= lineage->presence[i];
	}
	for (size_t i = 0; i < tree->ends.len; i++) {
		const uint32_t node = tree->ends.at[i].node, parent = tree_parent(tree, node);
		const uint32_t leaf = tree_label(tree, node);
		const uint32_t caller = parent != NONE ? tree_label(tree, parent) : leaf;

		if (presence[key_of[leaf]] == ON_BOTH ||
		    (lineage->presence[caller] == ON_BOTH && file_of[caller] == file_of[leaf]))
			counts_add(paired, tree->ends.at[i].self);
	}
	const double share = MIN(count_real(paired[BEFORE]) / count_real(c->sums[BEFORE]),
	    count_real(paired[AFTER]) / count_real(c->sums[AFTER]));

	if (share < 0.5)
		diag_warn("only %d%% of one side's weight is in functions that the other has too%s",
		    (int)(100 * share),
		    level < LEVEL_NAME ? "; if they are one program, try -g name" : "");
	intern_free(&keys);
	intern_free(&files);
	free(key_of);
	free(file_of);
	free(presence);
	free(key.at);
}

static void
warn_of_a_sum(const struct comparison *c, const char *const *files)
{
	const double drift = pace_drift(c);
	const size_t heavier = drift > 1 ? AFTER : BEFORE;

	if (c->n[heavier] == 1 && MAX(drift, 1 / drift) >= PACE_SUSPICIOUS)
		diag_warn(
		    "%s: most of it weighs about %.1f times as much as the other side; if it is a sum of runs, make it with foldsort --mean",
		    input_name(files[heavier]), MAX(drift, 1 / drift));
}

void
mismatch_warn(const struct comparison *c, const struct lineage *lineage, enum level level,
    const char *const *files)
{
	if (count_is_zero(c->sums[BEFORE]) || count_is_zero(c->sums[AFTER]))
		return;
	warn_of_little_in_common(c, lineage, level);
	warn_of_a_sum(c, files);
}
