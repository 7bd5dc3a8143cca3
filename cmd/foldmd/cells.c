#include "cmd/foldmd/cells.h"

#include <inttypes.h>

#include "common/frame/frame.h"
#include "common/frame/package.h"
#include "common/frame/path.h"
#include "common/report/escape.h"
#include "common/report/numbers.h"

enum { NAME_BYTES_MAX = 100 };
/* With fewer samples, one of them is more than a tenth of a percent. */
#define SAMPLES_FOR_TENTHS 1000

void
cells_weight(struct buf *out, const struct report *r, struct count weight)
{
	number_weight(out, weight, r->header->unit);
}

void
cells_before_and_after(struct buf *out, const struct report *r, const struct count *counts)
{
	cells_weight(out, r, counts[BEFORE]);
	buf_add_string(out, " " ARROW " ");
	cells_weight(out, r, counts[AFTER]);
}

void
cells_change(struct buf *out, const struct report *r, const struct count *counts)
{
	number_change(out, counts, r->header->unit);
}

/* A whole count with no unit cannot have come from more samples than it says. */
static bool
has_few_samples(const struct report *r, size_t side)
{
	const struct count total = r->sums->total[side];
	double sample = r->diff ? r->comparison->sampling.sample.of[side]
				: sampling_weight(r->sums->profile, side);

	if (sample == 0 && r->header->unit >= UNIT_COUNT && total.nanos == 0)
		sample = 1 / (double)r->sums->profile->n[side];
	return count_real(total) < SAMPLES_FOR_TENTHS * sample;
}

static bool
is_coarse(const struct report *r)
{
	return has_few_samples(r, BEFORE) && (!r->diff || has_few_samples(r, AFTER));
}

void
cells_percent(struct buf *out, const struct report *r, struct count part, struct count whole)
{
	(is_coarse(r) ? number_coarse_share : number_share)(out, part, whole);
}

void
cells_share(struct buf *out, const struct report *r, struct count weight)
{
	cells_percent(out, r, weight, r->sums->total[0]);
}

void
cells_relative_change(struct buf *out, const struct report *r, const struct count *counts)
{
	const int order = count_compare(counts[AFTER], counts[BEFORE]);

	if (number_is_manifold(counts)) {
		number_relative_change(out, counts);
	} else if (order < 0 && count_is_zero(counts[AFTER])) {
		buf_add_string(out, "gone");
	} else {
		buf_add_string(out, order > 0 ? "+" : order < 0 ? "-" : "");
		cells_percent(out, r, heaviness(counts), counts[BEFORE]);
	}
}

size_t
cells_name_limit(const struct report *r)
{
	return r->full ? SIZE_MAX : NAME_BYTES_MAX;
}

static void
add_encoded(struct buf *out, struct text t, const char *allowed)
{
	for (size_t i = 0; i < t.len; i++) {
		if (is_alnum(t.ptr[i]) || strchr(allowed, t.ptr[i]) != NULL)
			buf_add_byte(out, t.ptr[i]);
		else
			buf_printf(out, "%%%02X", (unsigned char)t.ptr[i]);
	}
}

/* Returns what {path} stands for, or nothing for a file that the template would not reach. */
static struct text
linked_path(const struct report *r, struct text path)
{
	if (r->link == NULL ||
	    (path_has_scheme(path) && names_relative(&r->names, path).len == path.len))
		return TEXT("");
	/* An editor wants the path on this machine, and a web site the one within the project. */
	if (!text_starts(text_of(r->link), TEXT("http")))
		return frame_source(path);
	if (!package_is_app(path))
		return TEXT("");
	path = frame_source(path);
	if (!path_is_absolute(path) && !path_has_scheme(path))
		return path;
	path = names_relative(&r->names, path);
	return text_from(path, text_span(path, is_separator));
}

static void
add_link(struct buf *out, const struct report *r, struct text path, int64_t line)
{
	for (struct text t = text_of(r->link); t.len > 0;) {
		size_t used = strlen("{path}");

		if (text_starts(t, TEXT("{path}")))
			add_encoded(out, path, "/-._~");
		else if (text_starts(t, TEXT("{line}")))
			buf_printf(out, "%" PRId64, MAX(line, 1));
		else
			add_encoded(out, text_slice(t, 0, used = 1), "/-._~:?#&=%+@,;!$*");
		t = text_from(t, used);
	}
}

static void
add_place(struct buf *out, const struct report *r, const struct frame *f, bool in_table)
{
	const struct text target = linked_path(r, f->path);
	struct buf place = { 0 };

	if (path_is_library(frame_source(f->path)) && !r->full)
		buf_add(&place, path_base(f->path));
	else
		names_add_path(&place, &r->names, f->path);
	if (f->line != NO_POSITION)
		buf_printf(&place, ":%" PRId64, f->line);
	if (f->line != NO_POSITION && f->column != NO_POSITION)
		buf_printf(&place, ":%" PRId64, f->column);
	buf_add_string(out, target.len > 0 ? "[" : "");
	escape_code(out, buf_text(&place), cells_name_limit(r), in_table);
	if (target.len > 0) {
		buf_add_string(out, "](");
		add_link(out, r, target, f->line);
		buf_add_byte(out, ')');
	}
	free(place.at);
}

static void
add_name(struct buf *out, const struct report *r, struct text key, bool located, bool in_table)
{
	struct buf name = { 0 };

	names_add_name(&name, &r->names, key, located);
	escape_code(out, buf_text(&name), cells_name_limit(r), in_table);
	free(name.at);
}

void
cells_mention(struct buf *out, const struct report *r, uint32_t key)
{
	struct buf name = { 0 };

	names_add_short(&name, &r->names, key, false);
	escape_code(out, buf_text(&name), cells_name_limit(r), false);
	free(name.at);
}

void
cells_introduce(struct buf *out, const struct report *r, struct text key)
{
	const struct frame f = frame_parse(key);
	const bool located = names_is_located(&r->names, &f);

	add_name(out, r, key, located, false);
	if (!located)
		return;
	buf_add_string(out, " at ");
	add_place(out, r, &f, false);
}

void
cells_end_row(struct buf *out, const struct report *r, struct text key, bool located)
{
	const struct frame f = frame_parse(key);

	buf_add_byte(out, ' ');
	add_name(out, r, key, located, true);
	buf_add_string(out, located ? " | " : "");
	if (located && frame_has_location(&f))
		add_place(out, r, &f, true);
	buf_add_string(out, " |\n");
}
