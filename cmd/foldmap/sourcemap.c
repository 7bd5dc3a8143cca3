#include "cmd/foldmap/sourcemap.h"

#include "common/base/diag.h"
#include "common/frame/path.h"

/* The standard has no sections within sections, but some tools do. */
enum { NESTING_MAX = 8 };
enum { VERSION, SOURCES, SOURCE_ROOT, NAMES, MAPPINGS, SECTIONS, HERMES, KEYS };

/* Where one map's share of the joined tables starts, and what is needed to complete it. */
struct part {
	size_t first_segment, first_name;
	struct strings sources;
	struct buf root;
	bool seen[KEYS];
	struct segment last_section; /* Where it starts. */
};

static void read_map(struct sourcemap *map, struct json *j, unsigned depth);

static uint32_t
read_natural(struct json *j)
{
	if (json_peek(j) != JSON_NUMBER)
		json_expected(j, "a number");
	const int64_t n = json_integer(j);
	if (n < 0 || n > INT32_MAX)
		json_fail(j, "\"%s\" is out of range", j->member);
	return (uint32_t)n;
}

static struct segment
read_offset(struct json *j)
{
	static const struct text keys[] = { JSON_NAME("line"), JSON_NAME("column") };
	uint32_t values[] = { NONE, NONE };

	JSON_EACH_MEMBER (key, j, keys)
		values[key] = read_natural(j);
	if (values[0] == NONE || values[1] == NONE)
		json_fail(j, "an offset needs a \"line\" and a \"column\"");
	return (struct segment){ values[0], values[1], NONE, 0, 0, NONE };
}

/* NOLINTBEGIN(misc-no-recursion): NESTING_MAX bounds it. */

/* A section starts with a segment that has no origin, so that it borrows none from the last. */
static void
read_section(struct sourcemap *map, struct json *j, unsigned depth, struct part *part)
{
	enum { OFFSET, MAP };
	static const struct text keys[] = { JSON_NAME("offset"), JSON_NAME("map") };
	struct segments *all = &map->segments;
	const size_t first = all->len;
	struct segment start = { .line = NONE };
	unsigned maps = 0;

	VEC_PUSH(*all, start);
	JSON_EACH_MEMBER (key, j, keys) {
		maps += key == MAP;
		if (key == OFFSET)
			start = read_offset(j);
		else
			read_map(map, j, depth + 1);
	}
	if (start.line == NONE || maps != 1)
		json_fail(j, "a section needs an \"offset\" and a \"map\"");
	/* It may start at the last one's last segment, but not hide all of that section. */
	if (first > part->first_segment &&
	    (segment_compare(&start, &all->at[first - 1]) < 0 ||
		(segment_compare(&start, &part->last_section) == 0 &&
		    all->at[first - 1].source != NONE)))
		json_fail(j, "a section starts before the one before it has ended");
	all->at[first] = part->last_section = start;
	for (struct segment *s = all->at + first + 1; s < all->at + all->len; s++) {
		s->column += s->line == 0 ? start.column : 0;
		s->line += start.line;
		if (s->line > INT32_MAX || s->column > INT32_MAX)
			json_fail(j, "a section's offset takes a position past 32 bits");
	}
}

static void
read_mappings(struct sourcemap *map, struct json *j)
{
	const struct segments_fault fault = segments_decode(&map->segments, json_string(j));

	if (fault.cause != NULL && map->fault.len == 0)
		buf_printf(&map->fault, "\"mappings\", at character %zu: %s%s", fault.offset,
		    fault.cause, fault.lost_rest ? ", so nothing after it can be read" : "");
}

static void
read_member(struct sourcemap *map, struct json *j, int key, struct part *part, unsigned depth)
{
	if (part->seen[key])
		json_fail(j, "\"%s\" appears twice", j->member);
	part->seen[key] = true;
	if (part->seen[MAPPINGS] && part->seen[SECTIONS])
		json_fail(j, "a map cannot have both \"mappings\" and \"sections\"");
	if (key == VERSION && read_natural(j) != 3)
		json_fail(j, "the source map's version is not 3");
	if (key == SOURCES)
		strings_read(&part->sources, j);
	else if (key == SOURCE_ROOT)
		buf_set(&part->root, json_string(j));
	else if (key == MAPPINGS)
		read_mappings(map, j);
	else if (key == NAMES)
		JSON_EACH_ITEM (j)
			strings_add(&map->names, j, json_string(j));
	else if (key == SECTIONS)
		JSON_EACH_ITEM (j)
			read_section(map, j, depth, part);
	else if (key == HERMES)
		json_skip(j);
	map->of_bytecode |= key == HERMES;
}

