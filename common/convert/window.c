#include "common/convert/window.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/base/arithmetic.h"

/* A slice's name tells milliseconds, and each slice has a copy of its stacks. */
enum { MILLISECOND = 1000000, SLICES_MAX = 1000000, SECONDS_DIGITS = 4 };

#define WHOLE_SHARE ((uint64_t)100 * COUNT_ONE)

void
window_option(struct window *w, const struct options *o, size_t part)
{
	static const struct {
		const char *suffix;
		int shift;
	} units[] = { { "ns", 0 }, { "us", 3 }, { "ms", 6 }, { "s", 9 }, { "%", 9 }, { "", 9 } };
	struct text t = text_of(o->value);
	struct count c = { 0 };
	size_t i = 0;

	while (!text_ends(t, text_of(units[i].suffix)))
		i++;
	t.len -= strlen(units[i].suffix);
	const enum count_syntax syntax = count_parse(t, units[i].shift, &c);
	const struct moment m = { o->value, syntax == COUNT_NEGATIVE, units[i].suffix[0] == '%',
		c.whole };

	if ((syntax != COUNT_OK && !m.from_end) ||
	    m.amount > (m.is_share ? WHOLE_SHARE : (uint64_t)TIME_MAX))
		options_bad_value(o, "a time, such as 2.5, 300ms, -1s or 50%");
	if (part == WINDOW_SLICE && (m.from_end || m.amount < (m.is_share ? 1 : MILLISECOND)))
		options_bad_value(o, "a length of at least 1ms");
	w->given[part] = m;
	w->active = true;
}

static int64_t
length_of(const struct window *w, const struct moment *m)
{
	return (int64_t)(m->is_share ? count_prorate(m->amount, (uint64_t)w->duration, WHOLE_SHARE)
				     : m->amount);
}

static int64_t
time_of(const struct window *w, const struct moment *m, int64_t last, int64_t otherwise)
{
	if (m->text == NULL)
		return otherwise;
	return m->from_end ? last - length_of(w, m) : w->start + length_of(w, m);
}

void
window_place(struct window *w, int64_t first, int64_t last, int64_t end, const char *file)
{
	const struct moment *slice = &w->given[WINDOW_SLICE];

	w->start = first;
	w->duration = end - first;
	w->from = time_of(w, &w->given[WINDOW_FROM], last, first);
	w->to = time_of(w, &w->given[WINDOW_TO], last, INT64_MAX);
	if (slice->text == NULL)
		return;
	w->slice = MAX(length_of(w, slice), MILLISECOND);
	if ((MIN(w->to, end) - MAX(w->from, first)) / w->slice > SLICES_MAX)
		die("%s: --slice %s makes over a million slices", file, slice->text);
}

int64_t
window_next_edge(const struct window *w, int64_t time)
{
	return w->slice > 0 ? MIN(time - (time - w->start) % w->slice + w->slice, w->to) : w->to;
}

void
window_name_slice(const struct window *w, int64_t time, struct buf *out)
{
	const int64_t ms = (time - w->start) / w->slice * w->slice / MILLISECOND;
	const int digits = snprintf(NULL, 0, "%" PRId64, w->duration / COUNT_ONE);

	buf_printf(
	    out, "%0*" PRId64 ".%03" PRId64 "s", MAX(digits, SECONDS_DIGITS), ms / 1000, ms % 1000);
}
