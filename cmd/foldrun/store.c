#include "cmd/foldrun/store.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/frame/path.h"
#include "common/io/cleanup.h"
#include "common/io/paths.h"
#include "common/io/sys.h"

#define SUFFIX ".folded.gz"

const char *const side_names[COLUMNS] = { "base", "new" };

static void
make_directory(const char *path)
{
	if (mkdir(path, 0777) < 0 && errno != EEXIST)
		die_errno(path);
}

static void
make_with_parents(const char *directory)
{
	for (const char *slash = directory; (slash = strchr(slash + 1, '/')) != NULL;) {
		char *parent = text_copy((struct text){ directory, (size_t)(slash - directory) });

		make_directory(parent);
		free(parent);
	}
	make_directory(directory);
}

/* Returns 0 for a name that foldrun would not give a run. */
static uint64_t
round_of(const char *path)
{
	const struct text name = path_base(text_of(path));
	const size_t digits = text_span(name, is_digit);
	uint64_t round = 0;

	return TEXT_IS(text_from(name, digits), SUFFIX) &&
		text_to_unsigned(text_slice(name, 0, digits), 10, &round)
	    ? round
	    : 0;
}

static uint64_t
last_round_in(const char *folder)
{
	struct paths entries = { 0 };
	uint64_t last = 0;

	if (paths_is_directory(folder))
		paths_list(folder, false, &entries);
	for (size_t i = 0; i < entries.len; i++)
		last = MAX(last, round_of(entries.at[i]));
	paths_free(&entries);
	return last;
}

static void
check_entries(const char *directory, size_t sides, bool append)
{
	struct paths entries = { 0 };

	paths_list(directory, false, &entries);
	if (entries.len > 0 && !append)
		die("%s: the directory is not empty; give another, or --append to add to its runs",
		    directory);
	for (size_t i = 0; i < entries.len; i++) {
		if (sides == 1 && last_round_in(entries.at[i]) > 0)
			die("%s: it holds a comparison, to which only --base can add", directory);
		if (sides == 2 && round_of(entries.at[i]) > 0)
			die("%s: it holds the runs of one build, not a comparison", directory);
	}
	paths_free(&entries);
}

void
store_open(struct store *s, const char *directory, size_t sides, bool append)
{
	const char *slash = text_ends(text_of(directory), TEXT("/")) ? "" : "/";

	make_with_parents(directory);
	*s = (struct store){ sides, .lock = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC) };
	if (s->lock < 0 || access(directory, W_OK) < 0)
		die_errno(directory);
	if (flock(s->lock, LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK)
		die("%s: another foldrun is recording there", directory);
	check_entries(directory, sides, append);
	for (size_t i = 0; i < COLUMNS; i++) {
		buf_printf(&s->folders[i], "%s%s%s", directory, sides > 1 ? slash : "",
		    sides > 1 ? side_names[i] : "");
		buf_printf(
		    &s->drafts[i], "%s%s.foldrun.%s" SUFFIX, directory, slash, side_names[i]);
		s->last_round = MAX(s->last_round, last_round_in(s->folders[i].at));
	}
}

void
store_add_round(struct store *s)
{
	struct buf paths[COLUMNS] = { 0 };

	s->last_round++;
	for (size_t i = 0; i < s->sides; i++)
		buf_printf(&paths[i], "%s/%02" PRIu64 SUFFIX, s->folders[i].at, s->last_round);
	const sigset_t signals = cleanup_hold();

	/* If the second side fails, the first is removed again. */
	for (size_t i = 0; i < s->sides; i++) {
		make_directory(s->folders[i].at);
		if (rename(s->drafts[i].at, paths[i].at) < 0)
			die_errno(paths[i].at);
		cleanup.file = paths[i].at;
	}
	cleanup.file = NULL;
	cleanup_release(&signals);
	for (size_t i = 0; i < s->sides; i++)
		free(paths[i].at);
}

void
store_close(struct store *s)
{
	sys_close(s->lock, s->folders[0].at);
	for (size_t i = 0; i < COLUMNS; i++) {
		free(s->folders[i].at);
		free(s->drafts[i].at);
	}
}
