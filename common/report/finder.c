#include "common/report/finder.h"

#include "common/frame/path.h"
#include "common/frame/short_name.h"
#include "common/frame/shown_names.h"
#include "common/report/escape.h"

/* How well an argument describes a frame. It finds those that it describes best. */
enum fit { FIT_NONE, FIT_NAME, FIT_FUNCTION, FIT_FRAME };

void
finder_add(struct finder *f, const char *option, const char *argument)
{
	const struct text source = text_of(argument);
	struct sought s = { .option = option, .argument = argument };
	struct buf fault = { 0 };

	regex_free(regex_compile(source, false, &fault));
	if (fault.len == 0)
		s.pattern = pattern_compile(option, source, source, false);
	VEC_PUSH(f->sought, s);
	free(fault.at);
}

/* An ellipsis stands for any text. A graph that cuts a name's end may also drop its start. */
static bool
is_shown_as(struct text whole, struct text shown)
{
	struct buf visible = { 0 };
	struct text piece = text_before(shown, TEXT(ELLIPSIS));

	escape_visible(&visible, whole, SIZE_MAX);
	struct text rest = buf_text(&visible);
	bool fits = piece.len == shown.len
	    ? text_equal(rest, shown)
	    : text_starts(rest, piece) || text_ends(shown, TEXT(ELLIPSIS));

	for (; fits && piece.len < shown.len; piece = text_before(shown, TEXT(ELLIPSIS))) {
		const size_t at = piece.len > 0 ? text_find(rest, piece) : 0;

		if ((fits = at != NOT_FOUND))
			rest = text_from(rest, at + piece.len);
		shown = text_from(shown, piece.len + strlen(ELLIPSIS));
	}
	fits = fits && text_ends(rest, piece);
	free(visible.at);
	return fits;
}

/* Any number of a path's directories may have been left out. */
static bool
is_path_shown_as(struct text path, struct text shown)
{
	if (path.len > PATH_BYTES_MAX)
		return is_shown_as(path, shown);
	while (path.len > 0 && !is_shown_as(path, shown) &&
	    !is_shown_as(path_without_query(path), shown))
		(void)path_take(&path);
	return path.len > 0;
}

static enum fit
fit_location(const struct frame *f, const struct frame *shown)
{
	if (shown->path.len == 0 || shown->address)
		return FIT_FRAME;
	/* Machine code is shown with its module, but has its source once lines are asked for. */
	if (!is_path_shown_as(f->path, shown->path))
		return shown->line == NO_POSITION && !frame_is_script(shown) &&
			f->line != NO_POSITION && !frame_is_script(f)
		    ? FIT_FUNCTION
		    : FIT_NAME;
	if (shown->line == NO_POSITION ||
	    (shown->line == f->line &&
		(shown->column == NO_POSITION || shown->column == f->column)))
		return FIT_FRAME;
	/* With a column, the line is that of a definition, and so of another function. */
	return f->column == NO_POSITION ? FIT_FUNCTION : FIT_NAME;
}

static enum fit
fit_parts(const struct frame *f, struct text brief, uint32_t number, const struct frame *shown)
{
	const size_t mark = text_find_last(shown->name, TEXT(" #"));
	uint64_t wanted = 0;

	if (is_shown_as(f->name, shown->name) || is_shown_as(brief, shown->name))
		return fit_location(f, shown);
	if (mark == NOT_FOUND || !text_to_unsigned(text_from(shown->name, mark + 2), 10, &wanted) ||
	    !is_shown_as(brief, text_slice(shown->name, 0, mark)))
		return FIT_NONE;
	return wanted == number ? fit_location(f, shown) : FIT_NAME;
}

/* A quick test that rules out most frames: shortening a name adds no word, except in an escape. */
static bool
has_words(struct text frame, struct text shown)
{
	shown = text_before(text_before(shown, TEXT(" ")), TEXT("\\"));
	while (shown.len > 0) {
		const size_t len = text_span(shown, is_alnum);

		if (len > 0 && !text_has(frame, text_slice(shown, 0, len)))
			return false;
		shown = text_from(shown, MAX(len, 1));
	}
	return true;
}

