#include "cmd/perf2folded/events.h"

#include "common/base/diag.h"

static bool
is_modifier(char c)
{
	return c != '\0' && strchr("ukhIGHpPSDWebR", c) != NULL;
}

static bool
is_in_name(char c)
{
	return c != '/' && c != ',' && c != '=';
}

static struct text
without_modifiers(struct text event)
{
	const struct text stem =
	    text_slice(event, 0, event.len - text_span_back(event, is_modifier));

	return text_ends(stem, TEXT(":")) ? text_slice(stem, 0, stem.len - 1) : event;
}

struct text
events_base(struct text event)
{
	const size_t slash = text_find(event, TEXT("/"));

	if (slash == NOT_FOUND)
		return without_modifiers(event);
	const struct text terms = text_from(event, slash + 1),
			  first = text_slice(terms, 0, text_span(terms, is_in_name));

	/* Between the slashes are settings, or else an event of the unit that is named before. */
	return first.len == 0 || text_starts(text_from(terms, first.len), TEXT("="))
	    ? text_slice(event, 0, slash)
	    : without_modifiers(first);
}

/* A hybrid processor has a unit for each kind of core, and perf opens the event on all of them. */
static struct text
without_core(struct text event)
{
	return text_listed("cpu_|armv|apple_", event, text_starts) && text_has(event, TEXT("/")) &&
		!text_starts(event, events_base(event))
	    ? text_from(event, text_find(event, TEXT("/")))
	    : event;
}

static bool
is_wanted(const struct events *e, struct text event)
{
	return e->wanted == NULL || text_equal(event, text_of(e->wanted)) ||
	    text_equal(events_base(event), text_of(e->wanted));
}

bool
events_accept(struct events *e, struct text event)
{
	if (!e->has_chosen && is_wanted(e, event)) {
		buf_set(&e->chosen, event);
		e->has_chosen = true;
	}
	const struct text chosen = buf_text(&e->chosen);

	if (e->has_chosen &&
	    (text_equal(event, chosen) ||
		(is_wanted(e, event) && text_equal(without_core(event), without_core(chosen)))))
		return e->found = true;
	(void)intern_add(&e->others, event);
	return false;
}

void
events_end_file(struct events *e, const char *file)
{
	struct buf others = { 0 };
	bool any_wanted = false;

	for (uint32_t i = 0; i < intern_count(&e->others); i++) {
		const struct text event = intern_text(&e->others, i);

		buf_printf(&others, "%s%s", i > 0 ? ", " : "",
		    event.len > 0 ? event.ptr : "one with no name");
		any_wanted |= is_wanted(e, event);
	}
	if (others.len > 0 && !e->found)
		die("%s: it has no event %s, only %s", file,
		    QUOTE(e->has_chosen ? buf_text(&e->chosen) : text_of(e->wanted)), others.at);
	if (any_wanted)
		diag_warn("%s: counted the event %s, and not %s; choose with -e", file,
		    buf_string(&e->chosen), others.at);
	free(others.at);
	intern_free(&e->others);
	e->found = false;
}
