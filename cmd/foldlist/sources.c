#include "cmd/foldlist/sources.h"

#include <sys/stat.h>
#include <unistd.h>

#include "common/base/diag.h"
#include "common/frame/package.h"
#include "common/frame/path.h"
#include "common/io/input.h"

enum { SOURCE_BYTES_MAX = 256 << 20 };

/* The files of /proc are regular, and some never end; but their size is 0. */
static bool
is_source(const char *path)
{
	struct stat st;

	return strcmp(path, "-") != 0 && stat(path, &st) == 0 && S_ISREG(st.st_mode) &&
	    st.st_size > 0 && st.st_size <= SOURCE_BYTES_MAX && access(path, R_OK) == 0;
}

/* Tries the endings of a path, longest first, down to so many bytes. */
static bool
find_under(struct buf *out, const char *directory, struct text path, size_t shortest)
{
	for (; path.len >= shortest; (void)path_take(&path)) {
		if (is_separator(path.ptr[0]) || path.len > PATH_BYTES_MAX)
			continue;
		buf_set(out, text_of(directory));
		if (out->len > 0 && VEC_LAST(*out) != '/')
			buf_add_byte(out, '/');
		for (size_t i = 0; i < path.len; i++)
			buf_add_byte(out, (char)(is_separator(path.ptr[i]) ? '/' : path.ptr[i]));
		if (is_source(buf_string(out)))
			return true;
	}
	return false;
}

static bool
find(struct sources *s, struct text recorded)
{
	const struct text path = path_without_query(recorded);

	buf_set(&s->path, recorded);
	if (is_source(buf_string(&s->path)))
		return true;
	for (size_t i = 0; i < s->directories.len; i++)
		if (find_under(&s->path, s->directories.at[i], path, 1))
			return true;
	/* A package's index.js is not the one that happens to lie here. */
	if (find_under(&s->path, "", path, package_is_app(path) ? 1 : path_base(path).len + 1))
		return true;
	(void)intern_add(&s->missing, recorded);
	buf_set(&s->path, recorded);
	return false;
}

struct text
sources_find(struct sources *s, struct text recorded)
{
	(void)find(s, recorded);
	return buf_text(&s->path);
}

struct text
sources_read(struct sources *s, struct text recorded)
{
	s->bytes.len = s->lines.len = 0;
	if (find(s, recorded))
		input_slurp(buf_string(&s->path), &s->bytes);
	for (struct text rest = buf_text(&s->bytes); rest.len > 0;) {
		const struct text line = text_take_line(&rest);

		if (rest.len > 0 && line.ptr[line.len] == '\r')
			(void)text_take(&rest, TEXT("\n"));
		VEC_PUSH(s->lines, line);
	}
	return buf_text(&s->path);
}

void
sources_finish(struct sources *s)
{
	const uint32_t n = intern_count(&s->missing);

	if (n > 0)
		diag_warn("found no source for %s%s; name its directory with --source",
		    QUOTE(intern_text(&s->missing, 0)), n > 1 ? " and others" : "");
	intern_free(&s->missing);
	free(s->directories.at);
	free(s->path.at);
	free(s->bytes.at);
	free(s->lines.at);
}
