/* The three forms of foldagg's output. */
#ifndef FOLDAGG_RENDER_H
#define FOLDAGG_RENDER_H

#include "common/folded/header.h"
#include "common/profile/weights.h"

struct listing {
	struct rows rows; /* In the order to show them. */
	size_t shown;
	struct count total[COLUMNS];
	size_t columns;
	const struct intern *keys; /* All of them, by the ids of the rows. */
	bool has_names;            /* The keys are functions, not files or owners. */
	bool by_total;
	const char *subject; /* What a key is: "function", "caller". */
	bool edges;          /* The rows' totals are the weights of edges. */
	enum unit unit;
};

void render_folded(const struct listing *l);
void render_table(const struct listing *l);
void render_json(const struct listing *l);

#endif
