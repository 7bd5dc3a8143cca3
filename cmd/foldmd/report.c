#include "cmd/foldmd/report.h"

#include "cmd/foldmd/cells.h"
#include "cmd/foldmd/outline.h"
#include "common/io/output.h"
#include "common/report/escape.h"

/* No row is shorter than this, which bounds how many need to be tried. */
enum { ROW_BYTES_MIN = 8, DELAY_MAX = 16, TITLE_BYTES_MAX = 120 };

void
report_add(struct report *r, struct section section, size_t most)
{
	if (section.available == 0)
		section.available = section.rows.len;
	section.wanted = MIN(section.available, most);
	r->sections[r->nsections++] = section;
}

void
report_plan(struct report *r, const struct section_kind *kinds, size_t n)
{
	for (size_t i = 0; i < n; i++)
		if (kinds[i].view == VIEW_FUNCTIONS ||
		    r->model->views[kinds[i].view].grouping.level != r->level)
			kinds[i].plan(r, (struct section){ .kind = &kinds[i] });
}

size_t
report_minor_rows(const struct report *r)
{
	return r->rows - r->rows / 2;
}

size_t
report_table_rows(const struct report *r, const struct section_kind *kind)
{
	return kind->view == VIEW_FUNCTIONS ? r->rows : report_minor_rows(r);
}

struct rows
report_rank(const struct report *r, const struct section_kind *kind)
{
	const size_t view = kind->view;
	const struct view *v = &r->model->views[view];
	struct rows rows = rows_of(&v->tally, &v->grouping.keys, kind->by_total);
	size_t n = 0;

	for (size_t i = 0; i < rows.len; i++) {
		const struct row *row = &rows.at[i];
		/* A file that only calls others is still worth a row. */
		const bool matters = r->diff || view == VIEW_FUNCTIONS
		    ? !count_is_zero(row->heaviness)
		    : has_weight(row->weights->total);

		if (matters && count_compare(row->heaviness, r->smallest) >= 0)
			rows.at[n++] = *row;
	}
	rows.len = n;
	rows_rank(&rows);
	return rows;
}

const char *
report_subject(const struct report *r, bool plural)
{
	static const char *const names[][2] = { { "frame", "frames" }, { "function", "functions" },
		{ "function", "functions" }, { "function", "functions" }, { "file", "files" },
		{ "package", "packages" } };

	return names[r->level][plural];
}

static bool
is_plain(char c)
{
	return is_alnum(c) || (c != '\0' && strchr(" ,.:;'\"()/+=%?-", c) != NULL);
}

static void
add_title(struct buf *out, const struct report *r)
{
	const struct text title = text_trim(text_of(r->title));
	const size_t most = r->full ? SIZE_MAX : TITLE_BYTES_MAX;

	buf_add_string(out, "# ");
	if (text_all(title, is_plain) && !text_has(title, TEXT("://")) &&
	    !text_has(title, TEXT("www.")))
		escape_visible(out, title, most);
	else
		escape_code(out, title, most, false);
	buf_add_string(out, "\n\n");
}

static void
add_omissions(struct buf *out, const struct report *r, const size_t *shown, size_t max_bytes)
{
	bool cut = false, any = false;

	for (size_t i = 0; i < r->nsections; i++)
		cut |= shown[i] < r->sections[i].wanted;
	for (size_t i = 0; i < r->nsections; i++) {
		const struct section *s = &r->sections[i];

		if (s->kind->rows_are == NULL || shown[i] == s->available)
			continue;
		if (!any && cut)
			buf_printf(out, "\nLeft out to fit %zu bytes: ", max_bytes);
		else
			buf_add_string(out, any ? ", " : "\nLeft out: ");
		buf_printf(out, "%zu %s", s->available - shown[i], s->kind->rows_are);
		any = true;
	}
	if (any)
		buf_add_string(out, ". `--full` lists everything.\n");
	else if (cut)
		buf_printf(out, "\nSome lines were left out to fit %zu bytes.\n", max_bytes);
}

static bool
fits(struct buf *out, const struct report *r, const size_t *shown, size_t max_bytes)
{
	bool directory_named = r->directory.len == 0;

	out->len = 0;
	add_title(out, r);
	(r->diff ? diff_summarise : profile_summarise)(out, r);
	for (size_t i = 0; i < r->nsections && out->len <= max_bytes; i++) {
		const struct section *s = &r->sections[i];

		if (shown[i] == 0)
			continue;
		if (!directory_named) {
			buf_add_string(out, "Paths are relative to ");
			escape_code(out, r->directory, SIZE_MAX, false);
			buf_add_string(out, ".\n");
			directory_named = true;
		}
		buf_add_byte(out, '\n');
		if (s->kind->title != NULL)
			buf_printf(out, "## %s\n\n", s->kind->title);
		s->render(out, r, s, shown[i]);
	}
	add_omissions(out, r, shown, max_bytes);
	return out->len <= max_bytes;
}

static void
allot(size_t *shown, const struct report *r, uint64_t step)
{
	for (size_t i = 0; i < r->nsections; i++) {
		const struct section *s = &r->sections[i];
		const uint64_t rows = step > s->kind->delay
		    ? 1 + (step - s->kind->delay - 1) * s->kind->pace / 10
		    : 0;

		shown[i] = (size_t)MIN(rows, s->wanted);
	}
}

/* Finds the last step that fits, and spends what is left on single rows. */
static void
fill_budget(struct buf *out, const struct report *r, size_t *shown, size_t max_bytes)
{
	uint64_t low = 0, high = (uint64_t)max_bytes / ROW_BYTES_MIN * 10 + DELAY_MAX;

	while (low < high) {
		/* Doubling first spares the rendering of reports that are far too long. */
		const uint64_t step = MIN(low + (high - low + 1) / 2, 2 * low + DELAY_MAX);

		allot(shown, r, step);
		if (fits(out, r, shown, max_bytes))
			low = step;
		else
			high = step - 1;
	}
	allot(shown, r, low);
	for (size_t i = 0; i < r->nsections; i++) {
		if (shown[i] == r->sections[i].wanted)
			continue;
		shown[i]++;
		if (!fits(out, r, shown, max_bytes))
			shown[i]--;
	}
}

void
report_write(const struct report *r, size_t max_bytes)
{
	size_t shown[SECTIONS_MAX] = { 0 };
	struct buf out = { 0 };

	for (size_t i = 0; i < r->nsections; i++)
		shown[i] = MIN(r->sections[i].wanted, max_bytes / ROW_BYTES_MIN);
	if (!fits(&out, r, shown, max_bytes)) {
		fill_budget(&out, r, shown, max_bytes);
		/* With no rows at all it can still be too long, if the title is. */
		if (!fits(&out, r, shown, max_bytes)) {
			out.len = 0;
			(r->diff ? diff_summarise : profile_summarise)(&out, r);
			buf_printf(&out, "\nAll else was left out to fit %zu bytes.\n", max_bytes);
		}
	}
	output_write(buf_text(&out));
	free(out.at);
}

void
report_free(struct report *r)
{
	for (size_t i = 0; i < r->nsections; i++)
		free(r->sections[i].rows.at);
	outline_free(r->outline);
	free(r->callers.at);
	free(r->callees.at);
}
