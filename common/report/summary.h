/* What reports are made from: keys with their self and total weights, edges, and a call tree. */
#ifndef COMMON_REPORT_SUMMARY_H
#define COMMON_REPORT_SUMMARY_H

#include "common/report/grouping.h"
#include "common/report/weights.h"
#include "common/stack/call_tree.h"
#include "common/stack/splitter.h"

#define VIEWS_MAX 3

/* The profile as one grouping sees it. */
struct view {
	struct grouping grouping;
	struct ids key_of_frame;
	struct tally tally;
};

/* The last two include totals. Edges and the tree are of the first view. */
enum model_depth { MODEL_SELF, MODEL_TOTALS, MODEL_EDGES, MODEL_TREE };

/* Set what is wanted, up to the blank line, and zero the rest. */
struct model {
	enum model_depth depth;
	struct view views[VIEWS_MAX];
	size_t nviews;
	struct patterns leaves; /* If there are any, only stacks whose leaf matches count. */
	/* MODEL_EDGES has the edges to, or from, the keys that match. That end is NONE. */
	struct patterns callees, callers;

	struct count total[COLUMNS];
	struct pairs edges;       /* Caller and callee, never the same key. */
	struct tally edge_tally;  /* An edge's self weight is its callee's, when reached by it. */
	struct tally frame_tally; /* Self weights by frame, with MODEL_TREE. */
	struct call_tree tree;
	struct splitter splitter;

	struct intern leaf_frames;
	struct ids key_of_leaf;
	VEC(bool) key_matches;
	size_t shared; /* With the last line that counted. */
};

/* Takes a struct model, untyped so that this function suits reader_each. */
void model_add(void *model, const struct line *line);
/* Call it before reading any weight. */
void model_finish(struct model *m, size_t columns);
/* Finds, in a finished tree, the total weight of each edge to or from a marked key. */
void model_find_edges(struct model *m, const bool *marked);
void model_free(struct model *m);

static inline struct text
model_key(const struct model *m, uint32_t key)
{
	return intern_text(&m->views[0].grouping.keys, key);
}

#endif
