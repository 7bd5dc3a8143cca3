#include "cmd/foldrun/run.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cmd/foldrun/terminal.h"
#include "common/base/diag.h"
#include "common/io/cleanup.h"
#include "common/io/input.h"
#include "common/io/scratch.h"
#include "common/io/sys.h"

enum { COPY_BYTES = 1 << 16, MESSAGE_BYTES = 512, OURS = 0, THEIRS = 1 };

/* Change these only between cleanup_hold and cleanup_release. */
static const struct run *volatile open_runs[RUNS_AT_ONCE];
/* A run's folder, from when it is made until there is a supervisor to remove it. */
static const char *volatile unsupervised;

static void
tell_supervisor(const struct run *r, char order)
{
	sys_write(r->channel, r->command[0], (struct text){ &order, 1 });
}

static void
dismiss_supervisor(const struct run *r)
{
	(void)shutdown(r->channel, SHUT_WR);
	(void)kill(r->supervisor, SIGCONT);
	(void)waitpid(r->supervisor, NULL, 0);
}

static void
clean(void)
{
	(void)cleanup_hold();
	terminal_reclaim();
	for (size_t i = 0; i < RUNS_AT_ONCE; i++)
		if (open_runs[i] != NULL)
			dismiss_supervisor(open_runs[i]);
	if (unsupervised != NULL)
		(void)rmdir(unsupervised);
}

/* The command must not inherit foldrun's own descriptors. */
static int
private_to_us(int fd, const char *name)
{
	if (fd < 0 || fcntl(fd, F_SETFD, FD_CLOEXEC) < 0)
		die_errno(name);
	return fd;
}

/* The path is absolute, since the command may run elsewhere. */
static void
make_folder(struct run *r)
{
	char temporary[PATH_MAX];

	if (realpath(scratch_directory(), temporary) == NULL)
		die_errno(scratch_directory());
	buf_printf(&r->folder, "%s/foldrun.XXXXXX", temporary);
	unsupervised = mkdtemp(r->folder.at);
	if (unsupervised == NULL)
		die_errno(r->folder.at);
	buf_printf(&r->profile, "%s/%s", r->folder.at, r->file_name);
	buf_printf(&r->status_file, "%s/status", r->folder.at);
}

static void
start_supervisor(struct run *r, const struct job *job, const sigset_t *mask)
{
	int ends[2];

	if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) < 0)
		die_errno(r->command[0]);
	r->channel = private_to_us(ends[OURS], r->command[0]);
	(void)private_to_us(ends[THEIRS], r->command[0]);
	/* A status cannot be waited for while the signal is ignored. */
	(void)signal(SIGCHLD, SIG_DFL);
	r->supervisor = fork();
	if (r->supervisor < 0)
		die_errno(r->command[0]);
	if (r->supervisor == 0) {
		cleanup = (struct cleanup){ 0 };
		(void)close(r->channel);
		supervise(job, ends[THEIRS], mask);
	}
	/* Both processes make the group, so that it exists whichever goes on first. */
	if (job->attended)
		(void)setpgid(r->supervisor, r->supervisor);
	open_runs[open_runs[0] != NULL] = r;
	unsupervised = NULL;
	sys_close(ends[THEIRS], r->command[0]);
}

void
run_start(struct run *r)
{
	const int nothing = private_to_us(open("/dev/null", O_RDONLY), "/dev/null");
	struct buf log_name = { 0 };

	r->log = private_to_us(scratch_open(NULL, &log_name), "a temporary file");
	const sigset_t mask = cleanup_hold();

	cleanup.more = clean;
	make_folder(r);
	struct paths words =
	    profiler_command(r->profiler, r->command, r->profile.at, r->status_file.at);

	start_supervisor(r,
	    &(const struct job){ .words = words.at,
		.directory = r->directory,
		.input = r->reads_input ? STDIN_FILENO : nothing,
		.output = r->attended ? STDERR_FILENO : r->log,
		.attended = r->attended,
		.cpu = r->cpu,
		.folder = r->folder.at,
		.draft = r->draft },
	    &mask);
	cleanup_release(&mask);
	sys_close(nothing, "/dev/null");
	paths_free(&words);
	free(log_name.at);
}

static void
show_log(const struct run *r)
{
	char bytes[COPY_BYTES], last = '\n';

	diag_progress_erase();
	(void)lseek(r->log, 0, SEEK_SET);
	for (size_t n; (n = sys_read(r->log, "a temporary file", bytes, sizeof(bytes))) > 0;) {
		sys_write(STDERR_FILENO, "stderr", (struct text){ bytes, n });
		last = bytes[n - 1];
	}
	if (last != '\n')
		sys_write(STDERR_FILENO, "stderr", TEXT("\n"));
}

