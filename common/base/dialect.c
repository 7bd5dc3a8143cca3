#include "common/base/dialect.h"

#include "common/base/array.h"

struct translator {
	struct translation out;
	struct text rest;
	bool ignore_case; /* Done here, since PCRE2 would not keep to ASCII. */
	VEC(size_t) open; /* Where each unclosed group starts in the output. */
	size_t item;      /* Where the last thing that can be repeated does, or NOT_FOUND. */
};

uint32_t
dialect_take_character(struct text *t)
{
	const struct text all = *t;
	const uint32_t c = utf8_take(t);

	if (c < DIALECT_STRAY + 0x80 &&
	    (c != UTF8_REPLACEMENT || text_starts(all, TEXT("\xef\xbf\xbd"))))
		return c;
	*t = text_from(all, 1);
	return DIALECT_STRAY + (unsigned char)all.ptr[0];
}

static bool
next_is_in(const struct translator *t, size_t ahead, const char *set)
{
	return t->rest.len > ahead && t->rest.ptr[ahead] != '\0' &&
	    strchr(set, t->rest.ptr[ahead]) != NULL;
}

static void
copy(struct translator *t, size_t len)
{
	len = MIN(len, t->rest.len);
	buf_add(&t->out.text, text_slice(t->rest, 0, len));
	t->rest = text_from(t->rest, len);
}

static void
copy_through(struct translator *t, const char *ends)
{
	while (t->rest.len > 0 && !next_is_in(t, 0, ends))
		copy(t, 1);
	copy(t, 1);
}

static bool
replace(struct translator *t, const char *ours, const char *theirs)
{
	if (!text_take(&t->rest, text_of(ours)))
		return false;
	buf_add_string(&t->out.text, theirs);
	return true;
}

static void
add_range(struct translator *t, uint32_t low, uint32_t high)
{
	buf_printf(&t->out.text, "\\x{%x}-\\x{%x}", low, high);
	for (uint32_t c = MAX(low, 'A'); t->ignore_case && c <= MIN(high, 'z'); c++)
		if (is_lower((char)(c | 0x20)))
			buf_add_byte(&t->out.text, (char)(c ^ 0x20));
}

static void
add_character(struct translator *t, uint32_t c)
{
	if (t->ignore_case && c < 0x80 && is_lower((char)(c | 0x20)))
		buf_printf(&t->out.text, "[%c%c]", (char)c, (char)(c ^ 0x20));
	else
		buf_printf(&t->out.text, "\\x{%x}", c);
}

/* Takes \\, \t, \n, \r, \xHH or \uHHHH. Returns NONE for anything else. */
static uint32_t
take_character_escape(struct translator *t)
{
	static const char letters[] = "\\tnr", meanings[] = "\\\t\n\r";
	const size_t len = next_is_in(t, 1, "x") ? 4 : next_is_in(t, 1, "u") ? 6 : 2;
	uint64_t c = 0;

	if (!next_is_in(t, 0, "\\") || t->rest.len < len)
		return NONE;
	if (next_is_in(t, 1, letters))
		c = (uint64_t)meanings[strchr(letters, t->rest.ptr[1]) - letters];
	else if (len == 2 || !text_to_unsigned(text_slice(t->rest, 2, len), 16, &c))
		return NONE;
	t->rest = text_from(t->rest, len);
	return (uint32_t)c;
}

/* The length of a [:class:], [.symbol.] or [=equivalent=] at the start, or 0. */
static size_t
inner_bracket_length(struct text t)
{
	if (t.len < 2 || t.ptr[0] != '[' || (t.ptr[1] != ':' && t.ptr[1] != '.' && t.ptr[1] != '='))
		return 0;
	const size_t end =
	    text_find(text_from(t, 2), (struct text){ (char[]){ t.ptr[1], ']' }, 2 });
	return end != NOT_FOUND ? end + 4 : 0;
}

