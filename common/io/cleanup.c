#include "common/io/cleanup.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/diag.h"

volatile struct cleanup cleanup;

static void
clean(void)
{
	if (cleanup.file != NULL)
		(void)unlink(cleanup.file);
	if (cleanup.child > 0 && kill(cleanup.child, SIGKILL) == 0)
		(void)waitpid(cleanup.child, NULL, 0);
	if (cleanup.more != NULL)
		cleanup.more();
}

static void
on_signal(int number)
{
	clean();
	(void)signal(number, SIG_DFL);
	(void)raise(number);
}

sigset_t
cleanup_hold(void)
{
	static const int fatal[] = { SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGALRM, SIGTERM, SIGXCPU };
	struct sigaction action = { .sa_handler = on_signal }, old;
	sigset_t mask;

	(void)sigfillset(&action.sa_mask);
	(void)sigprocmask(SIG_BLOCK, &action.sa_mask, &mask);
	for (size_t i = 0; i < LENGTH(fatal); i++)
		if (sigaction(fatal[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
			(void)sigaction(fatal[i], &action, NULL);
	diag_on_death(clean);
	return mask;
}

void
cleanup_release(const sigset_t *mask)
{
	const int error = errno;

	(void)sigprocmask(SIG_SETMASK, mask, NULL);
	errno = error;
}