void
run_fail(const struct run *r, const char *format, ...)
{
	char cause[MESSAGE_BYTES];
	va_list args;

	va_start(args, format);
	(void)vsnprintf(cause, sizeof(cause), format, args);
	va_end(args);
	show_log(r);
	die("%s%s%s %s", r->name, r->name[0] != '\0' ? ": " : "", r->command[0], cause);
}

static void
check_started(const struct run *r)
{
	const struct profiler *p = r->profiler;
	const int error = r->outcome.error;

	if (error == ENOENT && p->to_install != NULL)
		run_fail(
		    r, "is profiled by %s, which is not on PATH; %s", p->words[0], p->to_install);
	if (error != 0)
		run_fail(r, "cannot be run: %s", strerror(error));
}

/* A status in the file is the command's own, and so counts for more than its profiler's. */
static void
check_status(const struct run *r)
{
	uint64_t status = (uint64_t)WEXITSTATUS(r->outcome.status);

	if (WIFSIGNALED(r->outcome.status))
		run_fail(r, "was killed: %s", strsignal(WTERMSIG(r->outcome.status)));
	if (paths_is_regular(r->status_file.at)) {
		struct buf noted = { 0 };

		input_slurp(r->status_file.at, &noted);
		struct text lines = buf_text(&noted);

		if (!text_to_unsigned(text_take_line(&lines), 10, &status))
			run_fail(r, "left no status in %s", r->status_file.at);
		free(noted.at);
	}
	if (status != 0 && r->profiler->to_install != NULL)
		run_fail(r, "failed under %s, with the status %u", r->profiler->words[0],
		    (unsigned)status);
	if (status != 0)
		run_fail(r, "failed with the status %u", (unsigned)status);
}

static bool
is_missing_or_empty(const char *path)
{
	struct paths entries = { 0 };
	struct stat st;

	if (stat(path, &st) < 0)
		return true;
	if (!S_ISDIR(st.st_mode))
		return st.st_size == 0;
	paths_list(path, false, &entries);
	const bool empty = entries.len == 0;

	paths_free(&entries);
	return empty;
}

static void
take_outcome(struct run *r)
{
	const char *reason = r->profiler->if_interrupted;

	if (sys_read(r->channel, r->command[0], (char *)&r->outcome, sizeof(r->outcome)) !=
	    sizeof(r->outcome)) {
		(void)kill(-r->supervisor, SIGKILL);
		supervisor_remove(r->folder.at);
		run_fail(r, "was not measured, because its supervising process was killed");
	}
	check_started(r);
	if (!r->outcome.interrupted)
		check_status(r);
	else if (!r->may_be_interrupted)
		run_fail(r, "was interrupted");
	if (!is_missing_or_empty(r->profile.at))
		return;
	if (r->outcome.interrupted)
		run_fail(r, "was interrupted, and left no profile%s%s", reason != NULL ? "; " : "",
		    reason != NULL ? reason : "");
	run_fail(r, "ended with the status 0, but left no profile");
}

void
run_await(struct run *runs, size_t n)
{
	struct pollfd channels[RUNS_AT_ONCE];

	if (runs[0].attended)
		terminal_lend(runs[0].supervisor, runs[0].channel);
	for (size_t i = 0; i < n; i++)
		channels[i] = (struct pollfd){ runs[i].channel, POLLIN, 0 };
	for (size_t left = n; left > 0;) {
		if (poll(channels, (nfds_t)n, -1) < 0)
			die_errno(runs[0].command[0]);
		for (size_t i = 0; i < n; i++) {
			if (channels[i].revents == 0)
				continue;
			take_outcome(&runs[i]);
			channels[i].fd = -1;
			left--;
		}
	}
	for (size_t i = 0; i < n; i++)
		if (runs[i].cpu >= 0)
			tell_supervisor(&runs[i], SUPERVISOR_REST);
}

void
run_close(struct run *r)
{
	tell_supervisor(r, SUPERVISOR_KEEP_DRAFT);
	const sigset_t mask = cleanup_hold();

	dismiss_supervisor(r);
	open_runs[open_runs[0] != r] = NULL;
	cleanup_release(&mask);
	sys_close(r->channel, r->command[0]);
	sys_close(r->log, "a temporary file");
	free(r->folder.at);
	free(r->profile.at);
	free(r->status_file.at);
}
