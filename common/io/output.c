#include "common/io/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/diag.h"
#include "common/io/cleanup.h"
#include "common/io/gzip.h"
#include "common/io/sys.h"

enum { BUFFER_BYTES = 1 << 16, LINKS_MAX = 40, LINK_BYTES = 4096 };

static struct {
	int fd;
	const char *name;
	const char *path; /* NULL for standard output. */
	struct gzip *gzip;
	size_t used;
	char buffer[BUFFER_BYTES];
} out;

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

/* A regular file is replaced whole, by way of a temporary one. Any other is written directly. */
static int
open_file(const char *path)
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

static void
close_file(int fd, const char *path)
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

void
output_open(const char *path)
{
	const bool standard = path == NULL || strcmp(path, "-") == 0;

	/* A file size limit is then an ordinary write error. */
	(void)signal(SIGXFSZ, SIG_IGN);
	out.path = standard ? NULL : path;
	out.name = standard ? "stdout" : path;
	out.fd = standard ? STDOUT_FILENO : open_file(path);
	out.gzip = text_ends(text_of(out.name), TEXT(".gz")) ? gzip_open(out.fd, out.name) : NULL;
	out.used = 0;
	sys_widen_pipe(out.fd);
}

void
output_binary(void)
{
	if (isatty(out.fd))
		die("%s: binary output is not written to a terminal; give -o FILE", out.name);
	if (out.gzip == NULL)
		out.gzip = gzip_open(out.fd, out.name);
}

static void
deliver(struct text bytes)
{
	if (out.gzip != NULL)
		gzip_write(out.gzip, bytes);
	else
		sys_write(out.fd, out.name, bytes);
}

static void
flush(void)
{
	deliver((struct text){ out.buffer, out.used });
	out.used = 0;
}

void
output_write(struct text bytes)
{
	if (bytes.len > sizeof(out.buffer) - out.used)
		flush();
	if (bytes.len > sizeof(out.buffer)) {
		deliver(bytes);
		return;
	}
	memcpy(out.buffer + out.used, bytes.ptr, bytes.len);
	out.used += bytes.len;
}

void
output_string(const char *string)
{
	output_write(text_of(string));
}

int
output_descriptor(void)
{
	return out.fd;
}

/* A link that leads nowhere yet stands for itself. */
static bool
identify(const char *path, struct stat *st)
{
	return stat(path, st) == 0 || lstat(path, st) == 0;
}

bool
output_replaces(const char *path)
{
	struct stat ours, other;

	return out.path != NULL && identify(out.path, &ours) && identify(path, &other) &&
	    ours.st_dev == other.st_dev && ours.st_ino == other.st_ino;
}

void
output_close(void)
{
	flush();
	if (out.gzip != NULL)
		gzip_close(out.gzip);
	close_file(out.fd, out.name);
}
