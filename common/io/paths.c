#include "common/io/paths.h"

#include <dirent.h>
#include <sys/stat.h>

#include "common/base/diag.h"

bool
paths_is_regular(const char *path)
{
	struct stat st;

	return stat(path, &st) == 0 && S_ISREG(st.st_mode);
}

bool
paths_is_directory(const char *path)
{
	struct stat st;

	return stat(path, &st) == 0 && S_ISDIR(st.st_mode);
}

void
paths_list(const char *directory, bool hidden_too, struct paths *found)
{
	const char *slash = text_ends(text_of(directory), TEXT("/")) ? "" : "/";
	struct dirent **entries = NULL;
	/* No tool sets a locale, so alphasort compares bytes. */
	const int n = scandir(directory, &entries, NULL, alphasort);

	if (n < 0)
		die_errno(directory);
	for (int i = 0; i < n; i++) {
		const char *name = entries[i]->d_name;
		struct buf path = { 0 };

		if (name[0] != '.' ||
		    (hidden_too && strcmp(name, ".") != 0 && strcmp(name, "..") != 0)) {
			buf_printf(&path, "%s%s%s", directory, slash, name);
			VEC_PUSH(*found, path.at);
		}
		free(entries[i]);
	}
	free(entries);
}

void
paths_free(struct paths *paths)
{
	for (size_t i = 0; i < paths->len; i++)
		free(paths->at[i]);
	VEC_FREE(*paths);
}