size_t
dialect_bracket_length(struct text t)
{
	struct text rest = text_from(t, 1);

	(void)text_take(&rest, TEXT("^"));
	(void)text_take(&rest, TEXT("]"));
	while (rest.len > 0 && rest.ptr[0] != ']')
		rest = text_from(rest, MAX(inner_bracket_length(rest), 1));
	return rest.len > 0 ? t.len - rest.len + 1 : 0;
}

/* Returns a character; or NONE for a class, which it writes. */
static uint32_t
take_member(struct translator *t)
{
	const size_t len = inner_bracket_length(t->rest);
	uint32_t c = NONE;

	if (next_is_in(t, 0, "\\") && next_is_in(t, 1, "dswDSW")) {
		/* PCRE2 10.42 forgets these characters if a [:class:] follows. */
		if (next_is_in(t, 1, "DSW"))
			add_range(t, 0x80, DIALECT_STRAY + 0xff);
		copy(t, 2);
	} else if (next_is_in(t, 0, "\\") && next_is_in(t, 1, "pP") && next_is_in(t, 2, "{")) {
		copy_through(t, "}");
	} else if (len == 0) {
		c = take_character_escape(t);
		return c != NONE ? c : dialect_take_character(&t->rest);
	} else if (!next_is_in(t, 1, ":")) {
		struct text symbol = text_slice(t->rest, 2, len - 2);

		if (symbol.len == 0 || (c = dialect_take_character(&symbol), symbol.len > 0))
			t->out.fault = "a [.symbol.] must be one character";
		t->rest = text_from(t->rest, len);
	} else if (!t->ignore_case ||
	    !(replace(t, "[:upper:]", "A-Za-z") || replace(t, "[:lower:]", "A-Za-z"))) {
		copy(t, len);
	}
	return c;
}

static void
translate_brackets(struct translator *t)
{
	const size_t len = dialect_bracket_length(t->rest);
	const struct text all = text_slice(t->rest, 0, len), after = text_from(t->rest, len);

	if (len == 0) {
		t->out.fault = "a [ is not closed, since a ] that comes first is a member";
		return;
	}
	if (text_ends(all, TEXT("\\]")) && !text_ends(all, TEXT("\\\\]")) &&
	    text_find(after, TEXT("]")) < text_find(after, TEXT("[")))
		t->out.advice = "in POSIX brackets, \\] is a backslash and the end; for a ], put "
				"it first, as in [^]]";
	if (len > 4 && inner_bracket_length(all) == len && all.ptr[1] == ':')
		t->out.advice = "a class needs two pairs of brackets, as in [[:digit:]]";
	t->rest = text_slice(all, 0, len - 1);
	copy(t, next_is_in(t, 1, "^") ? 2 : 1);
	while (t->rest.len > 0) {
		if (text_starts(t->rest, TEXT("\\-")) && t->rest.len > 2)
			t->out.advice = "in POSIX brackets, \\- starts a range at the "
					"backslash; for a hyphen, put it last, as in [a_-]";
		const uint32_t low = take_member(t);

		if (low == NONE)
			continue;
		const uint32_t high =
		    t->rest.len > 1 && text_take(&t->rest, TEXT("-")) ? take_member(t) : low;
		if (high == NONE || high < low)
			t->out.fault =
			    "a range is out of order; for a hyphen, put it last, as in [a_-]";
		add_range(t, low, high);
	}
	buf_add_byte(&t->out.text, ']');
	t->rest = after;
}

static void
translate_escape(struct translator *t)
{
	const uint32_t c = take_character_escape(t);

	if (c != NONE) {
		add_character(t, c);
	} else if (t->rest.len < 2) {
		t->out.fault = "it ends in a backslash";
	} else if (replace(t, "\\<", "\\b(?=\\w)") || replace(t, "\\>", "\\b(?!\\w)") ||
	    replace(t, "\\`", "^") || replace(t, "\\'", "$")) {
		t->item = NOT_FOUND;
	} else if (is_digit(t->rest.ptr[1])) {
		buf_printf(
		    &t->out.text, "(?%s:\\g{%c})", t->ignore_case ? "i" : "", t->rest.ptr[1]);
		t->rest = text_from(t->rest, 2);
	} else if (next_is_in(t, 1, "gkopPx") && next_is_in(t, 2, "{<")) {
		copy_through(t, "}>");
	} else if (is_alnum(t->rest.ptr[1])) {
		copy(t, next_is_in(t, 1, "cgpP") ? 3 : 2);
	} else {
		t->rest = text_from(t->rest, 1);
		add_character(t, dialect_take_character(&t->rest));
	}
}

