#include "cmd/pprof2folded/frames.h"
#include "common/base/diag.h"
#include "common/base/pattern.h"
#include "common/convert/native.h"
#include <inttypes.h>
#include <stdio.h>

enum { INLINED_CALLS_MAX = 20000000 };

struct prune {
	const char *file;          /* Borrowed. */
	struct regex *drop, *keep; /* Or NULL. */
	bool active;
	struct buf scratch;
};

/* Returns NULL for an empty pattern, and for a bad one, whose cause it appends. */
static struct regex *
compile(struct prune *prune, struct text source, struct buf *fault)
{
	if (source.len == 0 || fault->len > 0)
		return NULL;
	buf_set(&prune->scratch, TEXT("^("));
	buf_add(&prune->scratch, source);
	buf_add(&prune->scratch, TEXT(")$"));
	return regex_compile(buf_text(&prune->scratch), false, fault);
}

/* It must be zeroed. */
static void
prune_open(struct prune *prune, const struct message *p)
{
	struct buf fault = { 0 };

	prune->file = p->file;
	prune->drop = compile(prune, message_string(p, p->drop_frames, p->size), &fault);
	prune->keep = compile(prune, message_string(p, p->keep_frames, p->size), &fault);
	prune->active = prune->drop != NULL && fault.len == 0;
	if (fault.len > 0)
		diag_warn("%s: drop_frames or keep_frames is a bad pattern, so no stack is cut: %s",
		    p->file, buf_string(&fault));
	free(fault.at);
}

static enum regex_outcome
search(struct prune *prune, struct regex *r, struct text name)
{
	const enum regex_outcome outcome = r != NULL ? regex_search(r, name) : REGEX_NO_MATCH;

	if (outcome == REGEX_TOO_COSTLY) {
		diag_warn(
		    "%s: drop_frames or keep_frames takes too long on %s, so some stacks are not cut",
		    prune->file, QUOTE(name));
		prune->active = false;
	}
	return outcome;
}

/* pprof matches a name without its parameters, and without the dot that PowerPC puts first. */
static bool
prune_drops(struct prune *prune, struct text name)
{
	size_t end = 0;

	if (!prune->active || name.len == 0)
		return false;
	(void)text_take(&name, TEXT("."));
	while (end < name.len &&
	    (name.ptr[end] != '(' ||
		text_starts(text_from(name, end), TEXT("(anonymous namespace)")) ||
		text_ends(text_slice(name, 0, MIN(end + 2, name.len)), TEXT("operator()"))))
		end++;
	name.len = end;
	return search(prune, prune->drop, name) == REGEX_MATCH &&
	    search(prune, prune->keep, name) == REGEX_NO_MATCH;
}

static void
prune_free(struct prune *prune)
{
	regex_free(prune->drop);
	regex_free(prune->keep);
	free(prune->scratch.at);
}

static int64_t
position(uint64_t n)
{
	return n > 0 && n <= UINT32_MAX ? (int64_t)n : NO_POSITION;
}

static uint32_t
label_address(const struct message *p, struct stacks *stacks, const struct entry *location)
{
	const uint64_t id = location->field[LOCATION_MAPPING],
		       address = location->field[LOCATION_ADDRESS];
	char digits[sizeof(address) * 2 + 1] = "";

	if (id == 0)
		return stacks_named(stacks, TEXT(FRAME_UNKNOWN));
	const struct entry *mapping =
	    message_find(p, &p->mappings, "mapping", id, location->offset);
	const struct text module = message_string(p, mapping->field[MAPPING_FILE], mapping->offset);

	if (module.len > 0 && address > 0 && address >= mapping->field[MAPPING_START])
		(void)snprintf(digits, sizeof(digits), "%" PRIx64,
		    address - mapping->field[MAPPING_START] + mapping->field[MAPPING_OFFSET]);
	return native_label(
	    stacks, &(const struct native_frame){ text_of(digits), TEXT(""), module, TEXT("") });
}

/* A column is kept only at a function's start, since a frame with one is a definition. */
static struct frame
read_line(const struct message *p, const struct entry *line)
{
	struct frame f = frame_named(TEXT(""));

	if (line->field[LINE_FUNCTION] == 0)
		return f;
	const struct entry *function =
	    message_find(p, &p->functions, "function", line->field[LINE_FUNCTION], line->offset);

	f.name = message_string(p, function->field[FUNCTION_NAME], function->offset);
	if (f.name.len == 0)
		f.name = message_string(p, function->field[FUNCTION_SYSTEM_NAME], function->offset);
	f.path = message_string(p, function->field[FUNCTION_FILE], function->offset);
	f.line = position(line->field[LINE_NUMBER]);
	if (line->field[LINE_NUMBER] == function->field[FUNCTION_START_LINE])
		f.column = position(line->field[LINE_COLUMN]);
	return f;
}

