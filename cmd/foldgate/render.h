/* The three forms of a verdict. */
#ifndef FOLDGATE_RENDER_H
#define FOLDGATE_RENDER_H

#include "cmd/foldgate/judge.h"
#include "common/folded/unit.h"

struct outcome {
	const struct judgement *judgement;
	const struct runs *runs;
	const struct criteria *criteria;
	enum unit unit;
};

void render_table(const struct outcome *o);
void render_markdown(const struct outcome *o);
void render_json(const struct outcome *o);

#endif
