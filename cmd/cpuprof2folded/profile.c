#include "cmd/cpuprof2folded/profile.h"

#include <inttypes.h>

#include "common/base/array.h"
#include "common/base/diag.h"

/* An id is small while it is above the first by less than this many times the number of nodes. */
enum { SPARSENESS_MAX = 64 };

uint32_t
profile_node(struct profile *p, int64_t id)
{
	struct node_ids *ids = &p->ids;
	const uint32_t node = (uint32_t)p->nodes.len;
	const uint64_t above = node > 0 ? (uint64_t)id - (uint64_t)ids->of_node.at[0] : 0;
	const uint32_t high = (uint32_t)(above >> 32), low = (uint32_t)above;

	if (high == 0 && id_map_get(&ids->small, low) != NONE)
		return ids->small.at[low];
	const bool small = above / SPARSENESS_MAX <= node && high == 0;
	const uint32_t large =
	    small ? pairs_find(&ids->large, high, low) : pairs_add(&ids->large, high, low);

	if (large < ids->node_of_large.len)
		return ids->node_of_large.at[large];
	if (small)
		(void)id_map_set(&ids->small, low, node);
	else
		VEC_PUSH(ids->node_of_large, node);
	VEC_PUSH(ids->of_node, id);
	VEC_PUSH(p->nodes, (struct node){ NONE, NONE });
	return node;
}

static int64_t
profile_id(const struct profile *p, uint32_t node)
{
	return p->ids.of_node.at[node];
}

static void
forget_ids(struct node_ids *ids)
{
	VEC_FREE(ids->of_node);
	VEC_FREE(ids->small);
	pairs_free(&ids->large);
	VEC_FREE(ids->node_of_large);
}

void
profile_define(struct profile *p, const struct json *j, uint32_t node, uint32_t frame)
{
	if (p->nodes.at[node].frame != NONE && p->nodes.at[node].frame != frame)
		json_fail(j, "two nodes have the id %" PRId64, profile_id(p, node));
	if (!p->has_first)
		p->first = node;
	p->has_first = true;
	p->nodes.at[node].frame = frame;
}

void
profile_link(struct profile *p, const struct json *j, uint32_t node, uint32_t parent)
{
	const uint32_t old = p->nodes.at[node].parent;

	if (old != NONE && old != parent)
		json_fail(j,
		    "node %" PRId64 " has two parents, %" PRId64 " and %" PRId64
		    ": the nodes form a cycle, or at least no tree",
		    profile_id(p, node), profile_id(p, old), profile_id(p, parent));
	p->nodes.at[node].parent = parent;
}

void
profile_append(struct profile *p, const struct json *j, const struct profile *more)
{
	uint32_t *index = array_ids(more->nodes.len);

	for (uint32_t i = 0; i < more->nodes.len; i++)
		index[i] = profile_node(p, profile_id(more, i));
	if (more->has_first)
		profile_define(p, j, index[more->first], more->nodes.at[more->first].frame);
	for (size_t i = 0; i < more->nodes.len; i++) {
		const struct node *node = &more->nodes.at[i];

		if (node->frame != NONE)
			profile_define(p, j, index[i], node->frame);
		if (node->parent != NONE)
			profile_link(p, j, index[i], index[node->parent]);
	}
	for (size_t i = 0; i < more->samples.len; i++)
		VEC_PUSH(p->samples, index[more->samples.at[i]]);
	for (size_t i = 0; i < more->deltas.len; i++)
		VEC_PUSH(p->deltas, more->deltas.at[i]);
	free(index);
}

void
profile_seal(struct profile *p, const char *file)
{
	enum { UNSEEN, ON_PATH, DONE };
	uint8_t *state = mem_zeroed(p->nodes.len, sizeof(*state));

	for (uint32_t start = 0; start < p->nodes.len; start++) {
		uint32_t node = start;

		for (; node != NONE && state[node] == UNSEEN; node = p->nodes.at[node].parent)
			state[node] = ON_PATH;
		if (node != NONE && state[node] == ON_PATH)
			die("%s: node %" PRId64 " is its own ancestor: the nodes form a cycle",
			    file, profile_id(p, node));
		for (node = start; node != NONE && state[node] == ON_PATH;
		     node = p->nodes.at[node].parent)
			state[node] = DONE;
	}
	free(state);
	forget_ids(&p->ids);
}

void
profile_clear(struct profile *p)
{
	*p = (struct profile){ .ids = p->ids,
		.nodes = p->nodes,
		.amounts = p->amounts,
		.ticks = p->ticks,
		.samples = p->samples,
		.deltas = p->deltas };
	p->nodes.len = p->amounts.len = p->ticks.len = p->samples.len = p->deltas.len = 0;
	p->ids.of_node.len = p->ids.small.len = p->ids.node_of_large.len = 0;
	pairs_clear(&p->ids.large);
}

void
profile_free(struct profile *p)
{
	forget_ids(&p->ids);
	free(p->nodes.at);
	free(p->amounts.at);
	free(p->ticks.at);
	free(p->samples.at);
	free(p->deltas.at);
	*p = (struct profile){ 0 };
}
