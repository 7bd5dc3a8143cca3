#include "cmd/foldmap/locate.h"

#include <sys/stat.h>

#include "cmd/foldmap/base64.h"
#include "common/base/diag.h"
#include "common/folded/path.h"
#include "common/io/input.h"

/* Gives "dist/app.js" for "dist/app.js.map", and nothing for a name that is not a map's. */
static struct text
script_of(struct text map)
{
	if (text_ends(map, TEXT(".gz")))
		map.len -= strlen(".gz");
	return text_slice(map, 0, text_ends(map, TEXT(".map")) ? map.len - strlen(".map") : 0);
}

static void
add_offer(struct locator *l, struct text path)
{
	const uint32_t name = intern_add(&l->script_names, path_base(script_of(path)));

	if (name == l->first_offer.len)
		VEC_PUSH(l->first_offer, NONE);
	VEC_PUSH(l->offers, (struct offer){ l->offered.len, l->options, l->first_offer.at[name] });
	l->first_offer.at[name] = (uint32_t)l->offers.len - 1;
	VEC_PUSH(l->offered, text_copy(path));
}

/* Links to directories are not followed, since they can form a loop. */
static void
offer_directory(struct locator *l, const char *path)
{
	struct paths found = { 0 };

	paths_list(path, true, &found);
	for (size_t i = 0; i < found.len; i++) {
		const char *entry = found.at[i];
		struct stat st;

		if (lstat(entry, &st) == 0 && S_ISDIR(st.st_mode))
			paths_list(entry, true, &found);
		else if (script_of(text_of(entry)).len > 0 && paths_is_regular(entry))
			add_offer(l, text_of(entry));
	}
	paths_free(&found);
}

void
locator_offer(struct locator *l, const char *path)
{
	struct stat st;

	l->options++;
	if (stat(path, &st) < 0)
		die_errno(path);
	if (S_ISDIR(st.st_mode))
		offer_directory(l, path);
	else if (!S_ISREG(st.st_mode))
		die("%s: a source map must be a regular file", path);
	else if (script_of(text_of(path)).len == 0)
		die("%s: maps are matched to scripts by name, so call it SCRIPT.map", path);
	else
		add_offer(l, text_of(path));
}

static size_t
shared_components(struct text a, struct text b)
{
	size_t n = 0;

	for (; a.len > 0 && b.len > 0 && text_equal(path_base(a), path_base(b)); n++) {
		a.len -= MIN(a.len, path_base(a).len + 1);
		b.len -= MIN(b.len, path_base(b).len + 1);
	}
	return n;
}

/* Of maps with the script's name, takes the one whose directories end most like the script's. */
static const char *
choose_offer(const struct locator *l, struct text script)
{
	const uint32_t name = intern_find(&l->script_names, path_base(script));
	const struct offer *best = NULL;
	size_t most = 0;
	bool tied = false;

	for (uint32_t i = name != NONE ? l->first_offer.at[name] : NONE; i != NONE;
	     i = l->offers.at[i].next) {
		const struct offer *offer = &l->offers.at[i];
		const size_t n =
		    shared_components(script, script_of(text_of(l->offered.at[offer->path])));

		if (best != NULL && n < most)
			continue;
		/* The list runs from the last option to the first, which wins a tie. */
		tied = best != NULL && n == most && offer->option == best->option;
		best = offer;
		most = n;
	}
	if (tied)
		diag_warn("several maps fit %s equally well, so none is used; name one with -m",
		    QUOTE(script));
	return best != NULL && !tied ? l->offered.at[best->path] : NULL;
}

static uint32_t
load_file(struct locator *l, const char *path)
{
	const uint32_t index = intern_add(&l->loaded, text_of(path));

	if (index == l->maps.len) {
		VEC_EXTEND(l->maps, (size_t)index + 1);
		sourcemap_read(
		    &l->maps.at[index], input_open(strcmp(path, "-") == 0 ? "./-" : path));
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
		sourcemap_read(&l->maps.at[index], bytes_of_text(name.at, buf_text(&bytes)));
	}
	free(name.at);
	free(bytes.at);
	return index;
}

static bool
is_in_url(char c)
{
	return !is_space(c) && c != '"' && c != '`' && c != '*' && c != '\0';
}

/* Returns the URL of the last comment that has one and ends its line, or nothing. */
static struct text
find_map_url(struct text code)
{
	const struct text key = TEXT("sourceMappingURL=");

	for (size_t at = text_find_last(code, key); at != NOT_FOUND;
	     at = text_find_last(text_slice(code, 0, at), key)) {
		const struct text before =
		    text_slice(code, 0, at - text_span_back(text_slice(code, 0, at), is_blank));
		const bool block = text_ends(before, TEXT("/*#")) || text_ends(before, TEXT("/*@"));

		if (!block && !text_ends(before, TEXT("//#")) && !text_ends(before, TEXT("//@")))
			continue;
		const struct text value = text_from(code, at + key.len),
				  url = text_slice(value, 0, text_span(value, is_in_url));
		const struct text after = text_from(value, url.len),
				  rest = text_from(after, text_span(after, is_blank));

		if (block ? text_starts(rest, TEXT("*/"))
			  : (rest.len == 0 || !is_in_line(rest.ptr[0])) &&
			    (text_starts(url, TEXT("data:")) || !text_has(url, TEXT("'"))))
			return url;
	}
	return TEXT("");
}

/* Nothing but a regular local file is ever opened: no URL, FIFO or device. */
static uint32_t
follow_comment(struct locator *l, const char *script)
{
	struct buf code = { 0 }, path = { 0 };
	uint32_t index = NONE;

	input_slurp(strcmp(script, "-") == 0 ? "./-" : script, &code);
	const struct text url = find_map_url(buf_text(&code));

	if (text_starts(url, TEXT("data:"))) {
		index = load_data_url(l, script, url);
	} else if (url.len > 0 && !path_has_scheme(url) && !text_starts(url, TEXT("//"))) {
		if (!path_is_absolute(url))
			buf_add(&path, path_directory(text_of(script)));
		path_percent_decode(&path, path_without_query(url));
		VEC_FREE(code);
		if (paths_is_regular(buf_string(&path)))
			index = load_file(l, path.at);
	}
	free(code.at);
	free(path.at);
	return index;
}

static uint32_t
look_beside(struct locator *l, struct text script)
{
	struct buf path = { 0 };
	uint32_t index = NONE;

	buf_add(&path, script);
	if (paths_is_regular(buf_string(&path)))
		index = follow_comment(l, path.at);
	buf_add_string(&path, ".map");
	if (index == NONE && paths_is_regular(buf_string(&path)))
		index = load_file(l, path.at);
	free(path.at);
	return index;
}

uint32_t
locator_find(struct locator *l, struct text script)
{
	script = path_without_query(script);
	const char *offered = choose_offer(l, script);

	if (offered != NULL)
		return load_file(l, offered);
	return l->automatic && !path_has_scheme(script) ? look_beside(l, script) : NONE;
}

void
locator_free(struct locator *l)
{
	for (size_t i = 0; i < l->maps.len; i++)
		sourcemap_free(&l->maps.at[i]);
	free(l->maps.at);
	paths_free(&l->offered);
	free(l->offers.at);
	intern_free(&l->script_names);
	free(l->first_offer.at);
	intern_free(&l->loaded);
}
