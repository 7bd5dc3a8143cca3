#include "cmd/foldmap/resolve.h"

#include "common/folded/path.h"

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
