/* In raw files, all that is known of a function is in one string. Declared in frame_info.h. */
#include "cmd/gecko2folded/frame_info.h"

struct text
view_string(const struct view *v, const struct table *t, enum column column, size_t row)
{
	const uint32_t index = table_find(t, column, row, strings_count(v->strings));

	if (index == NONE)
		table_fail(t, column, row, "an index that names no string");
	return strings_at(v->strings, index);
}

struct text
raw_without_source_number(struct text location)
{
	if (!text_ends(location, TEXT("]")))
		return location;
	const size_t digits = text_span_back(text_slice(location, 0, location.len - 1), is_digit);
	const struct text rest = text_slice(location, 0, location.len - 1 - digits);

	return digits > 0 && rest.len > 1 && text_ends(rest, TEXT("["))
	    ? text_slice(rest, 0, rest.len - 1)
	    : location;
}

bool
raw_parse_address(struct text t, uint64_t *address)
{
	return text_take(&t, TEXT("0x")) && text_to_unsigned(t, 16, address);
}

/* "NAME (in LIB)", then perhaps " + 12" or " (file:line)". */
static bool
parse_native(struct text t, struct frame *f)
{
	const struct text thunk = TEXT("non-virtual thunk to ");
	const size_t in = text_find_last(t, TEXT(" (in "));

	if (in == NOT_FOUND)
		return false;
	const struct text rest = text_from(t, in + strlen(" (in "));
	const size_t close = text_find(rest, TEXT(")"));
	if (close == NOT_FOUND)
		return false;
	const struct text after = text_from(rest, close + 1);
	const bool offset =
	    text_starts(after, TEXT(" + ")) && text_all(text_from(after, 3), is_digit);
	const bool source = text_starts(after, TEXT(" (")) && text_ends(after, TEXT(")")) &&
	    text_has(after, TEXT(":"));

	if (after.len > 0 && !offset && !source)
		return false;
	f->name = text_slice(t, text_starts(text_slice(t, 0, in), thunk) ? thunk.len : 0, in);
	f->path = text_slice(rest, 0, close);
	return true;
}

/* A label such as "Reflow http://host:8000" ends in a port, not in a line. */
static bool
is_label_with_port(const struct frame *f)
{
	const size_t slashes = text_find_last(f->path, TEXT("://"));

	return f->column == NO_POSITION && slashes != NOT_FOUND &&
	    !text_has(text_from(f->path, slashes + 3), TEXT("/"));
}

/* "NAME (URL:LINE:COLUMN)", or the location alone. The column is optional. */
static bool
parse_script(struct text t, struct frame *f)
{
	const bool named = text_ends(t, TEXT(")"));
	size_t open = named ? frame_find_opening(t) : 0;

	if (named && (open == NOT_FOUND || open == 0 || t.ptr[open - 1] != ' ')) {
		open = text_find_last(t, TEXT(" ("));
		if (open++ == NOT_FOUND)
			return false;
	}
	f->name = text_slice(t, 0, open - named);
	frame_parse_location(f, text_slice(t, open + named, t.len - named));
	if (f->line == NO_POSITION || f->path.len == 0 || (!named && is_label_with_port(f)))
		return false;
	const size_t arrow = text_find_last(f->path, TEXT(" -> "));
	if (arrow != NOT_FOUND)
		f->path = text_from(f->path, arrow + strlen(" -> "));
	return true;
}

struct frame_info
raw_parse_location(struct text location)
{
	struct frame_info f = { .frame = frame_named(location) };

	f.address = raw_parse_address(location, &f.offset);
	if (f.address || parse_native(location, &f.frame))
		return f;
	location = raw_without_source_number(location);
	f.script = parse_script(location, &f.frame);
	if (!f.script)
		f.frame = frame_named(location);
	return f;
}

/* Calls into the DOM look like "get Node.nodeType", "Window.alert" or "Event constructor". */
void
raw_guess_relevance(struct frame_info *f)
{
	struct text name = f->frame.name;

	f->relevant_to_script = text_take(&f->frame.name, TEXT("AutoEntryScript "));
	if (f->relevant_to_script)
		return;
	if (!text_take(&name, TEXT("get ")))
		(void)text_take(&name, TEXT("set "));
	const struct text rest = text_from(name, text_span(name, is_in_identifier));
	f->relevant_to_script = f->frame.path.len == 0 && rest.len < name.len &&
	    (TEXT_IS(rest, " constructor") ||
		(text_starts(rest, TEXT(".")) && text_all(text_from(rest, 1), is_in_identifier)));
}

struct frame_info
raw_frame_info(const struct view *v, uint32_t frame)
{
	struct frame_info f = raw_parse_location(view_string(v, v->frames, COL_LOCATION, frame));

	if (table_has(v->frames, COL_RELEVANT))
		f.relevant_to_script = table_cell(v->frames, COL_RELEVANT, frame) > 0;
	else
		raw_guess_relevance(&f);
	f.has_source = f.script;
	f.lib = f.address ? process_lib_at(v->libs, f.offset) : NULL;
	if (f.lib != NULL)
		f.offset -= f.lib->start - f.lib->offset;
	return f;
}
