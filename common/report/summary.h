/* A profile as a whole call tree of keys. */
#ifndef COMMON_REPORT_SUMMARY_H
#define COMMON_REPORT_SUMMARY_H

#include "common/report/grouping.h"
#include "common/report/weights.h"
#include "common/stack/call_tree.h"
#include "common/stack/splitter.h"

struct view {
	struct grouping grouping;
	struct ids key_of_frame; /* Borrowed from the grouping, by model_finish. */
};

/* Set the grouping's level, and zero the rest. */
struct model {
	enum { MODEL_TREE } depth;
	struct view views[1];
	size_t nviews;
	struct count total[COLUMNS];
	struct call_tree tree;
	struct splitter splitter;
};

/* Takes a struct model, untyped so that this function suits reader_each. */
void model_add(void *model, const struct line *line);
/* Call it before reading any weight. */
void model_finish(struct model *m, size_t columns);
void model_free(struct model *m);

static inline struct text
model_key(const struct model *m, uint32_t key)
{
	return intern_text(&m->views[0].grouping.keys, key);
}

#endif
