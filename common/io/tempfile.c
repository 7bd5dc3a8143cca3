#include "common/io/tempfile.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/diag.h"

enum { LINKS_MAX = 40, LINK_BYTES = 4096 };

static const int fatal_signals[] = { SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGALRM, SIGTERM, SIGXCPU };

/* Changed only while signals are blocked. */
static char *volatile temporary;
static struct buf destination;

static void
remove_temporary(void)
{
	if (temporary != NULL)
		(void)unlink(temporary);
}

static void
on_signal(int number)
{
	remove_temporary();
	(void)signal(number, SIG_DFL);
	(void)raise(number);
}

static void
catch_signals(void)
{
	for (size_t i = 0; i < LENGTH(fatal_signals); i++) {
		struct sigaction action;

		if (sigaction(fatal_signals[i], NULL, &action) < 0 || action.sa_handler == SIG_IGN)
			continue;
		action.sa_handler = on_signal;
		(void)sigfillset(&action.sa_mask);
		(void)sigaction(fatal_signals[i], &action, NULL);
	}
}

static sigset_t
block_signals(void)
{
	sigset_t all, old;

	(void)sigfillset(&all);
	(void)sigprocmask(SIG_BLOCK, &all, &old);
	return old;
}

static void
restore_signals(const sigset_t *old)
{
	const int error = errno;

	(void)sigprocmask(SIG_SETMASK, old, NULL);
	errno = error;
}

/* Includes the last slash. */
static size_t
directory_length(struct text path)
{
	const size_t slash = text_find_last(path, TEXT("/"));

	return slash == NOT_FOUND ? 0 : slash + 1;
}

/* A symbolic link stays, and the file that it names, existing or not, is replaced. */
static void
follow_links(const char *path)
{
	buf_set(&destination, text_of(path));
	for (int i = 0; i < LINKS_MAX; i++) {
		char link[LINK_BYTES];
		const ssize_t n = readlink(buf_string(&destination), link, sizeof(link));

		if (n <= 0)
			return;
		destination.len = link[0] == '/' ? 0 : directory_length(buf_text(&destination));
		buf_add(&destination, (struct text){ link, (size_t)n });
	}
}

static int
open_temporary(const char *path, mode_t mode)
{
	struct buf name = { 0 };

	follow_links(path);
	buf_add(
	    &name, text_slice(buf_text(&destination), 0, directory_length(buf_text(&destination))));
	buf_printf(&name, ".foldtools.XXXXXX");
	diag_on_death(remove_temporary);
	catch_signals();

	const sigset_t old = block_signals();
	const int fd = mkstemp(name.at);
	if (fd >= 0)
		temporary = name.at;
	restore_signals(&old);
	if (fd < 0)
		die_errno(path);
	/* Some file systems have no modes. */
	(void)fchmod(fd, mode);
	return fd;
}

static bool
is_open_as(int fd, const struct stat *file)
{
	struct stat st;

	return fstat(fd, &st) == 0 && st.st_dev == file->st_dev && st.st_ino == file->st_ino;
}

int
tempfile_open(const char *path)
{
	struct stat st;

	if (stat(path, &st) < 0) {
		if (errno != ENOENT || path[0] == '\0')
			die_errno(path);
		const mode_t mask = umask(0);
		(void)umask(mask);
		return open_temporary(path, 0666 & ~mask);
	}
	/* /dev/stdout may stand for a log that is being appended to. */
	if (text_starts(text_of(path), TEXT("/dev/")) && is_open_as(STDOUT_FILENO, &st))
		return STDOUT_FILENO;
	if (S_ISREG(st.st_mode) && access(path, W_OK) == 0)
		return open_temporary(path, st.st_mode & 0777);
	const int fd = open(path, O_WRONLY | O_NOCTTY);
	if (fd < 0)
		die_errno(path);
	return fd;
}

void
tempfile_commit(const char *path)
{
	char *name = temporary;

	if (name == NULL)
		return;
	const char *final = buf_string(&destination);
	const sigset_t old = block_signals();
	const int status = rename(name, final);
	if (status == 0)
		temporary = NULL;
	restore_signals(&old);
	if (status < 0)
		die_errno(path);
	free(name);
	VEC_FREE(destination);
}

int
tempfile_scratch(char *template)
{
	const sigset_t old = block_signals();
	int fd = mkstemp(template);

	if (fd >= 0 && unlink(template) < 0)
		fd = -1;
	restore_signals(&old);
	return fd;
}
