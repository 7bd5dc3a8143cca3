#include "cmd/foldlist/render.h"

#include <inttypes.h>

#include "common/frame/frame.h"
#include "common/frame/shown_names.h"
#include "common/io/output.h"
#include "common/report/escape.h"
#include "common/report/numbers.h"

enum { CONTEXT = 2, TAB_WIDTH = 4, WEIGHT_WIDTH = 10, NAME_BYTES_MAX = 100, TEXT_BYTES_MAX = 200 };

static void
end_line(struct buf *out)
{
	out->len -= text_span_back(buf_text(out), is_blank);
	buf_add_byte(out, '\n');
	output_write(buf_text(out));
	out->len = 0;
}

void
render_grep(const struct listing *l, struct sources *sources)
{
	struct buf out = { 0 };

	for (size_t i = 0; i < l->lines.len; i++) {
		const struct source_line *line = &l->lines.at[i];

		escape_visible(&out, sources_find(sources, line->path), SIZE_MAX);
		buf_printf(&out, ":%" PRIu32 ": ", line->number);
		count_append(&out, line->self);
		buf_add_byte(&out, ' ');
		count_append(&out, line->total);
		buf_add_byte(&out, ' ');
		escape_visible(
		    &out, frame_parse(l->functions.at[line->function].key).name, SIZE_MAX);
		end_line(&out);
	}
	free(out.at);
}

static void
write_heading(struct buf *out, const struct listing *l, struct text name, const struct weights *w)
{
	const struct count weights[] = { w->self[0], w->total[0] };

	escape_visible(out, name, NAME_BYTES_MAX);
	for (size_t i = 0; i < LENGTH(weights); i++) {
		buf_add_string(out, i == 0 ? ": self " : ", total ");
		number_weight(out, weights[i], l->unit);
		buf_add_string(out, l->unit == UNIT_SAMPLES ? " samples (" : " (");
		number_share(out, weights[i], l->total);
		buf_add_byte(out, ')');
	}
	end_line(out);
}

static void
add_weight(struct buf *out, struct count weight, enum unit unit)
{
	struct buf cell = { 0 };

	if (!count_is_zero(weight))
		number_weight(&cell, weight, unit);
	buf_printf(out, "%*s ", WEIGHT_WIDTH, buf_string(&cell));
	free(cell.at);
}

static void
add_source(struct buf *out, struct text line)
{
	struct buf spaced = { 0 };

	for (size_t i = 0; i < line.len; i++) {
		if (line.ptr[i] == '\t')
			buf_repeat(&spaced, ' ', TAB_WIDTH - spaced.len % TAB_WIDTH);
		else
			buf_add_byte(&spaced, line.ptr[i]);
	}
	escape_visible(out, buf_text(&spaced), TEXT_BYTES_MAX);
	free(spaced.at);
}

/* Writes the lines that a function has in one file, with the text around them. */
static void
write_part(struct buf *out, const struct source_line *lines, size_t n, struct sources *sources,
    enum unit unit)
{
	const struct text path = sources_read(sources, lines->path);
	const uint64_t length = sources->lines.len;
	uint64_t next = 1;

	if (length > 0 && lines[n - 1].number > length)
		diag_warn("%s has no line %" PRIu32
			  "; if it is not the file that ran, see --source",
		    QUOTE(path), lines[n - 1].number);
	buf_printf(out, "%*s %*s   line  ", WEIGHT_WIDTH, "self", WEIGHT_WIDTH, "total");
	escape_visible(out, path, SIZE_MAX);
	end_line(out);
	for (size_t i = 0; i < n; i++) {
		const uint64_t own = lines[i].number, context = own <= length ? CONTEXT : 0;
		const uint64_t first = MAX(own, next + context) - context;
		const uint64_t last = MIN(MIN(own + context, MAX(own, length)),
		    i + 1 < n ? lines[i + 1].number - 1 : UINT32_MAX);

		if (i > 0 && first > next && length > 0) {
			buf_printf(out, "%*s %*s %6s", WEIGHT_WIDTH, "", WEIGHT_WIDTH, "", "...");
			end_line(out);
		}
		for (next = first; next <= last; next++) {
			add_weight(out, next == own ? lines[i].self : count_of(0), unit);
			add_weight(out, next == own ? lines[i].total : count_of(0), unit);
			buf_printf(out, "%6" PRIu64 "  ", next);
			add_source(out, next <= length ? sources->lines.at[next - 1] : TEXT(""));
			end_line(out);
		}
	}
}

static int
by_place(const void *first, const void *second)
{
	const struct source_line *a = first, *b = second;

	if (a->function != b->function)
		return ORDER(a->function, b->function);
	return a->file != b->file ? ORDER(a->file, b->file) : ORDER(a->number, b->number);
}

void
render_table(struct listing *l, struct sources *sources)
{
	struct intern shown = shown_names(&l->names, NAME_BYTES_MAX), files = { 0 };
	struct source_line *lines = l->lines.at;
	struct buf out = { 0 };

	for (size_t i = 0; i < l->lines.len; i++)
		lines[i].file = intern_add(&files, lines[i].path);
	VEC_SORT(l->lines, by_place);
	for (size_t function = 0, i = 0; function < l->functions.len; function++) {
		const struct row *row = &l->functions.at[function];

		output_string(function > 0 ? "\n" : "");
		write_heading(
		    &out, l, frame_parse(intern_text(&shown, row->id)).name, row->weights);
		shown_warn_if_mangled(row->key);
		for (size_t end = i; i < l->lines.len && lines[i].function == function; i = end) {
			while (end < l->lines.len && lines[end].function == function &&
			    lines[end].file == lines[i].file)
				end++;
			write_part(&out, &lines[i], end - i, sources, l->unit);
		}
	}
	intern_free(&shown);
	intern_free(&files);
	free(out.at);
}
