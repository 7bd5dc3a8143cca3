/* The stand-ins of the test build. */
#ifndef SHIM_CALLS_H
#define SHIM_CALLS_H

#include <dirent.h>
#include <stddef.h>
#include <sys/types.h>

int tool_main(int argc, char **argv);

void *shim_calloc(size_t n, size_t size);
void *shim_realloc(void *old, size_t size);
void shim_free(void *p);
int shim_open(const char *path, int flags);
int shim_scandir(const char *path, struct dirent ***entries, int (*keep)(const struct dirent *),
    int (*compare)(const struct dirent **, const struct dirent **));
char *shim_realpath(const char *path, char *out);
int shim_pipe(int ends[2]);
int shim_socketpair(int domain, int type, int protocol, int ends[2]);
pid_t shim_fork(void);
int shim_fsync(int fd);
int shim_mkstemp(char *template);
ssize_t shim_read(int fd, void *out, size_t size);
ssize_t shim_pread(int fd, void *out, size_t size, off_t offset);
ssize_t shim_write(int fd, const void *bytes, size_t size);
int shim_close(int fd);
int shim_rename(const char *from, const char *to);
_Noreturn void shim_exit(int status);

/* Makes the Nth call of one kind fail, and create a file to show that it did. */
void shim_arm(const char *kind, unsigned long nth, const char *witness);

struct shim_outcome {
	int status;
	const char *output; /* Valid until the next run. */
	size_t len;
};

/* Runs the tool in this process. Aborts if it succeeds but leaks memory or descriptors. */
struct shim_outcome shim_run(const char *const *args);
/* Replaces a file's contents, or aborts. */
void shim_put_file(const char *path, const void *bytes, size_t size);

#endif
