#include "common/io/tempfile.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/diag.h"
#include "common/io/cleanup.h"
#include "common/io/sys.h"

enum { LINKS_MAX = 40, LINK_BYTES = 4096 };

/* The file to replace, and its folder with the last slash, which is then the temporary file. */
static struct buf destination, beside;

/*
 * A symbolic link stays, and the file that it names, existing or not, is replaced. But a name such
 * as /dev/stderr stands for a file that is open, perhaps a log: that is written to, not replaced.
 * Returns a descriptor for it, or else 0.
 */
static int
follow_links(const char *path)
{
	struct stat descriptors, folder;
	char link[LINK_BYTES];
	uint64_t fd = 0;

	buf_set(&destination, text_of(path));
	for (int i = 0; i < LINKS_MAX; i++) {
		const size_t name = text_find_last(buf_text(&destination), TEXT("/")) + 1;

		buf_set(
		    &beside, name > 0 ? text_slice(buf_text(&destination), 0, name) : TEXT("./"));
		if (text_to_unsigned(text_from(buf_text(&destination), name), 10, &fd) &&
		    fd <= INT32_MAX && stat("/dev/fd", &descriptors) == 0 &&
		    stat(buf_string(&beside), &folder) == 0 && folder.st_dev == descriptors.st_dev)
			return folder.st_ino == descriptors.st_ino
			    ? dup((int)fd)
			    : open(path, O_WRONLY | O_APPEND | O_NOCTTY);
		const ssize_t n = readlink(buf_string(&destination), link, sizeof(link));

		if (n <= 0)
			break;
		destination.len = link[0] == '/' ? 0 : name;
		buf_add(&destination, (struct text){ link, (size_t)n });
	}
	return 0;
}

static int
open_temporary(const char *path, const struct stat *old)
{
	const int folder = (int)beside.len;

	buf_printf(&beside, ".foldtools.XXXXXX");
	const sigset_t signals = cleanup_hold();
	const int fd = mkstemp(beside.at);
	const mode_t mask = umask(0);

	(void)umask(mask);
	if (fd >= 0)
		cleanup.file = beside.at;
	cleanup_release(&signals);
	if (fd < 0)
		die("%s: cannot make a file in the folder %.*s: %s", path, folder, beside.at,
		    strerror(errno));
	/* Only root can give a file away. Some file systems have no owners or modes. */
	if (old != NULL && fchown(fd, old->st_uid, old->st_gid) < 0 &&
	    fchown(fd, (uid_t)-1, old->st_gid) < 0)
		diag_warn("%s: cannot keep its group: %s", path, strerror(errno));
	(void)fchmod(fd, old != NULL ? old->st_mode & 0777 : 0666 & ~mask);
	return fd;
}

int
tempfile_open(const char *path)
{
	struct stat st;
	int fd = follow_links(path);

	if (fd == 0 && stat(path, &st) < 0)
		fd = errno == ENOENT ? open_temporary(path, NULL) : -1;
	else if (fd == 0 && S_ISREG(st.st_mode) && access(path, W_OK) == 0)
		fd = open_temporary(path, &st);
	else if (fd == 0)
		fd = open(path, O_WRONLY | O_NOCTTY);
	if (fd < 0)
		die_errno(path);
	return fd;
}

void
tempfile_close(int fd, const char *path)
{
	/* Otherwise a crash could leave the new name on an empty file. */
	if (cleanup.file != NULL && fsync(fd) < 0 && errno != EINVAL)
		die_errno(path);
	sys_close(fd, path);
	if (cleanup.file != NULL) {
		const char *final = buf_string(&destination);
		const sigset_t signals = cleanup_hold();

		if (rename(cleanup.file, final) < 0)
			die_errno(path);
		cleanup.file = NULL;
		cleanup_release(&signals);
	}
	VEC_FREE(destination);
	VEC_FREE(beside);
}
