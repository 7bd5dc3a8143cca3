/* A profile as a whole call tree of keys. */
#ifndef FOLDED2SVG_SUMMARY_H
#define FOLDED2SVG_SUMMARY_H

#include "common/folded/header.h"
#include "common/profile/call_tree.h"
#include "common/profile/grouping.h"
#include "common/profile/splitter.h"
#include "common/profile/weights.h"

/* Set the grouping's level, and zero the rest. */
struct model {
	struct grouping grouping;
	struct count total[COLUMNS];
	struct call_tree tree;
	struct splitter splitter;
};

/* These take a struct model, untyped to suit their callers. The second adds the splitter's stack.
 */
void model_add(void *model, const struct line *line);
void model_add_stack(void *model, const struct count *counts);
/* Call it before reading any weight. */
void model_finish(struct model *m, size_t columns);
void model_free(struct model *m);

static inline struct text
model_key(const struct model *m, uint32_t key)
{
	return intern_text(&m->grouping.keys, key);
}

#endif
