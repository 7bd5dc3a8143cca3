#include "cmd/pprof2folded/frames.h"

#include <inttypes.h>

#include "common/folded/path.h"

static int64_t
position(uint64_t n)
{
	return n > 0 && n <= UINT32_MAX ? (int64_t)n : NO_POSITION;
}

/* A column is kept only at a function's start, since a frame with one is a definition. */
static uint32_t
label_line(const struct profile *p, struct stacks *stacks, const struct entry *line)
{
	if (line->field[LINE_FUNCTION] == 0)
		return stacks_named(stacks, TEXT(FRAME_UNKNOWN));
	const struct entry *function =
	    profile_find(p, &p->functions, "function", line->field[LINE_FUNCTION], line->offset);
	struct frame f =
	    frame_named(profile_string(p, function->field[FUNCTION_NAME], function->offset));

	if (f.name.len == 0)
		f.name = profile_string(p, function->field[FUNCTION_SYSTEM_NAME], function->offset);
	f.path = profile_string(p, function->field[FUNCTION_FILE], function->offset);
	f.line = position(line->field[LINE_NUMBER]);
	if (line->field[LINE_NUMBER] == function->field[FUNCTION_START_LINE])
		f.column = position(line->field[LINE_COLUMN]);
	return stacks_label(stacks, &f);
}

static uint32_t
label_address(const struct profile *p, struct stacks *stacks, const struct entry *location)
{
	const uint64_t id = location->field[LOCATION_MAPPING];
	const struct entry *mapping =
	    id != 0 ? profile_find(p, &p->mappings, "mapping", id, location->offset) : NULL;
	struct buf name = { 0 };

	if (mapping != NULL)
		buf_add(&name,
		    path_base(profile_string(p, mapping->field[MAPPING_FILE], mapping->offset)));
	if (mapping != NULL && name.len > 0)
		buf_printf(&name, "+0x%" PRIx64,
		    location->field[LOCATION_ADDRESS] - mapping->field[MAPPING_START] +
			mapping->field[MAPPING_OFFSET]);
	const uint32_t label =
	    stacks_named(stacks, name.len > 0 ? buf_text(&name) : TEXT(FRAME_UNKNOWN));

	free(name.at);
	return label;
}

uint32_t *
frames_spell(const struct profile *p, struct stacks *stacks)
{
	const struct entries *locations = &p->locations.entries;
	uint32_t *of_line = array_ids(p->lines.len), *of_address = array_ids(locations->len),
		 *stack_of = array_ids(p->tree.nodes.len);

	for (size_t i = 0; i < p->lines.len; i++)
		of_line[i] = label_line(p, stacks, &p->lines.at[i]);
	for (size_t i = 0; i < locations->len; i++)
		if (locations->at[i].lines == 0)
			of_address[i] = label_address(p, stacks,
			    profile_find(p, &p->locations, "location",
				locations->at[i].field[LOCATION_ID], locations->at[i].offset));
	for (uint32_t node = 0; node < p->tree.nodes.len; node++) {
		const uint32_t index = tree_label(&p->tree, node),
			       parent = tree_parent(&p->tree, node);
		const struct entry *location = &locations->at[index];
		uint32_t stack = parent != NONE ? stack_of[parent] : NONE;

		/* A location's lines go from the innermost that was inlined to the function that
		 * holds it. */
		for (size_t i = location->lines; i-- > 0;)
			stack = stacks_child(stacks, stack, of_line[location->first_line + i]);
		stack_of[node] =
		    location->lines > 0 ? stack : stacks_child(stacks, stack, of_address[index]);
	}
	free(of_line);
	free(of_address);
	return stack_of;
}
