#include "cmd/foldmap/resolve.h"

#include "common/frame/path.h"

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
	return path_is_absolute(path) && !is_separator(path.ptr[0]) ? strlen("C:/")
								    : text_span(path, is_separator);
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
resolve_path(struct buf *out, struct text base, struct text relative)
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

static bool
has_dot_step(struct text path)
{
	while (path.len > 0) {
		const struct text component = path_take(&path);

		if (TEXT_IS(component, ".") || TEXT_IS(component, ".."))
			return true;
	}
	return false;
}

void
resolve_url(struct buf *out, struct text base, struct text url)
{
	struct buf decoded = { 0 };
	const bool absolute = path_has_scheme(url) || path_is_absolute(url);

	if (text_starts(url, TEXT("file://")))
		path_from_url(&decoded, url);
	else if (text_take(&url, TEXT("file:")) ||
	    (!path_has_scheme(url) && (absolute || !path_has_scheme(base))))
		path_percent_decode(&decoded, url);
	else
		buf_add(&decoded, url);

	const struct text path = buf_text(&decoded);
	const size_t root = root_length(path);
	/* A bundler's own scheme, as in "webpack://app/../lib/a.js", has no root to stop at. */
	const bool is_label = path_has_scheme(path) && !text_starts(path, TEXT("http"));

	if (!absolute)
		resolve_path(out, base, path);
	else if (!is_label && has_dot_step(path))
		resolve_path(out, text_slice(path, 0, root), text_from(path, root));
	else
		buf_add(out, path);
	free(decoded.at);
}

struct text
resolve_without_suffix(struct text url)
{
	return path_without_query(text_before(url, TEXT("#")));
}
