#include "common/report/table.h"

#include <locale.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

#include "common/base/utf8.h"
#include "common/frame/frame.h"
#include "common/io/output.h"
#include "common/report/escape.h"

/* A figure is dropped to leave names this much room, and a column with no title to leave more. */
enum { GAP = 2, NAME_WIDTH_MIN = 28, NAME_WIDTH_AMPLE = 50, LOCATION_WIDTH_MIN = 8 };

/* The columns to fit a table to: COLUMNS, else the terminal's, else SIZE_MAX. */
static size_t
available_width(void)
{
	const char *columns = getenv("COLUMNS");
	uint64_t n = 0;

	if (columns != NULL && text_to_unsigned(text_of(columns), 10, &n) && n > 0 &&
	    n <= UINT16_MAX)
		return (size_t)n;
#ifdef TIOCGWINSZ
	struct winsize size;

	if (ioctl(output_descriptor(), TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
		return size.ws_col;
#endif
	return isatty(output_descriptor()) ? 80 : SIZE_MAX;
}

struct buf *
table_cell(struct table *g)
{
	VEC_PUSH(g->starts, g->text.len);
	return &g->text;
}

static struct text
cell_at(const struct table *g, size_t i)
{
	return text_slice(buf_text(&g->text), g->starts.at[i],
	    i + 1 < g->starts.len ? g->starts.at[i + 1] : g->text.len);
}

/* Where the C library knows no width, as with no UTF-8 locale, assuming two keeps a line short. */
static size_t
width_of(uint32_t c)
{
	const int width = c < 0x80 || c == UTF8_REPLACEMENT ? 1 : wcwidth((wchar_t)c);

	return width >= 0 ? (size_t)width : 2;
}

static size_t
text_width(struct text t)
{
	size_t width = 0;

	while (t.len > 0)
		width += width_of(utf8_take(&t));
	return width;
}

static bool
is_in_own_name(char c)
{
	return c != ':' && c != '/';
}

/* Appends as much of the start, or of the end, as fits. */
static void
add_part(struct buf *out, struct text t, size_t room, bool end)
{
	struct text rest = t;

	for (size_t left = text_width(t); end && left > room;)
		left -= width_of(utf8_take(&t));
	for (size_t used = 0; !end && rest.len > 0;) {
		const size_t before = t.len - rest.len;

		if ((used += width_of(utf8_take(&rest))) > room) {
			t.len = before;
			break;
		}
	}
	buf_add(out, t);
}

/* The directories go first, then the file, then what qualifies the function's own name. */
static void
add_fitted(struct buf *out, struct text key, size_t room)
{
	const struct text name = frame_parse(key).name;
	const size_t width = text_width(name);

	if (text_width(key) <= room) {
		buf_add(out, key);
	} else if (name.len < key.len && width + LOCATION_WIDTH_MIN <= room) {
		buf_add(out, text_slice(key, 0, name.len + strlen(" (")));
		buf_add_string(out, ELLIPSIS);
		add_part(out, key, room - width - strlen(" (") - 1, true);
	} else if (width <= room) {
		buf_add(out, name);
	} else {
		const size_t own =
		    text_width(text_from(name, name.len - text_span_back(name, is_in_own_name)));
		const size_t tail = own < room ? MAX(own, room * 2 / 3) : room / 3;

		add_part(out, name, room - 1 - tail, false);
		buf_add_string(out, ELLIPSIS);
		add_part(out, name, tail, true);
	}
}

/* Sets the figures' widths, 0 for those that are dropped, and returns the room for names. */
static size_t
lay_out(const struct table *g, size_t *widths, size_t available)
{
	const size_t n = g->ncolumns;
	size_t used = 0;

	for (size_t i = 0; i < n; i++)
		widths[i] = strlen(g->columns[i].title);
	for (size_t i = 0; i < g->starts.len && n > 0; i++)
		widths[i % n] = MAX(widths[i % n], cell_at(g, i).len);
	for (size_t i = 0; i + 1 < n; i++)
		used += widths[i] > 0 ? widths[i] + GAP : 0;
	for (unsigned level = TABLE_COLUMNS_MAX; level > 0; level--) {
		for (size_t i = 0; i + 1 < n; i++) {
			const size_t wanted =
			    g->columns[i].title[0] != '\0' ? NAME_WIDTH_MIN : NAME_WIDTH_AMPLE;

			if (g->columns[i].dispensable != level || widths[i] == 0 ||
			    used + MIN(widths[n - 1], wanted) <= available)
				continue;
			used -= widths[i] + GAP;
			widths[i] = 0;
		}
	}
	return available > used ? available - used : 1;
}

void
table_write(struct table *g)
{
	const size_t n = g->ncolumns;
	size_t widths[TABLE_COLUMNS_MAX] = { 0 };
	const size_t room = lay_out(g, widths, available_width());
	struct buf line = { 0 }, name = { 0 };

	/* Widths are those of UTF-8, so that output is the same in every locale. */
	if (setlocale(LC_CTYPE, "C.UTF-8") == NULL)
		(void)setlocale(LC_CTYPE, "en_US.UTF-8");
	for (size_t i = 0; i < n + g->starts.len; i++) {
		const struct table_column *column = &g->columns[i % n];
		const struct text cell = i < n ? text_of(column->title) : cell_at(g, i - n);

		if (i % n == n - 1) {
			name.len = 0;
			escape_visible(&name, cell, SIZE_MAX);
			add_fitted(&line, buf_text(&name), room);
			buf_add_byte(&line, '\n');
			output_write(buf_text(&line));
			line.len = 0;
		} else if (widths[i % n] > 0) {
			const size_t padding = widths[i % n] - cell.len;

			buf_repeat(&line, ' ', column->left ? 0 : padding);
			buf_add(&line, cell);
			buf_repeat(&line, ' ', GAP + (column->left ? padding : 0));
		}
	}
	(void)setlocale(LC_CTYPE, "C");
	free(line.at);
	free(name.at);
	VEC_FREE(g->text);
	VEC_FREE(g->starts);
}

void
table_write_prose(struct text prose)
{
	const size_t width = available_width();

	while (prose.len > width) {
		const size_t space = text_find_last(text_slice(prose, 0, width + 1), TEXT(" "));
		size_t end = MIN(space, width);

		while (end < prose.len && utf8_is_continuation(prose.ptr[end]))
			end++;
		output_write(text_slice(prose, 0, end));
		output_string("\n");
		prose = text_from(prose, end + (space != NOT_FOUND));
	}
	output_write(prose);
	output_string("\n");
}
