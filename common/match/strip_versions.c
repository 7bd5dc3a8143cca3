#include "common/match/strip_versions.h"

#include "common/frame/path.h"

#define SPAN_MARK ": "

enum { RUST_HASH_DIGITS = 16, HEX_HASH_MIN = 8, SHORT_HEX_HASH_MIN = 6, BUNDLER_HASH = 8 };

/* Returns the length of a marker and the characters after it, or 0 if there are none. */
static size_t
marked_length(struct text t, struct text marker, bool (*test)(char))
{
	const size_t n = text_starts(t, marker) ? text_span(text_from(t, marker.len), test) : 0;

	return n > 0 ? marker.len + n : 0;
}

/* What the JVM adds to "Lambda": "$17", "/0x00000008000c4440", or both. */
static size_t
lambda_suffix(struct text t)
{
	const size_t number = marked_length(t, TEXT("$"), is_digit);
	const struct text rest = text_from(t, number);
	const size_t address =
	    marked_length(rest, TEXT("/0x"), is_hex) + marked_length(rest, TEXT(".0x"), is_hex);

	return number +
	    (address > 0 ? address
			 : marked_length(rest, TEXT("/"), is_digit) +
			marked_length(rest, TEXT("."), is_digit));
}

/* What the JVM, or a library, adds to the name of a class that it makes as the program runs. */
static size_t
class_counter(struct text before, struct text t)
{
	if (is_digit(t.ptr[0]) &&
	    text_listed("GeneratedMethodAccessor|ConstructorAccessor|$Proxy|jdk.proxy|jdk/proxy",
		before, text_ends))
		return text_span(t, is_digit);
	if (text_ends(before, TEXT("$")) &&
	    text_listed(
		"CGLIB$$|ByGuice$$|$HibernateProxy$|$MockitoMock$|$ByteBuddy$", before, text_ends))
		return text_span(t, is_alnum);
	return 0;
}

/* Such a counter goes at once, since the same number in two runs need not be the same class. */
void
strip_key(struct buf *out, struct text frame)
{
	const size_t start = out->len;
	size_t kept = start;

	frame_key(out, frame, LEVEL_FUNCTION);
	if (!text_listed("$|Accessor", frame, text_has))
		return;
	for (size_t i = start; i < out->len;) {
		const size_t n = class_counter(
		    text_slice(buf_text(out), start, kept), text_from(buf_text(out), i));

		if (n == 0)
			out->at[kept++] = out->at[i];
		i += MAX(n, 1);
	}
	out->len = kept;
}

/* Writes 0 for the id in py-spy's "thread (0x7F3A10): rx" and "process 12:"cmd"". */
static void
strip_id(struct buf *out, struct text *name)
{
	struct text rest = *name;
	const bool thread = text_take(&rest, TEXT("thread ("));

	if (!thread && !text_take(&rest, TEXT("process ")))
		return;
	const size_t hex = marked_length(rest, TEXT("0x"), is_hex);
	const size_t id = hex > 0 ? hex : text_span(rest, is_digit);

	rest = text_from(rest, id);
	if (id > 0 && text_starts(rest, thread ? TEXT(")") : TEXT(":\""))) {
		buf_add_string(out, thread ? "thread (0" : "process 0");
		*name = rest;
	}
}

void
strip_name(struct buf *out, struct text name)
{
	const size_t start = out->len;

	strip_id(out, &name);
	while (name.len > 0) {
		size_t generated = marked_length(name, TEXT(".llvm."), is_digit);

		if (marked_length(name, TEXT("::h"), is_hex) == strlen("::h") + RUST_HASH_DIGITS)
			generated = strlen("::h") + RUST_HASH_DIGITS;
		if (generated == 0 && text_ends(text_from(buf_text(out), start), TEXT("Lambda")))
			generated = lambda_suffix(name);
		if (generated == 0 || out->len == start) {
			buf_add_byte(out, name.ptr[0]);
			generated = 1;
		}
		name = text_from(name, generated);
	}
}

