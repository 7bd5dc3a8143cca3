#include "cmd/foldmd/report.h"

#include "cmd/foldmd/recording.h"
#include "common/base/arithmetic.h"
#include "common/frame/frame.h"
#include "common/frame/owner.h"
#include "common/frame/package.h"
#include "common/io/output.h"
#include "common/report/escape.h"
#include "common/report/numbers.h"

/* No row is shorter than this, which bounds how many need to be tried. */
enum { ROW_BYTES_MIN = 8, DELAY_MAX = 16, TITLE_BYTES_MAX = 120 };
/* The last line may take this part of the budget. */
enum { NEXT_PART = 8 };

bool
report_is_marker(struct text key)
{
	return frame_is_marker(key) &&
	    !text_listed(PACKAGE_APP "|" OWNER_NOT_APP, key, text_equal) && key.ptr[0] == '(';
}

/* A row needs 1% of the total; or, in a flat profile, a tenth of the first row. */
size_t
report_notable_rows(const struct report *r, const struct rows *rows)
{
	size_t n = r->diff || r->all_rows_notable ? rows->len : MIN(rows->len, 1);

	while (n < rows->len &&
	    !(count_under_percent(rows->at[n].heaviness, count_of(1), r->sums->total[0]) &&
		count_under_percent(rows->at[n].heaviness, count_of(10), rows->at[0].heaviness)))
		n++;
	return n;
}

void
report_add(struct report *r, struct section section, size_t most)
{
	if (section.available == 0) {
		section.available = section.rows.len;
		section.fewest = 2;
		most = MIN(report_notable_rows(r, &section.rows), most);
	}
	section.wanted = MIN(section.available, most);
	section.fewest = MIN(section.fewest, section.wanted);
	r->sections[r->nsections++] = section;
}

static void
render_text(struct buf *out, const struct report *r, const struct section *s, size_t n)
{
	(void)r;
	(void)n;
	buf_add(out, buf_text(&s->text));
}

void
report_add_text(struct report *r, struct section section)
{
	section.render = render_text;
	section.available = section.text.len > 0;
	report_add(r, section, 1);
}

size_t
report_minor_rows(const struct report *r)
{
	return r->rows - r->rows / 2;
}

/* A file or an owner changed if it moved by the threshold, the same way as one of its functions. */
static bool *
find_changed(const struct report *r, enum view view, bool by_total)
{
	const struct sums *p = r->sums;
	bool *changed = mem_zeroed(p->tallies[view].len, sizeof(*changed));

	for (uint32_t frame = 0; frame < intern_count(&p->profile->frames); frame++) {
		const uint32_t id = sums_grouping(p, view)->key_of_frame.at[frame];
		const struct change *c = &r->changes.of_key[p->grouping.key_of_frame.at[frame]];

		if (id >= p->tallies[view].len)
			continue;
		const struct count *means =
		    by_total ? p->tallies[view].at[id].total : p->tallies[view].at[id].self;
		const int sign = count_compare(means[AFTER], means[BEFORE]);

		if (r->full)
			changed[id] = sign != 0;
		else if (view == VIEW_FUNCTIONS)
			changed[id] = (by_total ? c->total : c->self) != 0;
		else
			changed[id] |= sign != 0 && c->self == sign &&
			    count_real(heaviness(means)) >= r->changes.least;
	}
	return changed;
}

struct rows
report_rank(const struct report *r, enum view view, bool by_total)
{
	struct rows rows = rows_of(&r->sums->tallies[view], sums_keys(r->sums, view), by_total);
	bool *changed = r->diff ? find_changed(r, view, by_total) : NULL;
	size_t n = 0;

	/* A file that only calls others is still worth a row. */
	rows_drop_weightless(&rows, by_total || view != VIEW_FUNCTIONS);
	for (size_t i = 0; i < rows.len; i++)
		if (changed == NULL || changed[rows.at[i].id])
			rows.at[n++] = rows.at[i];
	free(changed);
	rows.len = n;
	rows_rank(&rows);
	return rows;
}

