#include "cmd/foldrun/terminal.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MS = 50 };

static volatile sig_atomic_t borrower;

/* Any process of a group that has lost the terminal may have been stopped for using it. */
static void
hand_over(pid_t from, pid_t to)
{
	const int terminal = isatty(STDIN_FILENO) ? STDIN_FILENO : STDERR_FILENO;

	if (tcgetpgrp(terminal) == from && tcsetpgrp(terminal, to) == 0)
		(void)kill(-to, SIGCONT);
}

void
terminal_reclaim(void)
{
	if (borrower != 0)
		hand_over(borrower, getpgrp());
}

static void
pass_on(int number)
{
	const int error = errno;

	(void)kill(-borrower, number);
	errno = error;
}

/* Ctrl-Z has stopped the group. The shell takes over only once its own job has stopped too. */
static void
suspend(void)
{
	terminal_reclaim();
	(void)kill(0, SIGTSTP);
	(void)kill(-borrower, SIGCONT);
}

void
terminal_lend(pid_t group, int until_readable)
{
	struct sigaction on_interrupt;
	sigset_t stops, mask;
	int status = 0;

	borrower = group;
	(void)sigemptyset(&stops);
	(void)sigaddset(&stops, SIGTTIN);
	(void)sigaddset(&stops, SIGTTOU);
	(void)sigprocmask(SIG_BLOCK, &stops, &mask);
	(void)sigaction(SIGINT, NULL, &on_interrupt);
	/* A script's background job ignores SIGINT, and must leave the terminal to the script. */
	const bool in_background = on_interrupt.sa_handler == SIG_IGN && !isatty(STDIN_FILENO);

	if (on_interrupt.sa_handler != SIG_IGN)
		(void)sigaction(SIGINT, &(const struct sigaction){ .sa_handler = pass_on }, NULL);
	/* The shell can give this job the terminal at any time, with no signal to say so. */
	do {
		if (waitpid(group, &status, WNOHANG | WUNTRACED) > 0 && WIFSTOPPED(status))
			suspend();
		if (!in_background)
			hand_over(getpgrp(), group);
	} while (poll(&(struct pollfd){ until_readable, POLLIN, 0 }, 1, TICK_MS) <= 0);
	terminal_reclaim();
	(void)sigaction(SIGINT, &on_interrupt, NULL);
	(void)sigprocmask(SIG_SETMASK, &mask, NULL);
	borrower = 0;
}
