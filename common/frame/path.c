#include "common/frame/path.h"

static bool
is_in_name(char c)
{
	return !is_separator(c);
}

struct text
path_base(struct text path)
{
	return text_from(path, path.len - text_span_back(path, is_in_name));
}

struct text
path_directory(struct text path)
{
	return text_slice(path, 0, path.len - path_base(path).len);
}

struct text
path_tail(struct text path, size_t n)
{
	size_t start = path.len - path_base(path).len;

	for (; n > 1 && start > 0; n--)
		start = path_directory(text_slice(path, 0, start - 1)).len;
	return text_from(path, start);
}

struct text
path_take(struct text *path)
{
	const struct text component = text_slice(*path, 0, text_span(*path, is_in_name));

	*path = text_from(*path, MIN(component.len + 1, path->len));
	return component;
}

static bool
is_in_scheme(char c)
{
	return is_alnum(c) || c == '+' || c == '-' || c == '.';
}

bool
path_has_scheme(struct text path)
{
	const size_t n = text_span(path, is_in_scheme);

	return n > 1 && n < path.len && path.ptr[n] == ':';
}

static bool
has_drive(struct text path)
{
	return path.len >= 3 && (is_upper(path.ptr[0]) || is_lower(path.ptr[0])) &&
	    path.ptr[1] == ':' && is_separator(path.ptr[2]);
}

bool
path_is_absolute(struct text path)
{
	return (path.len > 0 && is_separator(path.ptr[0])) || has_drive(path);
}

static bool
is_in_version(char c)
{
	return is_digit(c) || c == '.';
}

bool
path_is_library(struct text path)
{
	const struct text unversioned =
	    text_slice(path, 0, path.len - text_span_back(path, is_in_version));

	return text_ends(unversioned, TEXT(".so")) || text_ends(path, TEXT(".dylib")) ||
	    text_ends(path, TEXT(".dll")) || text_ends(path, TEXT(".DLL"));
}

bool
path_is_java(struct text path)
{
	return text_ends(path, TEXT(".java")) || text_ends(path, TEXT(".kt")) ||
	    text_ends(path, TEXT(".scala")) || text_ends(path, TEXT(".groovy")) ||
	    text_ends(path, TEXT(".clj"));
}

struct text
path_without_deleted(struct text path)
{
	return text_ends(path, TEXT(" (deleted)"))
	    ? text_slice(path, 0, path.len - strlen(" (deleted)"))
	    : path;
}

struct text
path_without_query(struct text path)
{
	return text_before(path, TEXT("?"));
}

void
path_percent_decode(struct buf *out, struct text encoded)
{
	for (size_t i = 0; i < encoded.len; i++) {
		uint64_t byte = 0;

		if (encoded.ptr[i] == '%' && i + 2 < encoded.len &&
		    text_to_unsigned(text_slice(encoded, i + 1, i + 3), 16, &byte)) {
			buf_add_byte(out, (char)byte);
			i += 2;
		} else {
			buf_add_byte(out, encoded.ptr[i]);
		}
	}
}

void
path_from_url(struct buf *out, struct text url)
{
	if (!text_starts(url, TEXT("file://"))) {
		buf_add(out, url);
		return;
	}
	struct text path = text_from(url, strlen("file://"));
	const size_t start = out->len;

	if (text_starts(path, TEXT("localhost/")))
		path = text_from(path, strlen("localhost"));
	/* What names a host is a Windows share. */
	if (path.len > 0 && !path_is_absolute(path))
		buf_add(out, TEXT("//"));
	path_percent_decode(out, path);
	if (out->len > start && has_drive(text_from(buf_text(out), start + 1))) {
		out->len--;
		memmove(out->at + start, out->at + start + 1, out->len - start);
	}
}
