#include "cmd/cpuprof2folded/nodes.h"

#include "cmd/cpuprof2folded/nested.h"

static void
read_node(struct json *j, struct cpuprofile *p, struct callframes *frames, struct ids *children)
{
	enum { ID, CALL_FRAME, HIT_COUNT, CHILDREN, PARENT, TICKS };
	static const struct text keys[] = { JSON_NAME("id"), JSON_NAME("callFrame"),
		JSON_NAME("hitCount"), JSON_NAME("children"), JSON_NAME("parent"),
		JSON_NAME("positionTicks") };
	const size_t first_tick = p->ticks.len;
	struct node read = { NONE, NONE };
	uint64_t hits = 0;
	uint32_t node = NONE;

	children->len = 0;
	JSON_EACH_MEMBER (key, j, keys) {
		if (key == ID)
			node = cpuprofile_node(p, json_integer(j));
		else if (key == CALL_FRAME)
			read.frame = callframe_read(frames, j);
		else if (key == HIT_COUNT)
			hits = cpuprofile_read_amount(j);
		else if (key == PARENT)
			read.parent = cpuprofile_node(p, json_integer(j));
		else if (key == TICKS)
			cpuprofile_read_ticks(j, p, NONE);
		else
			JSON_EACH_ITEM (j)
				VEC_PUSH(*children, cpuprofile_node(p, json_integer(j)));
	}
	if (node == NONE || read.frame == NONE)
		json_fail(j, "a node has no \"%s\"", node == NONE ? "id" : "callFrame");
	cpuprofile_define(p, j, node, read.frame);
	if (hits > 0)
		VEC_PUSH(p->amounts, (struct amount){ node, hits });
	if (read.parent != NONE)
		cpuprofile_link(p, j, node, read.parent);
	for (size_t i = 0; i < children->len; i++)
		cpuprofile_link(p, j, children->at[i], node);
	for (size_t i = first_tick; i < p->ticks.len; i++)
		p->ticks.at[i].node = node;
}

static void
read_nodes(struct json *j, struct cpuprofile *p, struct callframes *frames)
{
	struct ids children = { 0 };

	if (p->nested)
		json_fail(j, "the profile has two sets of nodes");
	p->has_nodes = true;
	JSON_EACH_ITEM (j)
		read_node(j, p, frames, &children);
	free(children.at);
}

void
nodes_read_samples(struct json *j, struct cpuprofile *p)
{
	p->has_samples = true;
	while (json_item(j))
		VEC_PUSH(p->samples, cpuprofile_node(p, json_integer(j)));
}

void
nodes_read_deltas(struct json *j, struct times *deltas, bool absolute)
{
	const size_t first = deltas->len;
	int64_t before = 0;

	JSON_EACH_ITEM (j) {
		const int64_t time = cpuprofile_read_time(j);

		if (absolute && deltas->len == first)
			before = time;
		VEC_PUSH(*deltas, absolute ? time - before : time);
		before = time;
	}
}

void
nodes_member(struct json *j, int key, struct cpuprofile *p, struct callframes *frames)
{
	switch (key) {
	case NODES_NODES:
		read_nodes(j, p, frames);
		break;
	case NODES_HEAD:
		nested_read(j, p, frames);
		break;
	case NODES_SAMPLES:
		json_enter(j, JSON_ARRAY);
		nodes_read_samples(j, p);
		break;
	case NODES_DELTAS:
	case NODES_TIMESTAMPS:
		p->has_deltas = true;
		nodes_read_deltas(j, &p->deltas, key == NODES_TIMESTAMPS);
		break;
	default:
		*(key == NODES_START ? &p->start : &p->end) = json_real(j);
	}
}

void
nodes_read_profile(struct json *j, struct cpuprofile *p, struct callframes *frames)
{
	static const struct text keys[] = { NODES_KEYS };

	JSON_EACH_MEMBER (key, j, keys)
		nodes_member(j, key, p, frames);
	nested_modernise(j, p);
}
