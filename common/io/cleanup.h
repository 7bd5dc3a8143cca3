/* What must not outlast a tool that an error or a signal ends. */
#ifndef COMMON_IO_CLEANUP_H
#define COMMON_IO_CLEANUP_H

#include <signal.h>
#include <sys/types.h>

/* Change it only between cleanup_hold and cleanup_release. */
extern volatile struct cleanup {
	const char *file;   /* To be removed, unless NULL. */
	pid_t child;        /* To be killed, unless 0. */
	void (*more)(void); /* To be called, perhaps in a signal handler, unless NULL. */
} cleanup;

/* Blocks every signal, and returns the mask to restore. */
sigset_t cleanup_hold(void);
/* Keeps errno. */
void cleanup_release(const sigset_t *mask);

#endif
