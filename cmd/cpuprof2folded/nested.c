#include "cmd/cpuprof2folded/nested.h"

#include <inttypes.h>

/*
 * A nested node's id can come after its children, or not at all, so it gets a made-up one. The
 * file's id then names a stand-in with this frame, whose parent is the real node.
 */
#define STAND_IN (NONE - 1)

enum { CALL_FRAME = CALLFRAME_KEY_END, CHILDREN, ID, HIT_COUNT, SELF_SIZE, TICKS };

static const struct text keys[] = { CALLFRAME_KEYS, JSON_NAME("callFrame"), JSON_NAME("children"),
	JSON_NAME("id"), JSON_NAME("hitCount"), JSON_NAME("selfSize"), JSON_NAME("positionTicks") };

static uint32_t
open_node(struct json *j, struct cpuprofile *p, struct callframes *frames, uint32_t parent)
{
	const struct frame nameless = frame_named(TEXT(""));
	const uint32_t node = cpuprofile_node(p, INT64_MIN + (int64_t)p->nodes.len);

	json_enter(j, JSON_OBJECT);
	cpuprofile_link(p, j, node, parent);
	p->nodes.at[node].frame = callframe_add(frames, &nameless);
	return node;
}

static void
read_id(struct json *j, struct cpuprofile *p, uint32_t node)
{
	const int64_t id = json_integer(j);
	const uint32_t stand_in = cpuprofile_node(p, id);

	if (id < INT32_MIN)
		json_fail(j, "the id %" PRId64 " is out of range", id);
	/* Only samples use ids, and only heap profiles are known to repeat them. */
	if (p->nodes.at[stand_in].frame == NONE)
		p->nodes.at[stand_in] = (struct node){ node, STAND_IN };
	else
		p->repeats_ids = true;
}

static void
read_member(struct json *j, int key, struct cpuprofile *p, struct callframes *frames, uint32_t node)
{
	if (key < CALLFRAME_KEY_END) {
		p->nodes.at[node].frame = callframe_amend(frames, j, key, p->nodes.at[node].frame);
		p->kind = p->kind == PROFILE_HEAP ? PROFILE_HEAP : PROFILE_LEGACY;
	} else if (key == CALL_FRAME) {
		p->nodes.at[node].frame = callframe_read(frames, j);
	} else if (key == ID) {
		read_id(j, p, node);
	} else if (key == TICKS) {
		cpuprofile_read_ticks(j, p, node);
	} else {
		VEC_PUSH(p->amounts, (struct amount){ node, cpuprofile_read_amount(j) });
		p->kind = key == SELF_SIZE ? PROFILE_HEAP : p->kind;
	}
}

void
nested_read(struct json *j, struct cpuprofile *p, struct callframes *frames)
{
	if (p->has_nodes)
		json_fail(j, "the profile has two sets of nodes");
	p->has_nodes = p->nested = true;
	p->first = open_node(j, p, frames, NONE);
	p->has_first = true;
	for (uint32_t node = p->first; node != NONE;) {
		const int key = json_member(j, keys, LENGTH(keys));

		if (key == JSON_DONE) {
			node = p->nodes.at[node].parent;
		} else if (key == CHILDREN) {
			json_enter(j, JSON_ARRAY);
		} else {
			read_member(j, key, p, frames, node);
			continue;
		}
		if (node != NONE && json_item(j))
			node = open_node(j, p, frames, node);
	}
}

void
nested_modernise(const struct json *j, struct cpuprofile *p)
{
	if (!p->nested)
		return;
	if (p->repeats_ids && p->samples.len > 0)
		json_fail(j, "two nodes have the same id");
	for (size_t i = 0; i < p->samples.len; i++)
		if (p->nodes.at[p->samples.at[i]].frame == STAND_IN)
			p->samples.at[i] = p->nodes.at[p->samples.at[i]].parent;
	for (size_t i = 0; i < p->nodes.len; i++)
		if (p->nodes.at[i].frame == STAND_IN)
			p->nodes.at[i] = (struct node){ NONE, NONE };
	/* The timestamps may include the time at which profiling stopped. */
	if (p->deltas.len == p->samples.len + 1)
		p->deltas.len--;
	p->start *= 1e6;
	p->end *= 1e6;
}
