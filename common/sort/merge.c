#include "common/sort/merge.h"

#include "common/sort/prefix_code.h"

struct player {
	uint64_t code;
	struct stream *input;
	size_t leaf;
};

/* A tournament. Each inner node, from 1, holds the loser of its match; node 0 the winner. */
struct merge {
	struct stream stream;
	struct buf stack;
	size_t n;
	struct player nodes[];
};

/* Leaves the loser at the node, and the winner as the challenger. */
static inline void
play(struct player *node, struct player *challenger)
{
	const struct player held = *node;
	uint64_t loser_code = MAX(held.code, challenger->code);
	const bool challenger_wins = held.code != challenger->code
	    ? challenger->code < held.code
	    : code_break_tie(challenger->input->line.stack, held.input->line.stack, &loser_code);

	if (!challenger_wins) {
		*node = *challenger;
		*challenger = held;
	}
	node->code = loser_code;
}

/* Replaces the winner with the next line of its input. */
static inline void
advance(struct merge *m)
{
	struct player p = m->nodes[0];
	const struct line *line = &p.input->line;

	if (!p.input->next(p.input))
		p.code = CODE_END;
	else
		p.code = line->order == 0 ? CODE_EQUAL : code_at(line->stack, line->shared);
	for (size_t node = p.leaf / 2; node > 0; node /= 2)
		play(&m->nodes[node], &p);
	m->nodes[0] = p;
}

static bool
next(struct stream *self)
{
	struct merge *m = (struct merge *)self;
	struct line *line = &self->line;

	if (m->nodes[0].code == CODE_END)
		return false;
	*line = m->nodes[0].input->line;
	line->shared = code_shared(m->nodes[0].code);
	line->order = m->stack.len > 0 ? 1 : -1;
	m->stack.len = line->shared;
	buf_add(&m->stack, text_from(line->stack, line->shared));
	line->stack = buf_text(&m->stack);
	for (advance(m); m->nodes[0].code == CODE_EQUAL; advance(m))
		line_add_to(line->count, &m->nodes[0].input->line);
	return true;
}

static void
close_merge(struct stream *self)
{
	struct merge *m = (struct merge *)self;

	for (size_t i = 0; i < m->n; i++)
		m->nodes[i].input->close(m->nodes[i].input);
	free(m->stack.at);
	free(m);
}

struct stream *
merge_open(struct stream *const *inputs, size_t n)
{
	struct merge *m = mem_zeroed(1, sizeof(*m) + (n + 1) * sizeof(struct player));

	m->stream.next = next;
	m->stream.close = close_merge;
	m->n = n;
	m->nodes[0].code = CODE_END;
	for (size_t i = 0; i < n; i++) {
		struct player p = { CODE_END, inputs[i], n + i };
		size_t node = p.leaf / 2;

		if (p.input->next(p.input))
			p.code = code_at(p.input->line.stack, 0);
		/* The first to reach a node waits there for the winner of the other half. */
		for (; node > 0 && m->nodes[node].input != NULL; node /= 2)
			play(&m->nodes[node], &p);
		m->nodes[node] = p;
	}
	return &m->stream;
}
