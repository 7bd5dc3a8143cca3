#include "common/frame/short_name.h"

#include "common/frame/path.h"

#define BASIC_TYPES "void|bool|char|int|long|unsigned |float|double"
/* In Swift the labels of the parameters, and the words around a name, tell functions apart. */
#define SWIFT_SIGNS \
	":).|:) |) -> | #| in | for | of |fix(|static |specialized |@objc |merged |outlined "

static bool
is_in_word(char c)
{
	return is_alnum(c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

static bool
is_in_version(char c)
{
	return is_upper(c) || is_digit(c) || c == '_' || c == '.';
}

static bool
is_in_operator(char c)
{
	return c != '\0' && strchr("<>=!+-*/%&|^~,", c) != NULL;
}

/* Drops one of the endings that a compiler, a linker or a profiler adds, if there is one. */
static struct text
without_suffix(struct text name)
{
	const size_t digits = text_span_back(name, is_digit), hex = text_span_back(name, is_hex),
		     version = text_span_back(name, is_in_version);
	struct text stem = text_slice(name, 0, name.len - digits);
	const size_t open = frame_find_opening(name);

	/* LLVM's demangler writes "f() (.cold)". A converter may have made the space a "_". */
	if (open != NOT_FOUND && open > 1 &&
	    (name.ptr[open - 1] == ' ' || name.ptr[open - 1] == '_') &&
	    frame_is_suffix(text_from(name, open + 1)))
		return text_slice(name, 0, open - 1);
	if (text_listed("_[j]|_[i]|_[0]|_[1]|@plt", name, text_ends))
		return text_slice(name, 0, name.len - strlen("@plt"));
	if (version > 0 && text_ends(text_slice(name, 0, name.len - version), TEXT("@"))) {
		name.len -= version + 1;
		return text_slice(name, 0, name.len - text_ends(name, TEXT("@")));
	}
	if (hex == 16 && text_ends(text_slice(name, 0, name.len - hex), TEXT("::h")))
		return text_slice(name, 0, name.len - hex - strlen("::h"));
	if (text_listed(
		".isra.|.constprop.|.part.|.cold.|.llvm.|.lto_priv.|.__uniq.", stem, text_ends))
		stem.len--;
	else if (digits > 0 || !text_listed(".cold|.localalias", name, text_ends))
		return name;
	return text_slice(name, 0, text_find_last(stem, TEXT(".")));
}

/* Rust's older symbols write "<T as a::B>" as "_$LT$T$u20$as$u20$a..B$GT$". */
static void
decode_rust(struct buf *out, struct text name)
{
	static const char *const codes[] = { "_$LT$<", "$LT$<", "$GT$>", "$RF$&", "$BP$*", "$LP$(",
		"$RP$)", "$SP$@", "$C$," };

	while (name.len > 0) {
		/* The underscore is only there because a component cannot start with a dollar. */
		size_t i = out->len > 0 && VEC_LAST(*out) != ':';
		uint64_t byte = 0;

		while (i < LENGTH(codes) &&
		    !text_take(&name, (struct text){ codes[i], strlen(codes[i]) - 1 }))
			i++;
		if (i < LENGTH(codes)) {
			buf_add_byte(out, codes[i][strlen(codes[i]) - 1]);
		} else if (text_take(&name, TEXT(".."))) {
			buf_add_string(out, "::");
		} else if (name.len >= 5 && text_starts(name, TEXT("$u")) && name.ptr[4] == '$' &&
		    text_to_unsigned(text_slice(name, 2, 4), 16, &byte) && byte >= ' ' &&
		    byte <= '~') {
			out->len -= byte == '{' && text_ends(buf_text(out), TEXT("::_"));
			buf_add_byte(out, frame_safe_byte((char)byte));
			name = text_from(name, 5);
		} else {
			buf_add_byte(out, name.ptr[0]);
			name = text_from(name, 1);
		}
	}
}

/* Whether a "<" or a ">" in a template's arguments is an operator, as in "(3)<(4)" or "N >= 4". */
static bool
is_comparison(struct text before, struct text rest)
{
	if (text_starts(text_from(rest, 1), TEXT("=")) || text_ends(before, TEXT("::operator")))
		return true;
	if (rest.ptr[0] == '>')
		return text_ends(before, TEXT("-"));
	return (text_listed(")|)<", before, text_ends) && !text_ends(before, TEXT("operator()"))) ||
	    (text_listed(" | <", before, text_ends) && text_listed("< |<< ", rest, text_starts));
}

/* The length of the bracketed group that the text starts with. A name may be cut off inside one. */
static size_t
group_length(struct text t)
{
	size_t angles = 0, others = 0;

	for (size_t i = 0; i < t.len; i++) {
		const char c = t.ptr[i];

		others += c == '(' || c == '[';
		others -= others > 0 && (c == ')' || c == ']');
		if (others == 0 && (c == '<' || c == '>') &&
		    (i == 0 || !is_comparison(text_slice(t, 0, i), text_from(t, i))))
			angles = c == '<' ? angles + 1 : angles - 1;
		if (angles + others == 0)
			return i + 1;
	}
	return t.len;
}

/* The length of what follows the word "operator": "()", "<<" or nothing. */
static size_t
operator_length(struct text t)
{
	const size_t n = text_span(t, is_in_operator);

	if (text_listed("()|[]", t, text_starts))
		return 2;
	/* In "operator<<char>" the last "<" opens the template's arguments. */
	return n - (n > 1 && n < t.len && t.ptr[n - 1] == '<' && is_in_word(t.ptr[n]));
}

struct cutter {
	struct buf *out;
	struct text rest;
	size_t name;  /* Where in the output the name starts, if what came before is a type. */
	size_t depth; /* Of the brackets that are kept. */
	bool after_name, in_operator, has_signature;
};

static void
skip(struct cutter *c, size_t n)
{
	c->rest = text_from(c->rest, n);
}

static void
keep(struct cutter *c, size_t n)
{
	buf_add(c->out, text_slice(c->rest, 0, n));
	skip(c, n);
}

static void
cut_word(struct cutter *c)
{
	const struct text word = text_slice(c->rest, 0, text_span(c->rest, is_in_word));

	if (text_listed("__cxx11::|__1::|__ndk1::", c->rest, text_starts)) {
		skip(c, word.len + strlen("::"));
		return;
	}
	keep(c, word.len);
	c->after_name = true;
	/* c++filt writes a Rust crate's hash as in "core[3c1c0]::". */
	if (text_starts(c->rest, TEXT("["))) {
		const size_t hash = 1 + text_span(text_from(c->rest, 1), is_hex);

		skip(c,
		    text_starts(text_from(c->rest, hash), TEXT("]::")) && !TEXT_IS(word, "operator")
			? hash + 1
			: 0);
	}
	if (!TEXT_IS(word, "operator"))
		return;
	c->in_operator = true;
	keep(c, operator_length(c->rest));
	skip(c, text_starts(c->rest, TEXT(" <")));
}

/* Returns false if words follow that no signature has, so that this is some other label. */
static bool
cut_parameters(struct cutter *c)
{
	skip(c, group_length(c->rest));
	while (text_take(&c->rest, TEXT(" const")) || text_take(&c->rest, TEXT(" volatile")) ||
	    text_take(&c->rest, TEXT(" &")) || text_take(&c->rest, TEXT("&")))
		continue;
	c->has_signature |= c->depth == 0;
	/* A lambda or a local class goes on from its function's name. */
	if (c->depth > 0 || text_starts(c->rest, TEXT("::")))
		return true;
	const bool is_signature = !text_listed(" |#|.|:|-|/|_", c->rest, text_starts) ||
	    text_listed(" [| noexcept| requires| ->", c->rest, text_starts);

	c->rest.len = 0;
	return is_signature;
}

static void
cut_punctuation(struct cutter *c)
{
	const char next = c->rest.ptr[0];

	keep(c, 1);
	c->depth += strchr("<([{", next) != NULL;
	c->depth -= c->depth > 0 && strchr(">)]}", next) != NULL;
	c->after_name = next == '>' || (next == ']' && c->in_operator);
	if (c->depth == 0 && !c->in_operator && !c->has_signature && strchr(" *&", next) != NULL)
		c->name = c->out->len;
}

/* Appends the name without its types, or returns false if it is no function's. */
static bool
cut_types(struct buf *out, struct text name)
{
	const size_t start = out->len;
	struct cutter c = { .out = out, .rest = name, .name = start };

	while (c.rest.len > 0) {
		if (is_in_word(c.rest.ptr[0])) {
			cut_word(&c);
		} else if (text_starts(c.rest, TEXT("[abi:"))) {
			skip(&c, group_length(c.rest));
		} else if (text_starts(c.rest, TEXT(" [clone "))) {
			break;
		} else if (text_starts(c.rest, TEXT("::<")) &&
		    !text_listed("::<impl |::<init>|::<clinit>|::<lambda", c.rest, text_starts)) {
			skip(&c, strlen("::"));
			skip(&c, group_length(c.rest));
		} else if (c.after_name && c.rest.ptr[0] == '<') {
			skip(&c, group_length(c.rest));
			/* A "<" that was no bracket has swallowed the function. */
			if (c.rest.len == 0 && text_listed(")|) const", name, text_ends))
				return false;
			c.has_signature |= c.rest.len == 0;
		} else if (c.after_name && c.rest.ptr[0] == '(') {
			if (!cut_parameters(&c))
				return false;
		} else {
			cut_punctuation(&c);
		}
	}
	const struct text words = text_slice(buf_text(out), start, c.name);

	/* What precedes the name is its type, unless it is "virtual thunk to" or the like. */
	if (c.has_signature && words.len > 0 && !text_listed(" to | for ", words, text_has)) {
		if (!text_listed("::|<|.", name, text_has) &&
		    !text_listed(BASIC_TYPES, words, text_starts))
			return false;
		memmove(out->at + start, out->at + c.name, out->len - c.name);
		out->len -= c.name - start;
	}
	return text_trim(text_from(buf_text(out), start)).len > 0;
}

/* Besides scripts' names, "RegExp: a(b)" and the like are labels. "f<[u8: 4]>" is not. */
static bool
is_compiled(const struct frame *f)
{
	const bool may_be_module =
	    f->line == NO_POSITION && !text_has(path_base(f->path), TEXT("."));

	return (!frame_is_script(f) || may_be_module || path_is_java(f->path)) && !f->address &&
	    text_find(f->name, TEXT(": ")) >= text_find(f->name, TEXT("<")) &&
	    !text_starts(f->name, TEXT("process ")) && !text_starts(f->name, TEXT("["));
}

/* A converter makes "copy_(to device)" of a span's "copy (to device)". */
static bool
is_words(struct text name)
{
	return !text_has(name, TEXT("::")) &&
	    (text_has(name, TEXT("_(")) || text_ends(name, TEXT(":)")) ||
		(text_listed(" |:)", name, text_has) && text_listed(SWIFT_SIGNS, name, text_has)));
}

/* Go writes "Map[go.shape.int]", or "Map[...]" where it leaves the types out. */
static void
cut_go_types(struct buf *out, struct text name)
{
	size_t depth = 0;

	for (size_t i = 0; i < name.len; i++) {
		if (name.ptr[i] == '[' && (depth > 0 || (i > 0 && is_in_word(name.ptr[i - 1]))))
			buf_add_string(out, depth++ == 0 ? "[...]" : "");
		else if (depth == 0)
			buf_add_byte(out, name.ptr[i]);
		else
			depth -= name.ptr[i] == ']';
	}
}

void
short_name(struct buf *out, const struct frame *f)
{
	const struct text kernel = text_ends(f->name, TEXT("_[k]")) ? TEXT("_[k]") : TEXT("");
	struct text name = text_slice(f->name, 0, f->name.len - kernel.len);
	const size_t start = out->len;
	struct buf decoded = { 0 };

	if ((text_ends(f->path, TEXT(".go")) || text_has(name, TEXT("[go.shape."))) &&
	    !text_starts(name, TEXT("type:"))) {
		cut_go_types(out, f->name);
		return;
	}
	if (!is_compiled(f)) {
		buf_add(out, f->name);
		return;
	}
	while (without_suffix(name).len < name.len)
		name = without_suffix(name);
	if (text_listed("$LT$|$u7b$", name, text_has)) {
		decode_rust(&decoded, name);
		name = buf_text(&decoded);
	}
	if (!is_words(name) && cut_types(out, name)) {
		buf_add(out, kernel);
	} else {
		out->len = start;
		buf_add(out, f->name);
	}
	free(decoded.at);
}
