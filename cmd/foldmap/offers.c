#include "cmd/foldmap/offers.h"

#include <sys/stat.h>

#include "common/base/diag.h"
#include "common/frame/path.h"

struct text
offers_script_of(struct text map)
{
	if (text_ends(map, TEXT(".gz")))
		map.len -= strlen(".gz");
	return text_slice(map, 0, text_ends(map, TEXT(".map")) ? map.len - strlen(".map") : 0);
}

/* It is decoded, since a script's URL has "%5Bid%5D" where the disk has "[id]". */
static struct text
take_last_component(struct offers *all, struct text *path)
{
	const struct text last = path_base(*path);

	path->len -= MIN(path->len, last.len + 1);
	all->decoded.len = 0;
	path_percent_decode(&all->decoded, last);
	return buf_text(&all->decoded);
}

static void
add_offer(struct offers *all, struct text path)
{
	uint32_t ending = NONE;

	for (struct text rest = offers_script_of(path); rest.len > 0;) {
		ending = pairs_add(&all->endings, ending,
		    intern_add(&all->components, take_last_component(all, &rest)));
		if (ending == all->best.len)
			VEC_PUSH(all->best, (struct offer){ all->paths.len, all->options, false });
		else
			all->best.at[ending].tied |= all->best.at[ending].option == all->options;
	}
	VEC_PUSH(all->paths, text_copy(path));
}

/* Links to directories are not followed, since they can form a loop. */
static void
offer_directory(struct offers *all, const char *path)
{
	struct paths found = { 0 };

	paths_list(path, true, &found);
	for (size_t i = 0; i < found.len; i++) {
		const char *entry = found.at[i];
		struct stat st;

		if (lstat(entry, &st) == 0 && S_ISDIR(st.st_mode))
			paths_list(entry, true, &found);
		else if (offers_script_of(text_of(entry)).len > 0 && paths_is_regular(entry))
			add_offer(all, text_of(entry));
	}
	paths_free(&found);
}

void
offers_add(struct offers *all, const char *path)
{
	struct stat st;

	all->options++;
	if (stat(path, &st) < 0)
		die_errno(path);
	if (S_ISDIR(st.st_mode))
		offer_directory(all, path);
	else if (!S_ISREG(st.st_mode))
		die("%s: a source map must be a regular file", path);
	else if (offers_script_of(text_of(path)).len == 0)
		die("%s: maps are matched to scripts by name, so call it SCRIPT.map", path);
	else
		add_offer(all, text_of(path));
}

const char *
offers_choose(struct offers *all, struct text script)
{
	const struct offer *best = NULL;
	uint32_t ending = NONE;

	for (struct text rest = script; rest.len > 0;) {
		ending = pairs_find(&all->endings, ending,
		    intern_find(&all->components, take_last_component(all, &rest)));
		if (ending == NONE)
			break;
		best = &all->best.at[ending];
	}
	if (best != NULL && best->tied)
		diag_warn("several maps fit %s equally well, so none is used; name one with -m",
		    QUOTE(script));
	return best != NULL && !best->tied ? all->paths.at[best->path] : NULL;
}

void
offers_free(struct offers *all)
{
	paths_free(&all->paths);
	intern_free(&all->components);
	pairs_free(&all->endings);
	free(all->best.at);
	free(all->decoded.at);
}