/* A location as frames, from the outermost. */
struct spelled {
	size_t first;
	uint32_t frames, kept; /* The second counts those before the first that is to be dropped. */
};

/* Its lines go from the innermost that was inlined to the function that holds it. */
static struct spelled
spell_location(const struct message *p, struct stacks *stacks, struct prune *prune,
    const struct entry *location, struct ids *labels)
{
	struct spelled s = { labels->len, (uint32_t)MAX(location->lines, 1), 0 };

	for (uint32_t i = 0; i < s.frames; i++) {
		const struct frame f = location->lines > 0
		    ? read_line(p, &p->lines.at[location->first_line + s.frames - 1 - i])
		    : frame_named(TEXT(""));

		VEC_PUSH(*labels,
		    f.name.len > 0 || f.path.len > 0 ? stacks_label(stacks, &f)
						     : label_address(p, stacks, location));
		message_limit(p, stacks->labels.bytes.len, TEXT_BYTES_MAX, "bytes of frames");
		s.kept += s.kept == i && !prune_drops(prune, f.name);
	}
	return s;
}

/* Inlining multiplies what the file holds, so the stacks are measured before they are built. */
static void
check_size(const struct message *p)
{
	uint32_t *depth_of = array_ids(p->tree.nodes.len);
	uint64_t inlined = 0;

	for (uint32_t node = 0; node < p->tree.nodes.len; node++) {
		const struct entry *location = &p->locations.entries.at[tree_label(&p->tree, node)];
		const uint32_t parent = tree_parent(&p->tree, node),
			       frames = (uint32_t)MAX(location->lines, 1);

		depth_of[node] = (parent != NONE ? depth_of[parent] : 0) + frames;
		inlined += frames - 1;
		if (depth_of[node] > LINE_FRAMES_MAX)
			die("%s: byte %" PRIu64 ": " LINE_TOO_DEEP, p->file, location->offset);
	}
	free(depth_of);
	message_limit(p, inlined, INLINED_CALLS_MAX, "inlined calls in its tree");
}

/* As in pprof, a stack is cut only after some location that has nothing to drop. */
static uint32_t *
build_stacks(const struct call_tree *tree, struct stacks *stacks, const struct spelled *spelled,
    const uint32_t *labels)
{
	enum { ALL_DROPPED, GROWING, CUT };
	uint32_t *stack_of = array_ids(tree->nodes.len), *state_of = array_ids(tree->nodes.len);

	for (uint32_t node = 0; node < tree->nodes.len; node++) {
		const struct spelled s = spelled[tree_label(tree, node)];
		const uint32_t parent = tree_parent(tree, node),
			       state = parent != NONE ? state_of[parent] : ALL_DROPPED,
			       frames = state == ALL_DROPPED && s.kept == 0 ? s.frames : s.kept;

		stack_of[node] = parent != NONE ? stack_of[parent] : NONE;
		for (uint32_t i = 0; i < frames && state != CUT; i++)
			stack_of[node] = stacks_child(stacks, stack_of[node], labels[s.first + i]);
		if (s.kept == s.frames)
			state_of[node] = state == CUT ? CUT : GROWING;
		else
			state_of[node] = state == ALL_DROPPED ? ALL_DROPPED : CUT;
	}
	free(state_of);
	return stack_of;
}

uint32_t *
frames_spell(const struct message *p, struct stacks *stacks)
{
	const struct entries *locations = &p->locations.entries;
	struct spelled *spelled = mem_zeroed(locations->len, sizeof(*spelled));
	struct ids labels = { 0 };
	struct prune prune = { 0 };

	check_size(p);
	VEC_RESERVE(labels, p->lines.len + 1);
	prune_open(&prune, p);
	for (size_t i = 0; i < locations->len; i++)
		spelled[i] = spell_location(p, stacks, &prune,
		    message_find(p, &p->locations, "location", locations->at[i].field[LOCATION_ID],
			locations->at[i].offset),
		    &labels);
	uint32_t *stack_of = build_stacks(&p->tree, stacks, spelled, labels.at);

	prune_free(&prune);
	free(spelled);
	free(labels.at);
	return stack_of;
}
