#if defined(__linux__) && !defined(_GNU_SOURCE)
#define _GNU_SOURCE /* For CPU affinity. */
#endif

#include "cmd/foldrun/supervisor.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <poll.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sched.h>
#include <sys/prctl.h>
#endif

#include "common/base/diag.h"

/* A process has GRACE_TICKS to end after SIGTERM, and as long again after SIGKILL. */
enum { TICK_MS = 10, GRACE_TICKS = 100, OPEN_DIRECTORIES = 16, MILLION = 1000000 };

#ifdef __linux__
int
supervisor_cpu(void)
{
	return sched_getcpu();
}

/* Orphans become children of this process, so that none escapes being counted and ended. */
static bool
confine(int cpu)
{
	cpu_set_t only = { 0 };

	(void)prctl(PR_SET_CHILD_SUBREAPER, 1);
	if (cpu < 0)
		return true;
	CPU_SET((size_t)cpu, &only);
	return sched_setaffinity(0, sizeof(only), &only) == 0;
}
#else
int
supervisor_cpu(void)
{
	return -1;
}

static bool
confine(int cpu)
{
	return cpu < 0;
}
#endif

uint64_t
supervisor_now_us(void)
{
	struct timespec now = { 0 };

	(void)clock_gettime(CLOCK_MONOTONIC, &now);
	return (uint64_t)now.tv_sec * MILLION + (uint64_t)now.tv_nsec / 1000;
}

static uint64_t
children_cpu_us(void)
{
	struct rusage used = { 0 };

	(void)getrusage(RUSAGE_CHILDREN, &used);
	return (uint64_t)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) * MILLION +
	    (uint64_t)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
}

static void
send_error(int channel)
{
	const struct outcome failure = { .error = errno };

	(void)send(channel, &failure, sizeof(failure), 0);
}

static _Noreturn void
become_command(const struct job *job, int channel, const sigset_t *mask)
{
	(void)signal(SIGXFSZ, SIG_DFL);
	(void)sigprocmask(SIG_SETMASK, mask, NULL);
	if (dup2(job->input, STDIN_FILENO) >= 0 && dup2(job->output, STDOUT_FILENO) >= 0 &&
	    dup2(job->output, STDERR_FILENO) >= 0 &&
	    (job->directory == NULL ||
		(chdir(job->directory) == 0 && setenv("PWD", job->directory, 1) == 0)))
		(void)execvp(job->words[0], job->words);
	send_error(channel);
	_exit(STATUS_ERROR);
}

static void
wake(int number)
{
	(void)number;
}

/* Returns the command's status, unless foldrun ends first. Only Ctrl-Z acts on this process. */
static int
await_command(pid_t command, int channel)
{
	sigset_t blocked;
	fd_set readable;
	int status = 0;

	(void)sigaction(SIGCHLD, &(const struct sigaction){ .sa_handler = wake }, NULL);
	(void)sigfillset(&blocked);
	(void)sigdelset(&blocked, SIGCHLD);
	(void)sigdelset(&blocked, SIGTSTP);
	do {
		for (pid_t ended; (ended = waitpid(-1, &status, WNOHANG)) > 0;)
			if (ended == command)
				return status;
		FD_ZERO(&readable);
		FD_SET((unsigned)channel, &readable);
	} while (pselect(channel + 1, &readable, NULL, NULL, NULL, &blocked) < 0 && errno == EINTR);
	return -1;
}

static bool
has_children(void)
{
	pid_t ended = 0;

	do
		ended = waitpid(-1, NULL, WNOHANG);
	while (ended > 0);
	return ended == 0;
}

/* This reaches those that left the process group. Only a child can be waited for. */
static void
signal_children(int number)
{
	DIR *processes = opendir("/proc");
	uint64_t pid = 0;

	if (processes == NULL)
		return;
	for (const struct dirent *entry; (entry = readdir(processes)) != NULL;)
		if (text_to_unsigned(text_of(entry->d_name), 10, &pid) &&
		    waitpid((pid_t)pid, NULL, WNOHANG) == 0)
			(void)kill((pid_t)pid, number);
	(void)closedir(processes);
}

/*
 * SIGTERM comes first, so that a program can remove its own temporary files. Those outside the
 * group get it a little later, since they become children here only when their parents have ended.
 */
static void
end_descendants(void)
{
	(void)kill(0, SIGTERM);
	(void)kill(0, SIGCONT);
	for (int tick = 0; tick < 2 * GRACE_TICKS && has_children(); tick++) {
		if (tick == GRACE_TICKS / 10 || tick >= GRACE_TICKS)
			signal_children(tick < GRACE_TICKS ? SIGTERM : SIGKILL);
		(void)poll(NULL, 0, TICK_MS);
	}
}

static struct outcome
measure(const struct job *job, int channel, const sigset_t *mask)
{
	const bool confined = confine(job->cpu);
	const uint64_t start = supervisor_now_us();
	const pid_t command = confined ? fork() : -1;
	struct outcome outcome = { 0 };
	sigset_t pending;

	if (command < 0)
		return (struct outcome){ .error = errno };
	if (command == 0)
		become_command(job, channel, mask);
	outcome.status = await_command(command, channel);
	outcome.wall_us = supervisor_now_us() - start;
	outcome.interrupted = sigpending(&pending) == 0 && sigismember(&pending, SIGINT) == 1;
	end_descendants();
	outcome.cpu_us = children_cpu_us();
	return outcome;
}

static int
remove_entry(const char *path, const struct stat *st, int type, struct FTW *place)
{
	(void)st, (void)type, (void)place;
	(void)remove(path);
	return 0;
}

void
supervisor_remove(const char *path)
{
	(void)nftw(path, remove_entry, OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS);
}

void
supervise(const struct job *job, int channel, const sigset_t *mask)
{
	char order = 0;

	/* A run with no terminal cannot be stopped for using one. */
	if ((job->attended ? setpgid(0, 0) : setsid()) < 0)
		_exit(STATUS_ERROR);
	const struct outcome outcome = measure(job, channel, mask);

	(void)send(channel, &outcome, sizeof(outcome), 0);
	/* With the CPU to itself, the other run's last stacks would weigh half as much. */
	while (job->cpu >= 0 && poll(&(struct pollfd){ channel, POLLIN, 0 }, 1, 0) == 0)
		continue;
	while (recv(channel, &order, 1, 0) > 0)
		continue;
	if (job->draft != NULL && order != SUPERVISOR_KEEP_DRAFT)
		(void)unlink(job->draft);
	supervisor_remove(job->folder);
	/* Where orphans cannot be adopted, the group is all that is known of them. */
	(void)kill(0, SIGKILL);
	_exit(STATUS_OK);
}
