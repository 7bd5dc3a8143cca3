#include "tests/shim/calls.h"

#include <errno.h>
#include <fcntl.h>
#include <setjmp.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { DESCRIPTORS_MAX = 256, ARGS_MAX = 32, OUTPUT_MAX = 1 << 22 };

/* Precedes each allocation, so that all can be freed after a run that ended in an error. */
struct header {
	_Alignas(max_align_t) struct header *previous;
	struct header *next;
};

static struct header allocations = { &allocations, &allocations };
static bool is_open[DESCRIPTORS_MAX];

static struct {
	const char *kind, *witness;
	unsigned long left;
} fault;

static struct {
	bool active;
	jmp_buf exit;
	struct shim_outcome outcome;
	char output[OUTPUT_MAX];
} run;

void
shim_arm(const char *kind, unsigned long nth, const char *witness)
{
	fault.kind = kind;
	fault.left = nth;
	fault.witness = witness;
}

void
shim_put_file(const char *path, const void *bytes, size_t size)
{
	const int fd = open(path, O_WRONLY | O_CREAT, 0600);

	if (fd < 0 || write(fd, bytes, size) != (ssize_t)size || ftruncate(fd, (off_t)size) < 0 ||
	    close(fd) < 0)
		abort();
}

static bool
fails(const char *kind, int error)
{
	if (fault.left == 0 || strcmp(kind, fault.kind) != 0 || --fault.left > 0)
		return false;
	shim_put_file(fault.witness, "", 0);
	errno = error;
	return true;
}

static void
unlist(const struct header *h)
{
	h->previous->next = h->next;
	h->next->previous = h->previous;
}

static void *
enlist(struct header *h)
{
	if (h == NULL)
		abort();
	*h = (struct header){ &allocations, allocations.next };
	h->next->previous = allocations.next = h;
	return h + 1;
}

void *
shim_realloc(void *old, size_t size)
{
	struct header *h = old != NULL ? (struct header *)old - 1 : NULL;

	if (fails("alloc", ENOMEM) || size > SIZE_MAX - sizeof(*h))
		return NULL;
	if (h != NULL)
		unlist(h);
	return enlist(realloc(h, sizeof(*h) + size));
}

/* The real calloc does not touch the pages of a large block, of which a small input needs few. */
void *
shim_calloc(size_t n, size_t size)
{
	if (fails("alloc", ENOMEM) || n > (SIZE_MAX - sizeof(struct header)) / size)
		return NULL;
	return enlist(calloc(1, sizeof(struct header) + n * size));
}

void
shim_free(void *p)
{
	if (p == NULL)
		return;
	unlist((struct header *)p - 1);
	free((struct header *)p - 1);
}

static int
note_open(int fd)
{
	if (fd >= 0 && fd < DESCRIPTORS_MAX)
		is_open[fd] = true;
	return fd;
}

int
shim_open(const char *path, int flags)
{
	return fails("open", EMFILE) ? -1 : note_open(open(path, flags));
}

/* Moves a block from the C library's heap to one that shim_free accepts. */
static void *
adopt(void *block, size_t size)
{
	void *copy = enlist(malloc(sizeof(struct header) + size));

	if (size > 0)
		memcpy(copy, block, size);
	free(block);
	return copy;
}

int
shim_scandir(const char *path, struct dirent ***entries, int (*keep)(const struct dirent *),
    int (*compare)(const struct dirent **, const struct dirent **))
{
	const int n = fails("open", EMFILE) ? -1 : scandir(path, entries, keep, compare);

	for (int i = 0; i < n; i++)
		(*entries)[i] = adopt((*entries)[i],
		    offsetof(struct dirent, d_name) + strlen((*entries)[i]->d_name) + 1);
	if (n >= 0)
		*entries = adopt(*entries, (size_t)n * sizeof(**entries));
	return n;
}

char *
shim_realpath(const char *path, char *out)
{
	char *found = realpath(path, out);

	return found != NULL && out == NULL ? adopt(found, strlen(found) + 1) : found;
}

int
shim_mkstemp(char *template)
{
	return fails("open", EMFILE) ? -1 : note_open(mkstemp(template));
}

int
shim_pipe(int ends[2])
{
	if (fails("open", EMFILE) || pipe(ends) < 0)
		return -1;
	(void)note_open(ends[0]);
	(void)note_open(ends[1]);
	return 0;
}

int
shim_socketpair(int domain, int type, int protocol, int ends[2])
{
	if (fails("open", EMFILE) || socketpair(domain, type, protocol, ends) < 0)
		return -1;
	(void)note_open(ends[0]);
	(void)note_open(ends[1]);
	return 0;
}

/* A tool that is run in this process, as by the fuzzer, starts no other. */
pid_t
shim_fork(void)
{
	errno = EAGAIN;
	return run.active || fails("open", EAGAIN) ? -1 : fork();
}

int
shim_fsync(int fd)
{
	(void)fd;
	return fails("write", EIO) ? -1 : 0;
}

ssize_t
shim_read(int fd, void *out, size_t size)
{
	return fails("read", EIO) ? -1 : read(fd, out, size);
}

ssize_t
shim_pread(int fd, void *out, size_t size, off_t offset)
{
	return fails("read", EIO) ? -1 : pread(fd, out, size, offset);
}

ssize_t
shim_write(int fd, const void *bytes, size_t size)
{
	if (!run.active || fd != STDOUT_FILENO)
		return fails("write", ENOSPC) ? -1 : write(fd, bytes, size);
	if (size <= OUTPUT_MAX - run.outcome.len) {
		memcpy(run.output + run.outcome.len, bytes, size);
		run.outcome.len += size;
	}
	return (ssize_t)size;
}

int
shim_close(int fd)
{
	if (run.active && fd == STDOUT_FILENO)
		return 0;
	if (fd >= 0 && fd < DESCRIPTORS_MAX)
		is_open[fd] = false;
	return close(fd) < 0 || fails("close", EIO) ? -1 : 0;
}

int
shim_rename(const char *from, const char *to)
{
	return fails("rename", EIO) ? -1 : rename(from, to);
}

void
shim_exit(int status)
{
	if (!run.active)
		_exit(status);
	run.outcome.status = status;
	longjmp(run.exit, 1);
}

/* Returns whether there was anything to release. */
static bool
release_all(void)
{
	bool any = allocations.next != &allocations;

	for (struct header *h = allocations.next, *next = NULL; h != &allocations; h = next) {
		next = h->next;
		free(h);
	}
	allocations = (struct header){ &allocations, &allocations };
	for (int fd = 0; fd < DESCRIPTORS_MAX; fd++) {
		if (is_open[fd])
			any |= close(fd) == 0;
		is_open[fd] = false;
	}
	return any;
}

struct shim_outcome
shim_run(const char *const *args)
{
	static char *argv[ARGS_MAX + 1];
	static int argc;

	for (argc = 0; argc < ARGS_MAX && args[argc] != NULL; argc++)
		memcpy(&argv[argc], &args[argc], sizeof(*argv));
	argv[argc] = NULL;
#ifdef __linux__
	optind = 0;
#else
	optind = 1;
#endif
	run.outcome = (struct shim_outcome){ 0, run.output, 0 };
	run.active = true;
	if (setjmp(run.exit) == 0)
		run.outcome.status = tool_main(argc, argv);
	run.active = false;
	if (release_all() && run.outcome.status == 0)
		abort();
	return run.outcome;
}
