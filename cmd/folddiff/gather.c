#include "cmd/folddiff/gather.h"

#include "common/compare/comparison.h"
#include "common/frame/frame.h"
#include "common/input/read.h"
#include "common/profile/load.h"
#include "common/profile/renamer.h"

struct gathering {
	const struct respelling *how;
	struct buf key;
	struct renamer renamer;
	struct sorter *sorter;
};

/* Like difffolded.pl, this also rewrites the inside of a name, as in "box0x1". */
static void
strip_hex(struct buf *out, struct text t)
{
	for (size_t at = text_find(t, TEXT("0x")); at != NOT_FOUND; at = text_find(t, TEXT("0x"))) {
		const size_t digits = text_span(text_from(t, at + 2), is_hex);

		buf_add(out, text_slice(t, 0, at + 2));
		buf_add(out, digits > 0 ? TEXT("...") : TEXT(""));
		t = text_from(t, at + 2 + digits);
	}
	buf_add(out, t);
}

static void
respell(void *context, struct text frame, struct buf *out)
{
	struct gathering *g = context;

	g->key.len = 0;
	frame_key(&g->key, frame, g->how->level);
	if (g->how->strip_hex)
		strip_hex(out, buf_text(&g->key));
	else
		buf_add(out, buf_text(&g->key));
}

static void
add_respelled(void *context, const struct line *line)
{
	struct gathering *g = context;

	sorter_add(g->sorter, renamer_line(&g->renamer, line));
}

struct sorter *
gather(struct options *o, const struct runs *sides, const struct respelling *how, size_t *divisors)
{
	struct gathering g = { .how = how, .sorter = sorter_open(&o->spill) };
	const bool respells =
	    how->strip_hex || how->level > (how->pair ? LEVEL_FUNCTION : LEVEL_FRAME);
	void (*const add)(void *, const struct line *) = respells ? add_respelled : sorter_add;
	void *const context = respells ? (void *)&g : g.sorter;

	g.renamer = (struct renamer){
		.rename = respell, .context = &g, .level = how->level, .memory = o->spill.memory
	};
	if (how->pair) {
		struct profile p = profile_load(&(const struct profile_source){
		    .base = &sides[BEFORE], .operands = &sides[AFTER], .read = &o->read });
		struct comparison c = comparison_make(&p, false, how->level, NULL);

		profile_each_line(&p, add, context);
		comparison_free(&c);
		profile_free(&p);
	}
	for (size_t side = 0; side < COLUMNS; side++) {
		o->read.swap = side == AFTER;
		divisors[side] =
		    how->pair ? 1 : read_runs(&sides[side], &o->read, add, context, NULL);
	}
	renamer_free(&g.renamer);
	free(g.key.at);
	return g.sorter;
}
