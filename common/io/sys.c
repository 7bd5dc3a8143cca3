#if defined(__linux__) && !defined(_GNU_SOURCE)
#define _GNU_SOURCE /* For F_SETPIPE_SZ. */
#endif

#include "common/io/sys.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "common/base/diag.h"

enum { PIPE_BYTES = 1 << 20, TRANSFER_MAX = 1 << 30 };

void
sys_guard_descriptors(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0 &&
		    open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY) < 0)
			die_errno("/dev/null");
}

/* Follows a failed transfer. Node, for one, hands its children descriptors that do not block. */
static void
await_retry(int fd, const char *name, short event)
{
	struct pollfd ready = { .fd = fd, .events = event };

	if (errno == EAGAIN)
		(void)poll(&ready, 1, -1);
	else if (errno != EINTR)
		die_errno(name);
}

size_t
sys_read(int fd, const char *name, char *out, size_t size)
{
	for (;;) {
		const ssize_t n = read(fd, out, MIN(size, TRANSFER_MAX));

		if (n >= 0)
			return (size_t)n;
		await_retry(fd, name, POLLIN);
	}
}

void
sys_write(int fd, const char *name, struct text bytes)
{
	while (bytes.len > 0) {
		const ssize_t n = write(fd, bytes.ptr, MIN(bytes.len, TRANSFER_MAX));

		if (n >= 0)
			bytes = text_from(bytes, (size_t)n);
		else
			await_retry(fd, name, POLLOUT);
	}
}

void
sys_close(int fd, const char *name)
{
	if (close(fd) < 0)
		die_errno(name);
}

void
sys_widen_pipe(int fd)
{
#ifdef F_SETPIPE_SZ
	(void)fcntl(fd, F_SETPIPE_SZ, PIPE_BYTES);
#else
	(void)fd;
#endif
}

void
sys_keep_freed_memory(void)
{
#ifdef M_TRIM_THRESHOLD
	(void)mallopt(M_TRIM_THRESHOLD, INT32_MAX);
#endif
}

bool
sys_is_regular(const char *path)
{
	struct stat st;

	return stat(path, &st) == 0 && S_ISREG(st.st_mode);
}

bool
sys_is_directory(const char *path)
{
	struct stat st;

	return stat(path, &st) == 0 && S_ISDIR(st.st_mode);
}

static int
by_bytes(const void *a, const void *b)
{
	return strcmp(*(char *const *)a, *(char *const *)b);
}

void
sys_list(const char *directory, bool hidden_too, struct paths *found)
{
	const char *slash = text_ends(text_of(directory), TEXT("/")) ? "" : "/";
	const size_t first = found->len;
	DIR *dir = opendir(directory);

	if (dir == NULL)
		die_errno(directory);
	for (;;) {
		struct buf path = { 0 };

		errno = 0;
		const struct dirent *entry = readdir(dir);
		if (entry == NULL)
			break;
		if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
		    (entry->d_name[0] == '.' && !hidden_too))
			continue;
		buf_printf(&path, "%s%s%s", directory, slash, entry->d_name);
		VEC_PUSH(*found, path.at);
	}
	if (errno != 0 || closedir(dir) < 0)
		die_errno(directory);
	if (found->len > first)
		mem_sort(found->at + first, found->len - first, sizeof(*found->at), by_bytes);
}

void
sys_free_paths(struct paths *paths)
{
	for (size_t i = 0; i < paths->len; i++)
		free(paths->at[i]);
	VEC_FREE(*paths);
}