/* The argument is "NAME", "NAME (LOCATION)" or "NAME LOCATION", or a whole frame that was cut. */
static enum fit
fit_of(struct text frame, uint32_t number, const char *argument)
{
	const struct text shown = text_trim(text_of(argument));
	const struct frame f = frame_parse(frame);
	const size_t space = text_find_last(shown, TEXT(" "));
	struct frame readings[] = { frame_named(shown), frame_parse(shown), frame_named(shown) };
	struct buf brief = { 0 };
	enum fit best = FIT_NONE;

	if (space != NOT_FOUND) {
		readings[2].name.len = space;
		frame_parse_location(&readings[2], text_from(shown, space + 1));
	}
	short_name(&brief, &f);
	for (size_t i = 0; i < LENGTH(readings); i++) {
		const enum fit fit = fit_parts(&f, buf_text(&brief), number, &readings[i]);

		best = MAX(best, fit);
	}
	buf_add(&brief, text_from(frame, f.name.len));
	if (!text_ends(shown, TEXT(ELLIPSIS)) &&
	    (is_shown_as(frame, shown) || is_shown_as(buf_text(&brief), shown)))
		best = FIT_FRAME;
	free(brief.at);
	return best;
}

enum found
finder_try(struct finder *f, struct text frame)
{
	bool matches = false, is_candidate = false;

	for (size_t i = 0; i < f->sought.len; i++) {
		struct sought *s = &f->sought.at[i];

		/* After a match, only patterns that still have to prove themselves are tried. */
		if (s->pattern.regex != NULL && !(matches && s->pattern.matched))
			matches |= pattern_find(&s->pattern, frame, NULL);
		is_candidate |= f->named == NULL && !s->pattern.matched &&
		    has_words(frame, text_of(s->argument)) &&
		    fit_of(frame, 0, s->argument) != FIT_NONE;
	}
	if (is_candidate)
		(void)intern_add(&f->candidates, frame);
	const uint32_t id = f->named != NULL ? intern_find(&f->candidates, frame) : NONE;

	if (matches || (id != NONE && f->named[id]))
		return FOUND_YES;
	return is_candidate ? FOUND_MAYBE : FOUND_NO;
}

bool
finder_matched(const struct finder *f)
{
	bool any = false;

	for (size_t i = 0; i < f->sought.len; i++)
		any |= f->sought.at[i].pattern.matched;
	return any;
}

bool
finder_settle(struct finder *f)
{
	const uint32_t n = intern_count(&f->candidates);
	uint32_t *numbers = shown_numbers(&f->candidates);
	enum fit *fits = mem_zeroed(n, sizeof(*fits));
	bool any = false;

	f->named = mem_zeroed(n, sizeof(*f->named));
	for (size_t i = 0; i < f->sought.len; i++) {
		struct sought *s = &f->sought.at[i];
		enum fit best = FIT_FUNCTION;

		if (s->pattern.matched)
			continue;
		for (uint32_t id = 0; id < n; id++) {
			fits[id] =
			    fit_of(intern_text(&f->candidates, id), numbers[id], s->argument);
			best = MAX(best, fits[id]);
		}
		for (uint32_t id = 0; id < n; id++)
			if (fits[id] == best)
				any = s->is_name = f->named[id] = true;
	}
	free(numbers);
	free(fits);
	return any;
}

void
finder_check(const struct finder *f)
{
	for (size_t i = 0; i < f->sought.len; i++) {
		const struct sought *s = &f->sought.at[i];
		const struct text source = text_of(s->argument);

		/* Compiling a malformed pattern exits with the cause. */
		if (!s->is_name && s->pattern.regex == NULL)
			(void)pattern_compile(s->option, source, source, false);
		if (!s->is_name)
			pattern_warn_unmatched(&s->pattern);
	}
}

void
finder_free(struct finder *f)
{
	for (size_t i = 0; i < f->sought.len; i++)
		pattern_free(&f->sought.at[i].pattern);
	free(f->sought.at);
	intern_free(&f->candidates);
	free(f->named);
}
