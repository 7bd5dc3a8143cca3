#include "cmd/foldmap/locate.h"

#include <unistd.h>

#include "cmd/foldmap/base64.h"
#include "cmd/foldmap/link.h"
#include "cmd/foldmap/resolve.h"
#include "common/base/diag.h"
#include "common/frame/path.h"
#include "common/io/input.h"

static const char *
not_stdin(const char *path)
{
	return strcmp(path, "-") == 0 ? "./-" : path;
}

static uint32_t
load_file(struct locator *l, const char *path)
{
	const uint32_t index = intern_add(&l->loaded, text_of(path));

	if (index == l->maps.len) {
		VEC_EXTEND(l->maps, (size_t)index + 1);
		sourcemap_read(&l->maps.at[index], input_open(not_stdin(path)), l->strict);
	}
	return index;
}

static uint32_t
load_data_url(struct locator *l, const char *script, struct text url)
{
	const size_t comma = text_find(url, TEXT(","));
	struct buf name = { 0 }, bytes = { 0 }, unescaped = { 0 };

	buf_printf(&name, "%s (its inline map)", script);
	if (comma == NOT_FOUND)
		die("%s: the data: URL has no comma", name.at);
	const bool base64 = text_ends(text_slice(url, 0, comma), TEXT(";base64"));
	path_percent_decode(base64 ? &unescaped : &bytes, text_from(url, comma + 1));
	if (base64 && !base64_decode(&bytes, buf_text(&unescaped)))
		die("%s: the data: URL is not valid base64", name.at);
	free(unescaped.at);

	const uint32_t index = intern_add(&l->loaded, buf_text(&name));
	if (index == l->maps.len) {
		VEC_EXTEND(l->maps, (size_t)index + 1);
		sourcemap_read(
		    &l->maps.at[index], bytes_of_text(name.at, buf_text(&bytes)), l->strict);
	}
	free(name.at);
	free(bytes.at);
	return index;
}

/* Nothing but a regular local file is ever opened: no other URL, FIFO or device. */
static bool
is_local_file(struct buf *path)
{
	return strlen(buf_string(path)) == path->len && !path_has_scheme(buf_text(path)) &&
	    paths_is_regular(path->at);
}

static void
follow_link(struct locator *l, struct located *found)
{
	const char *script = buf_string(&found->script);
	struct buf code = { 0 }, path = { 0 };

	input_slurp(not_stdin(script), &code);
	struct text url = link_find(buf_text(&code));

	if (text_starts(url, TEXT("data:"))) {
		found->map = load_data_url(l, script, url);
	} else if (url.len > 0 && !text_starts(url, TEXT("//"))) {
		resolve_url(&path, text_of(script), resolve_without_suffix(url));
		VEC_FREE(code);
		if (is_local_file(&path)) {
			found->map = load_file(l, path.at);
			buf_set(&found->base, buf_text(&path));
		}
	}
	found->linked = found->map != NONE;
	free(code.at);
	free(path.at);
}

static void
look_beside(struct locator *l, struct located *found)
{
	struct buf path = { 0 };

	if (is_local_file(&found->script))
		follow_link(l, found);
	buf_add(&path, buf_text(&found->script));
	buf_add_string(&path, ".map");
	if (found->map == NONE && is_local_file(&path))
		found->map = load_file(l, path.at);
	free(path.at);
}

struct located
locator_find(struct locator *l, struct text script)
{
	struct located found = { .map = NONE };

	script =
	    path_has_scheme(script) ? resolve_without_suffix(script) : path_without_query(script);
	const char *offered = TEXT_IS(script, UNNAMED_BYTECODE) && l->offers.paths.len == 1
	    ? l->offers.paths.at[0]
	    : offers_choose(&l->offers, script);

	path_from_url(&found.base, script);
	buf_add(&found.script,
	    offered != NULL ? offers_script_of(text_of(offered)) : buf_text(&found.base));
	if (offered != NULL)
		found.map = load_file(l, offered);
	else if (l->automatic)
		look_beside(l, &found);
	return found;
}

void
located_read_script(struct located *found, struct buf *code)
{
	if (is_local_file(&found->script) && access(found->script.at, R_OK) == 0)
		input_slurp(not_stdin(found->script.at), code);
}

void
located_free(struct located *found)
{
	free(found->base.at);
	free(found->script.at);
}

void
locator_free(struct locator *l)
{
	for (size_t i = 0; i < l->maps.len; i++)
		sourcemap_free(&l->maps.at[i]);
	free(l->maps.at);
	offers_free(&l->offers);
	intern_free(&l->loaded);
}