/* The length of the *, +, ? or {m,n} that comes next, or 0. */
static size_t
repeat_length(const struct translator *t)
{
	size_t n = 1;

	if (!next_is_in(t, 0, "{"))
		return next_is_in(t, 0, "*+?");
	n += text_span(text_from(t->rest, n), is_digit);
	n += next_is_in(t, n, ",");
	n += text_span(text_from(t->rest, n), is_digit);
	return n > 1 && next_is_in(t, n, "}") ? n + 1 : 0;
}

/*
 * A repeat of a repeat needs a group, or a*+ would be possessive. So does a+, for which PCRE2's
 * second matcher would keep a state for each length.
 */
static void
translate_repeat(struct translator *t)
{
	struct buf *out = &t->out.text;

	if (t->item == NOT_FOUND) {
		t->out.fault = "a *, +, ? or { has nothing to repeat (any text is .*)";
		return;
	}
	if (next_is_in(t, 0, "+") || text_ends(buf_text(out), TEXT("(?C)"))) {
		buf_add_string(out, "(?:)");
		memmove(out->at + t->item + 3, out->at + t->item, out->len - 4 - t->item);
		memcpy(out->at + t->item, "(?:", 3);
	}
	if (replace(t, "{,", "{0,"))
		copy_through(t, "}");
	else
		copy(t, repeat_length(t));
	t->out.lazy |= replace(t, "?", "?");
	buf_add_string(out, "(?C)");
}

static void
open_group(struct translator *t)
{
	VEC_PUSH(t->open, t->out.text.len);
	t->item = NOT_FOUND;
	if (!next_is_in(t, 1, "?"))
		copy(t, 1);
	else if (next_is_in(t, 2, "R0C("))
		t->out.fault = "(?R), callouts and conditions are not supported";
	else
		copy_through(t, ":=!>|)");
	/* Such as (?s) or (?1). */
	if (text_ends(buf_text(&t->out.text), TEXT(")")))
		t->item = t->open.at[--t->open.len];
}

static void
translate_item(struct translator *t)
{
	t->item = t->out.text.len;
	if (next_is_in(t, 0, "\\")) {
		translate_escape(t);
	} else if (next_is_in(t, 0, "[")) {
		translate_brackets(t);
	} else if (next_is_in(t, 0, "(")) {
		open_group(t);
	} else if (t->open.len > 0 && replace(t, ")", "(?C))")) {
		t->item = t->open.at[--t->open.len];
	} else if (next_is_in(t, 0, "^$|")) {
		copy(t, 1);
		t->item = NOT_FOUND;
	} else if (!replace(t, ".", ".")) {
		add_character(t, dialect_take_character(&t->rest));
	}
}

struct translation
dialect_translate(struct text source, bool ignore_case)
{
	struct translator t = { .rest = source, .item = NOT_FOUND };
	bool quoting = false;

	t.ignore_case = text_take(&t.rest, TEXT("(?i)")) || ignore_case;
	buf_add_string(&t.out.text, DIALECT_SKIP "(?:");
	while (t.rest.len > 0 && t.out.fault == NULL) {
		if (text_take(&t.rest, quoting ? TEXT("\\E") : TEXT("\\Q"))) {
			quoting = !quoting;
		} else if (quoting) {
			t.item = t.out.text.len;
			add_character(&t, dialect_take_character(&t.rest));
		} else if (repeat_length(&t) > 0) {
			translate_repeat(&t);
		} else {
			translate_item(&t);
		}
	}
	buf_printf(&t.out.text, ")(?C%d)", DIALECT_END);
	free(t.open.at);
	return t.out;
}