static void
join_part(struct sourcemap *map, const struct json *j, struct part *part)
{
	const size_t first_source = strings_count(&map->sources),
		     sources = strings_count(&part->sources);
	const size_t names = strings_count(&map->names) - part->first_name;

	for (size_t i = part->first_segment; i < map->segments.len; i++) {
		struct segment *s = &map->segments.at[i];
		const bool bad_source = s->source != NONE && s->source >= sources;

		if (bad_source || (s->name != NONE && s->name >= names)) {
			if (map->fault.len == 0)
				buf_printf(&map->fault,
				    "\"mappings\" has an index past the end of \"%s\"",
				    bad_source ? "sources" : "names");
			s->source = bad_source ? NONE : s->source;
			s->name = NONE;
		}
		s->source += s->source != NONE ? (uint32_t)first_source : 0;
		s->name += s->name != NONE ? (uint32_t)part->first_name : 0;
	}
	segments_sort(&map->segments, part->first_segment);
	if (part->root.len > 0 && VEC_LAST(part->root) != '/')
		buf_add_byte(&part->root, '/');
	const size_t root_len = part->root.len;
	for (size_t i = 0; i < sources; i++) {
		const struct text source = strings_at(&part->sources, i);

		part->root.len = root_len;
		buf_add(&part->root, source);
		strings_add(&map->sources, j,
		    source.len == 0 || path_has_scheme(source) ? source : buf_text(&part->root));
	}
}

static void
read_map(struct sourcemap *map, struct json *j, unsigned depth)
{
	static const struct text keys[] = { JSON_NAME("version"), JSON_NAME("sources"),
		JSON_NAME("sourceRoot"), JSON_NAME("names"), JSON_NAME("mappings"),
		JSON_NAME("sections"), JSON_NAME("x_hermes_function_offsets") };
	struct part part = { .first_segment = map->segments.len,
		.first_name = strings_count(&map->names) };

	if (depth > NESTING_MAX)
		json_fail(j, "sections are nested more than %d deep", NESTING_MAX);
	JSON_EACH_MEMBER (key, j, keys)
		read_member(map, j, key, &part, depth);
	if (!part.seen[VERSION] ||
	    (!part.seen[SECTIONS] && (!part.seen[MAPPINGS] || !part.seen[SOURCES])))
		json_fail(j, "not a source map: it has no \"%s\"",
		    keys[!part.seen[VERSION]       ? VERSION
			    : !part.seen[MAPPINGS] ? MAPPINGS
						   : SOURCES]
			.ptr);
	if (!part.seen[SECTIONS])
		join_part(map, j, &part);
	strings_free(&part.sources);
	free(part.root.at);
}

/* NOLINTEND(misc-no-recursion) */

void
sourcemap_read(struct sourcemap *map, struct byte_stream *source, bool strict)
{
	struct json j;
	char c = '\0';

	/* Servers put this line first, so that a page cannot run the map as a script. */
	if (bytes_skip(source, TEXT(")]}")))
		while (!bytes_starts(source, TEXT("{")) && bytes_read(source, &c, 1) == 1 &&
		    is_in_line(c))
			continue;
	json_open(&j, source);
	read_map(map, &j, 0);
	if (map->fault.len > 0 && strict)
		json_fail(&j, "%s", buf_string(&map->fault));
	if (map->fault.len > 0)
		diag_warn("%s: %s; frames that need it stay as they are", source->name,
		    buf_string(&map->fault));
	json_close(&j);
}

void
sourcemap_free(struct sourcemap *map)
{
	free(map->segments.at);
	free(map->fault.at);
	strings_free(&map->sources);
	strings_free(&map->names);
}
