#include "cmd/folded2svg/label.h"

#include <inttypes.h>

#include "common/base/utf8.h"
#include "common/frame/frame.h"
#include "common/frame/path.h"
#include "common/frame/short_name.h"
#include "common/report/escape.h"

/* Less than this of a name, or of what qualifies its last component, is only clutter. */
enum { CUT_CELLS_MIN = 4 };

/* In a signature, a space ends the return type. Any other ends what has components. */
static size_t
find_stem(struct text name)
{
	const size_t colon = text_find(name, TEXT(": "));
	const bool is_signature = text_has(name, TEXT("("));
	size_t stem = 0, depth = 0;

	if (text_starts(name, TEXT("RegExp: ")))
		return 0;
	/* A span of a trace is told by its detail, as in "Source: /usr/include/stdio.h". */
	if (colon != NOT_FOUND && colon + 2 < name.len)
		return MAX(colon + 2, path_directory(name).len);
	for (size_t i = 0; i + 1 < name.len; i++) {
		const char c = name.ptr[i], next = name.ptr[i + 1];

		if (depth == 0 && c == ' ' && (!is_signature || (i > 0 && name.ptr[i - 1] == ')')))
			break;
		if (c == '(' || c == '<' || c == '[')
			depth++;
		else if (c == ')' || c == '>' || c == ']')
			depth -= depth > 0;
		else if (depth == 0 && i > 0 && strchr(":.#/ ", c) != NULL &&
		    (is_lower(next) || is_upper(next) || next == '_'))
			stem = i + 1;
	}
	return stem;
}

static void
set_name(struct label *l, const struct flame *flame, uint32_t id)
{
	const enum level level = flame->grouping->level;
	const struct text key = id == NONE ? TEXT("all") : intern_text(&flame->grouping->keys, id),
			  shown = id < intern_count(&flame->shown) ? intern_text(&flame->shown, id)
								   : key;
	const struct frame f = level >= LEVEL_NAME ? frame_named(key) : frame_parse(key);

	l->name.len = l->text.len = l->path.len = l->position.len = 0;
	escape_visible(&l->name, f.name, LABEL_BYTES_MAX);
	if (text_equal(shown, key))
		buf_add(&l->text, buf_text(&l->name));
	else
		escape_visible(&l->text, level >= LEVEL_NAME ? shown : frame_parse(shown).name,
		    LABEL_BYTES_MAX);
	if (level >= LEVEL_FILE)
		l->stem = path_directory(buf_text(&l->text)).len;
	else
		l->stem = f.address ? 0 : find_stem(buf_text(&l->text));
	if (!frame_has_location(&f))
		return;
	escape_visible(&l->path, f.path, LABEL_BYTES_MAX);
	if (f.line != NO_POSITION)
		buf_printf(&l->position, ":%" PRId64, f.line);
	if (TEXT_IS(f.name, FRAME_ANONYMOUS) || TEXT_IS(f.name, FRAME_UNKNOWN)) {
		buf_add_byte(&l->text, ' ');
		l->stem = l->text.len;
		buf_add(&l->text, path_base(path_without_query(buf_text(&l->path))));
		buf_add(&l->text, buf_text(&l->position));
	}
	if (f.column != NO_POSITION)
		buf_printf(&l->position, ":%" PRId64, f.column);
}

/* A function that only moved to another file keeps its label. */
static void
add_former(struct label *l, struct text key, enum level level)
{
	const struct frame old = level >= LEVEL_NAME ? frame_named(key) : frame_parse(key);
	struct buf text = { 0 }, shortened = { 0 };

	escape_visible(&l->former, key, LABEL_BYTES_MAX);
	escape_visible(&text, old.name, LABEL_BYTES_MAX);
	if (!text_equal(buf_text(&text), buf_text(&l->name))) {
		text.len = 0;
		short_name(&shortened, &old);
		escape_visible(&text, buf_text(&shortened), LABEL_BYTES_MAX);
		buf_add_string(&text, " " ARROW " ");
		l->stem += text.len;
		buf_add(&text, buf_text(&l->text));
		l->text.len = 0;
		buf_add(&l->text, buf_text(&text));
	}
	free(text.at);
	free(shortened.at);
}

void
label_set(struct label *l, const struct flame *f, uint32_t key)
{
	set_name(l, f, key);
	l->former.len = 0;
	if (key != NONE && f->former != NULL && f->former[key] != NONE)
		add_former(l, intern_text(&f->former_keys, f->former[key]), f->grouping->level);
}

void
label_add_frame(struct buf *out, const struct label *l)
{
	buf_add(out, buf_text(&l->name));
	if (l->path.len == 0)
		return;
	buf_add_string(out, " (");
	buf_add(out, buf_text(&l->path));
	buf_add(out, buf_text(&l->position));
	buf_add_byte(out, ')');
}

void
label_free(struct label *l)
{
	free(l->name.at);
	free(l->text.at);
	free(l->path.at);
	free(l->position.at);
	free(l->former.at);
}

static size_t
take_cells(struct text *t)
{
	const uint32_t c = utf8_take(t);

	/* Past the alphabets, only punctuation and arrows are sure to be narrow. */
	return c < 0x1100 || (c >= 0x2000 && c < 0x2200) ? 1 : 2;
}

size_t
label_cells(struct text t)
{
	size_t cells = 0;

	while (t.len > 0)
		cells += take_cells(&t);
	return cells;
}

void
label_fit(struct buf *out, struct text t, size_t stem, size_t cells)
{
	size_t needed = label_cells(t);

	if (needed <= cells) {
		buf_add(out, t);
		return;
	}
	if (cells < CUT_CELLS_MIN)
		return;
	/* The last component says most, so what qualifies it goes first. */
	struct text rest = text_from(t, stem);
	const size_t last = label_cells(rest);

	if (last < cells) {
		const bool is_word = t.ptr[stem - 1] == ' ';

		while (needed >= cells)
			needed -= take_cells(&t);
		buf_add_string(out, ELLIPSIS);
		buf_add(out, is_word || needed < last + CUT_CELLS_MIN ? rest : t);
		return;
	}
	const size_t room = last == cells ? cells : cells - 1;
	size_t end = stem;

	for (size_t used = 0; rest.len > 0 && (used += take_cells(&rest)) <= room;)
		end = t.len - rest.len;
	buf_add(out, text_slice(t, stem, end));
	if (end < t.len)
		buf_add_string(out, ELLIPSIS);
}