/* Returns the length of "1.2" or "1.2.3", or 0. */
static size_t
version_length(struct text t)
{
	const size_t first = text_span(t, is_digit);
	size_t n = first;

	for (size_t more = first; more > 0; n += more)
		more = marked_length(text_from(t, n), TEXT("."), is_digit);
	return n > first ? n : 0;
}

static bool
is_hex_hash(struct text word, bool starts_name)
{
	bool has_digit = false;

	for (size_t i = 0; i < word.len; i++)
		has_digit |= is_digit(word.ptr[i]);
	return text_all(word, is_hex) &&
	    word.len >= (has_digit && !starts_name ? SHORT_HEX_HASH_MIN : HEX_HASH_MIN);
}

/* Tells "BxK3_a9Z" from "DataGrid" and "worker10", in which letters form words. */
static bool
looks_random(struct text t)
{
	for (size_t i = 0; i < t.len; i++) {
		const struct text after = text_from(t, i + 1);

		if (is_upper(t.ptr[i]) && text_span(after, is_lower) < 2)
			return true;
		if (is_digit(t.ptr[i]) && after.len > 0 && is_alnum(after.ptr[0]) &&
		    !is_digit(after.ptr[0]))
			return true;
	}
	return false;
}

static bool
is_base64url(char c)
{
	return is_alnum(c) || c == '-' || c == '_';
}

/* Vite, Rollup and esbuild put eight characters between a dash or a dot and the extension. */
static bool
starts_bundler_hash(struct text t)
{
	return t.len > BUNDLER_HASH && text_all(text_slice(t, 0, BUNDLER_HASH), is_base64url) &&
	    text_starts(text_from(t, BUNDLER_HASH), TEXT(".")) &&
	    looks_random(text_slice(t, 0, BUNDLER_HASH));
}

static void
add_component(struct buf *out, struct text name, bool directory)
{
	for (size_t i = 0; i < name.len;) {
		const struct text rest = text_from(name, i);
		const struct text word = text_slice(rest, 0, text_span(rest, is_alnum));
		const size_t letters = text_span(word, is_lower),
			     version = version_length(text_from(rest, letters));
		const bool after_mark = i > 0 && (name.ptr[i - 1] == '-' || name.ptr[i - 1] == '.');
		size_t changing = 0;

		/* A directory's version is followed by its peers', a platform or a checksum. */
		if (directory &&
		    (version > 0 || (i > 0 && name.ptr[i - 1] == '@' && is_digit(rest.ptr[0])))) {
			buf_add(out, text_slice(rest, 0, letters));
			i += letters;
			changing = name.len - i;
		} else if (version > 0 && letters <= (rest.ptr[0] == 'v')) {
			changing = letters + version;
		} else if (is_hex_hash(word, i == 0)) {
			changing = word.len;
		} else if (!directory && after_mark && starts_bundler_hash(rest)) {
			changing = BUNDLER_HASH;
		}
		const struct text kept =
		    changing > 0 ? TEXT("#") : text_slice(rest, 0, MAX(word.len, 1));
		buf_add(out, kept);
		i += changing > 0 ? changing : kept.len;
	}
}

void
strip_path(struct buf *out, struct text path)
{
	struct text directory = path_directory(path);

	while (directory.len > 0) {
		add_component(out, path_take(&directory), true);
		buf_add_byte(out, '/');
	}
	add_component(out, path_without_query(path_base(path)), false);
}

struct frame
strip_parse(struct text key)
{
	struct frame f = frame_parse(key);
	const struct text name = text_before(key, TEXT(SPAN_MARK));

	if (f.path.len == 0 && name.len < key.len &&
	    path_is_absolute(text_from(key, name.len + strlen(SPAN_MARK)))) {
		f.name.len = name.len + strlen(SPAN_MARK);
		f.path = text_from(key, f.name.len);
	}
	return f;
}

void
strip_format(struct buf *out, const struct frame *f)
{
	if (!text_ends(f->name, TEXT(SPAN_MARK))) {
		frame_format(out, f);
		return;
	}
	buf_add(out, f->name);
	buf_add(out, f->path);
}
