/* Copies the sampled parts of a profile's tree into the call tree. Declared in sink.h. */
#include "common/convert/converter.h"

/* NONE will not do: it is where stacks start when there is no thread frame. */
#define UNPLACED (NONE - 1)

void
graft_open(struct graft *g, size_t n)
{
	g->placed = mem_resize(NULL, n, sizeof(*g->placed));
	for (size_t i = 0; i < n; i++)
		g->placed[i] = UNPLACED;
}

void
graft_rebase(struct graft *g, uint32_t base)
{
	while (g->touched.len > 0)
		g->placed[g->touched.at[--g->touched.len]] = UNPLACED;
	g->base = base;
}

uint32_t
graft_place(struct graft *g, struct sink *s, uint32_t index)
{
	const size_t first = g->touched.len;

	for (; index != NONE && g->placed[index] == UNPLACED; index = g->parent(g->context, index))
		VEC_PUSH(g->touched, index);
	uint32_t node = index != NONE ? g->placed[index] : g->base;
	for (size_t i = g->touched.len; i-- > first;) {
		const uint32_t label = g->label(g->context, g->touched.at[i]);

		if (label != NONE)
			node = sink_child(s, node, label);
		g->placed[g->touched.at[i]] = node;
	}
	return node;
}

void
graft_close(struct graft *g)
{
	free(g->placed);
	free(g->touched.at);
}
