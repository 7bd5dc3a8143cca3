#include "common/base/regex_syntax.h"

#include "common/base/array.h"

enum { CODE_MAX = 1 << 17, COUNT_MAX = 32767, NESTING_MAX = 250 };

#define OR_LITERAL "; for literal text, put \\Q before it"

struct parser {
	struct automaton *a;
	struct text rest;
	bool quoting;    /* Between \Q and \E. */
	unsigned closed; /* A bit for each group that has ended. */
	struct regex_verdict verdict;
};

/* Each is ASCII, as pairs of bounds in order. */
static const struct named_class {
	const char *name;
	char escape;
	const char *bounds;
} classes[] = {
	{ "alnum", 0, "09AZaz" },
	{ "alpha", 0, "AZaz" },
	{ "blank", 0, "\t\t  " },
	{ "cntrl", 0, "\x01\x1f\x7f\x7f" },
	{ "digit", 'd', "09" },
	{ "graph", 0, "!~" },
	{ "lower", 0, "az" },
	{ "print", 0, " ~" },
	{ "punct", 0, "!/:@[`{~" },
	{ "space", 's', "\t\r  " },
	{ "upper", 0, "AZ" },
	{ "word", 'w', "09AZ__az" },
	{ "xdigit", 0, "09AFaf" },
};

/* Keeps the first fault, and ends the parse by dropping the rest. */
static void
fail(struct parser *p, const char *fault)
{
	if (p->verdict.fault == NULL)
		p->verdict.fault = fault;
	p->rest.len = 0;
}

static bool
next_is_in(const struct parser *p, size_t ahead, const char *set)
{
	return p->rest.len > ahead && p->rest.ptr[ahead] != '\0' &&
	    strchr(set, p->rest.ptr[ahead]) != NULL;
}

static void
insert(struct parser *p, size_t at, struct instruction in)
{
	struct automaton *a = p->a;

	if (a->code.len >= CODE_MAX)
		fail(p, "it is too large, once its repeats are written out");
	VEC_PUSH(a->code, in);
	memmove(a->code.at + at + 1, a->code.at + at, (a->code.len - 1 - at) * sizeof(in));
	a->code.at[at] = in;
}

static void
emit(struct parser *p, enum operation op, int64_t x, int64_t y)
{
	insert(p, p->a->code.len, (struct instruction){ op, (int32_t)x, (int32_t)y });
}

static void
emit_character(struct parser *p, uint32_t c)
{
	emit(p, OP_CHARACTER, c, automaton_other_case(p->a, c));
}

static void
add_class(struct parser *p, const char *bounds, bool negated)
{
	uint32_t next = 0;

	for (; *bounds != '\0'; bounds += 2) {
		const uint32_t low = (uint32_t)bounds[0], high = (uint32_t)bounds[1];

		VEC_PUSH(p->a->ranges,
		    negated ? (struct range){ next, low - 1 } : (struct range){ low, high });
		next = high + 1;
	}
	if (negated)
		VEC_PUSH(p->a->ranges, (struct range){ next, UINT32_MAX });
}

/* Takes \d, \s, \w or their capitals, and adds the ranges. */
static bool
take_class_escape(struct parser *p)
{
	if (!next_is_in(p, 0, "\\") || !next_is_in(p, 1, "dswDSW"))
		return false;
	for (size_t i = 0; i < LENGTH(classes); i++)
		if (classes[i].escape == (p->rest.ptr[1] | 0x20))
			add_class(p, classes[i].bounds, is_upper(p->rest.ptr[1]));
	p->rest = text_from(p->rest, 2);
	return true;
}

