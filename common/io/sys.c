#if defined(__linux__) && !defined(_GNU_SOURCE)
#define _GNU_SOURCE /* For F_SETPIPE_SZ. */
#endif

#include "common/io/sys.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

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
#endif
	(void)fd;
}
