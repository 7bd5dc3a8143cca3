#include "common/folded/path.h"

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

struct text
path_without_query(struct text path)
{
	return text_slice(path, 0, MIN(text_find(path, TEXT("?")), path.len));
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

/* The part that ".." cannot leave: "/", "C:/" or "https://host/". */
static size_t
root_length(struct text path)
{
	const size_t slashes = text_find(path, TEXT("://"));

	if (path_has_scheme(path) && slashes != NOT_FOUND) {
		struct text rest = text_from(path, slashes + strlen("://"));

		(void)path_take(&rest);
		return path.len - rest.len;
	}
	return has_drive(path) ? 3 : text_span(path, is_separator);
}

/* The buffer ends in a separator, or at the root's end, before and after. */
static void
step(struct buf *out, size_t root_end, bool rooted, struct text component)
{
	if (component.len == 0 || TEXT_IS(component, "."))
		return;
	if (TEXT_IS(component, "..") && out->len > root_end) {
		const struct text last =
		    path_base(text_slice(buf_text(out), root_end, out->len - 1));

		if (!TEXT_IS(last, "..")) {
			out->len -= last.len + 1;
			return;
		}
	}
	if (TEXT_IS(component, "..") && rooted)
		return;
	buf_add(out, component);
	buf_add_byte(out, '/');
}

void
path_resolve(struct buf *out, struct text base, struct text relative)
{
	const size_t root = root_length(base);
	struct text parts[] = { path_directory(text_from(base, root)), relative };

	buf_add(out, text_slice(base, 0, root));
	if (root > 0 && !is_separator(base.ptr[root - 1]))
		buf_add_byte(out, '/');
	const size_t root_end = out->len;
	for (size_t i = 0; i < LENGTH(parts); i++)
		while (parts[i].len > 0)
			step(out, root_end, root > 0, path_take(&parts[i]));
	if (out->len > root_end)
		out->len--;
}
