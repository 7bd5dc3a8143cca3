#include "cmd/folddiff/gather.h"

#include "common/folded/frame.h"
#include "common/pair/pairing.h"
#include "common/stack/renamer.h"

struct gathering {
	const struct respelling *how;
	struct pairing pairing;
	size_t side;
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
	frame_key(&g->key, g->how->pair ? pairing_spelling(&g->pairing, g->side, frame) : frame,
	    g->how->level);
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

static void
add_paired(struct gathering *g)
{
	pairing_solve(&g->pairing);
	for (g->side = 0; g->side < COLUMNS; g->side++) {
		struct stream *in = pairing_replay(&g->pairing, g->side);

		while (in->next(in))
			add_respelled(g, &in->line);
		in->close(in);
		renamer_free(&g->renamer);
	}
}

struct sorter *
gather(struct options *o, const struct paths *sides, const struct respelling *how)
{
	struct gathering g = { .how = how, .sorter = sorter_open(&o->spill) };

	g.renamer = (struct renamer){ .rename = respell,
		.context = &g,
		.merge_neighbours = level_merges(how->level),
		.memory = o->spill.memory };
	for (size_t side = 0; side < COLUMNS; side++) {
		o->read.swap = side == AFTER;
		if (how->pair)
			reader_each(sides[side].at, sides[side].len, &o->read, pairing_add,
			    &g.pairing.sides[side]);
		else if (how->strip_hex || how->level != LEVEL_FRAME)
			reader_each(sides[side].at, sides[side].len, &o->read, add_respelled, &g);
		else
			reader_each(
			    sides[side].at, sides[side].len, &o->read, sorter_add, g.sorter);
	}
	if (how->pair)
		add_paired(&g);
	pairing_free(&g.pairing);
	renamer_free(&g.renamer);
	free(g.key.at);
	return g.sorter;
}
