#include "cmd/cpuprof2folded/cpuprofile.h"
#include "common/base/array.h"
#include "common/base/diag.h"
#include "common/convert/window.h"
#include <inttypes.h>

/* An id is small while it is above the first by less than this many times the number of nodes. */
enum { SPARSENESS_MAX = 64 };

uint32_t
cpuprofile_node(struct cpuprofile *p, int64_t id)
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

static void
forget_ids(struct node_ids *ids)
{
	VEC_FREE(ids->of_node);
	VEC_FREE(ids->small);
	pairs_free(&ids->large);
	VEC_FREE(ids->node_of_large);
}

void
cpuprofile_define(struct cpuprofile *p, const struct json *j, uint32_t node, uint32_t frame)
{
	if (p->nodes.at[node].frame != NONE && p->nodes.at[node].frame != frame)
		json_fail(j, "two nodes have the id %" PRId64, p->ids.of_node.at[node]);
	if (!p->has_first)
		p->first = node;
	p->has_first = true;
	p->nodes.at[node].frame = frame;
}

void
cpuprofile_link(struct cpuprofile *p, const struct json *j, uint32_t node, uint32_t parent)
{
	const uint32_t old = p->nodes.at[node].parent;

	if (old != NONE && old != parent)
		json_fail(j,
		    "node %" PRId64 " has two parents, %" PRId64 " and %" PRId64
		    ": the nodes form a cycle, or at least no tree",
		    p->ids.of_node.at[node], p->ids.of_node.at[old], p->ids.of_node.at[parent]);
	p->nodes.at[node].parent = parent;
}

void
cpuprofile_append(struct cpuprofile *p, const struct json *j, const struct cpuprofile *more)
{
	uint32_t *index = array_ids(more->nodes.len);

	for (uint32_t i = 0; i < more->nodes.len; i++)
		index[i] = cpuprofile_node(p, more->ids.of_node.at[i]);
	if (more->has_first)
		cpuprofile_define(p, j, index[more->first], more->nodes.at[more->first].frame);
	for (size_t i = 0; i < more->nodes.len; i++) {
		const struct node *node = &more->nodes.at[i];

		if (node->frame != NONE)
			cpuprofile_define(p, j, index[i], node->frame);
		if (node->parent != NONE)
			cpuprofile_link(p, j, index[i], index[node->parent]);
	}
	for (size_t i = 0; i < more->samples.len; i++)
		VEC_PUSH(p->samples, index[more->samples.at[i]]);
	for (size_t i = 0; i < more->deltas.len; i++)
		VEC_PUSH(p->deltas, more->deltas.at[i]);
	free(index);
}

void
cpuprofile_seal(struct cpuprofile *p, const char *file)
{
	enum { UNSEEN, ON_PATH, DONE };
	uint8_t *state = mem_zeroed(p->nodes.len, sizeof(*state));

	for (uint32_t start = 0; start < p->nodes.len; start++) {
		uint32_t node = start;

		for (; node != NONE && state[node] == UNSEEN; node = p->nodes.at[node].parent)
			state[node] = ON_PATH;
		if (node != NONE && state[node] == ON_PATH)
			die("%s: node %" PRId64 " is its own ancestor: the nodes form a cycle",
			    file, p->ids.of_node.at[node]);
		for (node = start; node != NONE && state[node] == ON_PATH;
		     node = p->nodes.at[node].parent)
			state[node] = DONE;
	}
	free(state);
	forget_ids(&p->ids);
}

void
cpuprofile_clear(struct cpuprofile *p)
{
	*p = (struct cpuprofile){ .ids = p->ids,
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
cpuprofile_free(struct cpuprofile *p)
{
	forget_ids(&p->ids);
	free(p->nodes.at);
	free(p->amounts.at);
	free(p->ticks.at);
	free(p->samples.at);
	free(p->deltas.at);
	*p = (struct cpuprofile){ 0 };
}

uint64_t
cpuprofile_read_amount(struct json *j)
{
	const int64_t n = json_scaled(j, 0);

	if (n < 0)
		json_fail(j, "\"%s\" is negative", j->member);
	return (uint64_t)n;
}

int64_t
cpuprofile_read_time(struct json *j)
{
	const int64_t time = json_scaled(j, 3);

	if (time > 3 * TIME_MAX || time < -3 * TIME_MAX)
		json_fail(j, "a time is out of range");
	return time;
}

void
cpuprofile_read_ticks(struct json *j, struct cpuprofile *p, uint32_t node)
{
	static const struct text keys[] = { JSON_NAME("line"), JSON_NAME("ticks") };

	p->has_ticks = true;
	JSON_EACH_ITEM (j) {
		int64_t values[LENGTH(keys)] = { 0 };

		JSON_EACH_MEMBER (key, j, keys)
			values[key] = json_integer(j);
		if (p->keep_ticks && values[1] > 0)
			VEC_PUSH(p->ticks,
			    (struct tick){ node, (uint32_t)MIN(MAX(values[0], 0), INT32_MAX),
				(uint32_t)MIN(values[1], INT32_MAX) });
	}
}