/* Takes \\, \t, \n, \r, \xHH or \uHHHH. Returns NONE for anything else. */
static uint32_t
take_character_escape(struct parser *p)
{
	static const char letters[] = "\\tnr", meanings[] = "\\\t\n\r";
	const size_t len = next_is_in(p, 1, "x") ? 4 : next_is_in(p, 1, "u") ? 6 : 2;
	uint64_t c = 0;

	if (!next_is_in(p, 0, "\\") || p->rest.len < len)
		return NONE;
	if (next_is_in(p, 1, "pP") && next_is_in(p, 2, "{"))
		fail(
		    p, "POSIX has no \\p; list the characters, or use a class such as [[:alpha:]]");
	if (next_is_in(p, 1, letters))
		c = (uint64_t)meanings[strchr(letters, p->rest.ptr[1]) - letters];
	else if (len == 2 || !text_to_unsigned(text_slice(p->rest, 2, len), 16, &c))
		return NONE;
	p->rest = text_from(p->rest, len);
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
regex_bracket_length(struct text t)
{
	struct text rest = text_from(t, 1);

	(void)text_take(&rest, TEXT("^"));
	(void)text_take(&rest, TEXT("]"));
	while (rest.len > 0 && rest.ptr[0] != ']') {
		const size_t inner = inner_bracket_length(rest);

		rest = text_from(rest, MAX(inner, 1));
	}
	return rest.len > 0 ? t.len - rest.len + 1 : 0;
}

/* Returns a character; or NONE for a class, whose ranges it adds. */
static uint32_t
take_member(struct parser *p)
{
	const size_t len = inner_bracket_length(p->rest);

	if (len == 0) {
		if (take_class_escape(p))
			return NONE;
		const uint32_t c = take_character_escape(p);
		return c != NONE || p->rest.len == 0 ? c : automaton_take_character(&p->rest);
	}
	const bool is_class = p->rest.ptr[1] == ':';
	struct text name = text_slice(p->rest, 2, len - 2);
	p->rest = text_from(p->rest, len);
	for (size_t i = 0; is_class && i < LENGTH(classes); i++) {
		if (text_equal(name, text_of(classes[i].name))) {
			add_class(p, classes[i].bounds, false);
			return NONE;
		}
	}
	const uint32_t c = !is_class && name.len > 0 ? automaton_take_character(&name) : NONE;
	if (c == NONE || name.len > 0)
		fail(p, "POSIX has no class or symbol of that name");
	return c;
}

static void
parse_members(struct parser *p)
{
	while (p->rest.len > 0) {
		if (text_starts(p->rest, TEXT("\\-")) && p->rest.len > 2)
			p->verdict.advice = "in POSIX brackets, \\- starts a range at the "
					    "backslash; for a hyphen, put it last, as in [a_-]";
		struct range r = { take_member(p), NONE };

		if (r.low == NONE)
			continue;
		r.high = p->rest.len > 1 && text_take(&p->rest, TEXT("-")) ? take_member(p) : r.low;
		if (r.high == NONE || r.high < r.low)
			fail(p,
			    "a range is out of order; for a hyphen, put it last, as in [a_-]" OR_LITERAL);
		VEC_PUSH(p->a->ranges, r);
	}
}

static void
parse_brackets(struct parser *p)
{
	const size_t len = regex_bracket_length(p->rest), first = p->a->ranges.len;

	if (len == 0) {
		fail(p,
		    "a [ is not closed, since in POSIX a ] that comes first is a member" OR_LITERAL);
		return;
	}
	const struct text all = text_slice(p->rest, 0, len), after = text_from(p->rest, len);
	if (text_ends(all, TEXT("\\]")) && !text_ends(all, TEXT("\\\\]")) &&
	    text_find(after, TEXT("]")) < text_find(after, TEXT("[")))
		p->verdict.advice =
		    "in POSIX brackets, \\] is a backslash and the end; for a ], put "
		    "it first, as in [^]]";
	if (len > 4 && inner_bracket_length(all) == len && all.ptr[1] == ':')
		p->verdict.advice = "a class needs two pairs of brackets, as in [[:digit:]]";
	p->rest = text_slice(all, 1, len - 1);
	const bool negated = text_take(&p->rest, TEXT("^"));
	parse_members(p);
	if (p->verdict.fault == NULL)
		p->rest = after;
	emit(p, negated ? OP_NOT_IN : OP_IN, (int64_t)first, (int64_t)(p->a->ranges.len - first));
}

/* Returns whether what it parsed can be repeated. */
static bool
parse_escape(struct parser *p)
{
	const size_t first = p->a->ranges.len;
	uint32_t c = take_character_escape(p);

	if (c != NONE) {
		emit_character(p, c);
	} else if (take_class_escape(p)) {
		emit(p, OP_IN, (int64_t)first, (int64_t)(p->a->ranges.len - first));
	} else if (p->rest.len < 2) {
		fail(p, "it ends in a backslash");
	} else {
		const bool assertion = next_is_in(p, 1, "bB<>`'");

		p->rest = text_from(p->rest, 1);
		c = automaton_take_character(&p->rest);
		if (assertion)
			emit(p, OP_ASSERT, c == '`' ? '^' : c == '\'' ? '$' : c, 0);
		else if (c >= 0x80 || !is_alnum((char)c))
			emit_character(p, c);
		else if (!is_digit((char)c))
			fail(p,
			    "POSIX has no such escape; the ends are ^ and $, and a backslash is "
			    "\\\\" OR_LITERAL);
		else if ((p->closed >> (c - '0') & 1) == 0)
			fail(p, "it refers to a group that does not come before");
		else
			emit(p, OP_AGAIN, c - '0', 0);
		return !assertion;
	}
	return true;
}

static uint32_t
take_count(struct parser *p, uint32_t otherwise)
{
	const struct text digits = text_slice(p->rest, 0, text_span(p->rest, is_digit));
	uint64_t n = otherwise;

	p->rest = text_from(p->rest, digits.len);
	if (digits.len > 0 && (!text_to_unsigned(digits, 10, &n) || n > COUNT_MAX))
		fail(p, "a count is above 32767");
	return (uint32_t)n;
}

/* The high end is NONE for no limit. */
static struct range
take_quantifier(struct parser *p)
{
	const char c = p->rest.ptr[0];

	p->rest = text_from(p->rest, 1);
	if (c != '{')
		return (struct range){ c == '+', c == '?' ? 1 : NONE };
	const bool empty = next_is_in(p, 0, "}");
	const uint32_t low = take_count(p, 0),
		       high = text_take(&p->rest, TEXT(",")) ? take_count(p, NONE) : low;
	if (empty || high < low || !text_take(&p->rest, TEXT("}")))
		fail(p, "a { does not start a count such as {2,5}" OR_LITERAL);
	return (struct range){ low, high };
}

/* Writes out the code from start on as often as needed. Jumps are relative, so copies work. */
static void
repeat(struct parser *p, size_t start, struct range times, bool lazy)
{
	struct automaton *a = p->a;
	const size_t len = a->code.len - start;
	const uint32_t copies = times.high != NONE ? times.high : MAX(times.low, 1);
	struct instruction *body = mem_resize(NULL, len + 1, sizeof(*body));

	if (len > 0)
		memcpy(body, a->code.at + start, len * sizeof(*body));
	a->code.len = start;
	for (uint32_t i = 0; i < copies && len > 0 && p->verdict.fault == NULL; i++) {
		if (i >= times.low)
			emit(p, lazy ? OP_RATHER : OP_MAYBE,
			    (int64_t)(copies - i) * (int64_t)(len + 1) + (times.high == NONE), 0);
		for (size_t k = 0; k < len; k++)
			insert(p, a->code.len, body[k]);
	}
	if (times.high == NONE && len > 0)
		emit(p, lazy ? OP_MAYBE : OP_RATHER, -(int64_t)len, 0);
	a->lazy |= lazy;
	free(body);
}

/* NOLINTBEGIN(misc-no-recursion): NESTING_MAX bounds it. */

static void parse_alternatives(struct parser *p, unsigned depth);

static void
parse_group(struct parser *p, unsigned depth)
{
	const size_t group = text_take(&p->rest, TEXT("?:")) ? AUTOMATON_GROUPS : ++p->a->groups;

	if (next_is_in(p, 0, "?"))
		fail(p,
		    "POSIX has no lookaround, named groups or flags, but for (?i) at the start; "
		    "use a plain (group), and \\1 for its text");
	if (depth == NESTING_MAX)
		fail(p, "its groups are nested too deeply");
	if (group < AUTOMATON_GROUPS)
		emit(p, OP_SAVE, 2 * (int64_t)group, 0);
	parse_alternatives(p, depth + 1);
	if (!text_take(&p->rest, TEXT(")")))
		fail(p, "a ( is not closed" OR_LITERAL);
	if (group < AUTOMATON_GROUPS) {
		emit(p, OP_SAVE, 2 * (int64_t)group + 1, 0);
		p->closed |= 1U << group;
	}
}

/* Returns whether it can be repeated. */
static bool
parse_atom(struct parser *p, unsigned depth)
{
	if (p->quoting || !next_is_in(p, 0, "\\[(.^$*+?{")) {
		emit_character(p, automaton_take_character(&p->rest));
	} else if (next_is_in(p, 0, "\\")) {
		return parse_escape(p);
	} else if (next_is_in(p, 0, "[")) {
		parse_brackets(p);
	} else if (text_take(&p->rest, TEXT("("))) {
		parse_group(p, depth);
	} else if (text_take(&p->rest, TEXT("."))) {
		emit(p, OP_NOT_IN, 0, 0);
	} else if (next_is_in(p, 0, "^$")) {
		emit(p, OP_ASSERT, automaton_take_character(&p->rest), 0);
		return false;
	} else {
		fail(p, "a *, +, ? or { has nothing to repeat (any text is .*)" OR_LITERAL);
	}
	return true;
}

static void
take_quote_marks(struct parser *p)
{
	while (text_take(&p->rest, p->quoting ? TEXT("\\E") : TEXT("\\Q")))
		p->quoting = !p->quoting;
}

/* As in POSIX, a ) that closes nothing is a character. */
static void
parse_branch(struct parser *p, unsigned depth)
{
	take_quote_marks(p);
	while (p->rest.len > 0 && (p->quoting || !next_is_in(p, 0, depth > 0 ? "|)" : "|"))) {
		const size_t start = p->a->code.len;
		const bool repeatable = parse_atom(p, depth);

		take_quote_marks(p);
		for (unsigned n = 0; repeatable && !p->quoting && next_is_in(p, 0, "*+?{"); n++) {
			const struct range times = take_quantifier(p);

			if (n == NESTING_MAX)
				fail(p, "its repeats are nested too deeply");
			repeat(p, start, times, text_take(&p->rest, TEXT("?")));
			take_quote_marks(p);
		}
	}
}

static void
parse_alternatives(struct parser *p, unsigned depth)
{
	struct automaton *a = p->a;
	struct ids exits = { 0 };

	for (size_t start = a->code.len;; start = a->code.len) {
		parse_branch(p, depth);
		if (!text_take(&p->rest, TEXT("|")))
			break;
		insert(p, start,
		    (struct instruction){ OP_MAYBE, (int32_t)(a->code.len - start + 2), 0 });
		VEC_PUSH(exits, (uint32_t)a->code.len);
		emit(p, OP_JUMP, 0, 0);
	}
	for (size_t i = 0; i < exits.len; i++)
		a->code.at[exits.at[i]].x = (int32_t)(a->code.len - exits.at[i]);
	free(exits.at);
}

/* NOLINTEND(misc-no-recursion) */

struct regex_verdict
regex_compile(struct automaton *a, struct text source)
{
	struct parser p = { .a = a, .rest = source };

	a->ignore_case |= text_take(&p.rest, TEXT("(?i)"));
	parse_alternatives(&p, 0);
	emit(&p, OP_SUCCEED, 0, 0);
	if (p.verdict.fault == NULL)
		automaton_prepare(a, source.len);
	return p.verdict;
}