struct rows
report_hottest(const struct report *r)
{
	struct rows rows = { 0 };

	for (size_t i = 0; i < r->hottest.len; i++)
		VEC_PUSH(rows, r->hottest.at[i]);
	return rows;
}

const char *
report_subject(const struct report *r, bool plural)
{
	static const char *const names[][2] = { { "frame", "frames" }, { "function", "functions" },
		{ "function", "functions" }, { "function", "functions" }, { "file", "files" },
		{ "package", "packages" }, { "owner", "owners" } };

	return names[r->sums->grouping.level][plural];
}

static bool
is_plain(char c)
{
	return is_alnum(c) || (c != '\0' && strchr(" ,.:;'\"()/+=%?-", c) != NULL);
}

static void
add_title(struct buf *out, const struct report *r)
{
	const struct text title = text_trim(text_of(r->title != NULL ? r->title : ""));
	const size_t most = r->full ? SIZE_MAX : TITLE_BYTES_MAX;

	buf_add_string(out, "# ");
	if (r->title == NULL)
		recording_title(out, r);
	else if (text_all(title, is_plain) && !text_has(title, TEXT("://")) &&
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
		number_things(out, s->available - shown[i], s->kind->row_is, s->kind->rows_are);
		any = true;
	}
	if (any)
		buf_add_string(out, ". `--full` lists everything.\n");
	else if (cut)
		buf_printf(out, "\nSome lines were left out to fit %zu bytes.\n", max_bytes);
}

static void
add_abridgements(struct buf *out, const struct report *r)
{
	const struct text parts[] = { r->names.directory, r->names.prefix };
	static const char *const phrases[] = { "Paths are relative to ", "Names leave out " };

	buf_repeat(out, '\n', parts[0].len + parts[1].len > 0);
	for (size_t i = 0; i < LENGTH(parts); i++) {
		if (parts[i].len == 0)
			continue;
		buf_add_string(out, phrases[i]);
		escape_code(out, parts[i], SIZE_MAX, false);
		buf_add_string(out, ".\n");
	}
}

static bool
fits(struct buf *out, const struct report *r, const size_t *shown, size_t max_bytes)
{
	const size_t n = r->nsections;
	size_t untitled = 0, rows = 0;

	for (size_t i = 0; i < n; i++) {
		untitled += r->sections[i].kind->title == NULL;
		rows += shown[i];
	}
	out->len = 0;
	add_title(out, r);
	recording_total(out, r);
	for (size_t i = 0; i < n && out->len <= max_bytes; i++) {
		const struct section *s = &r->sections[i];

		/* On one profile, the first section goes on with the total's paragraph. */
		if (shown[i] > 0 && (i > 0 || r->diff))
			buf_add_byte(out, '\n');
		if (shown[i] > 0 && s->kind->title != NULL)
			buf_printf(out, "## %s\n\n", s->kind->title);
		if (shown[i] > 0)
			s->render(out, r, s, shown[i]);
		if (i + 1 == untitled && rows > 0)
			add_abridgements(out, r);
	}
	add_omissions(out, r, shown, max_bytes);
	if (r->next.len <= max_bytes / NEXT_PART)
		buf_add(out, buf_text(&r->next));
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

		shown[i] = rows >= s->fewest ? (size_t)MIN(rows, s->wanted) : 0;
	}
}

/* Finds the last step that fits. */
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
			recording_total(&out, r);
			buf_printf(&out, "\nAll else was left out to fit %zu bytes.\n", max_bytes);
		}
	}
	output_write(buf_text(&out));
	free(out.at);
}

void
report_free(struct report *r)
{
	for (size_t i = 0; i < r->nsections; i++) {
		struct section *s = &r->sections[i];

		free(s->rows.at);
		free(s->text.at);
		if (s->free_data != NULL)
			s->free_data(s->data);
		else
			free(s->data);
	}
	names_free(&r->names);
	changes_free(&r->changes);
	free(r->branches.at);
	free(r->hottest.at);
	free(r->next.at);
	intern_free(&r->lines);
	free(r->line_weights.at);
}
