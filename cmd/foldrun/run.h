/* One run of the command under its profiler. An error or a signal ends every run that is open. */
#ifndef FOLDRUN_RUN_H
#define FOLDRUN_RUN_H

#include "cmd/foldrun/profilers.h"
#include "cmd/foldrun/supervisor.h"

enum { RUNS_AT_ONCE = 2 };

/* Set the members up to the blank line, and zero the rest. */
struct run {
	const struct profiler *profiler;
	char *const *command;
	char name[48];           /* For messages, such as "new, round 3 of 6"; or empty. */
	char file_name[48];      /* The profile's, such as "new-3", for a converter's messages. */
	const char *directory;   /* Absolute, or NULL for the current one. */
	const char *draft;       /* A file to remove if foldrun ends before run_close, or NULL. */
	int cpu;                 /* The one that it shares with another run, or -1. */
	bool attended;           /* It has the terminal, and its output is shown as it comes. */
	bool reads_input;        /* Otherwise it reads /dev/null. */
	bool may_be_interrupted; /* Its profile counts although Ctrl-C cut it short. */

	struct outcome outcome;
	struct buf folder, profile, status_file;
	pid_t supervisor;
	int channel, log;
};

/* The run must stay where it is until run_close. */
void run_start(struct run *r);
/* Waits for the runs, and exits as soon as one has failed or has left no profile. */
void run_await(struct run *runs, size_t n);
/* Shows the run's output if that was held back, and exits, saying what the command did. */
_Noreturn void run_fail(const struct run *r, const char *format, ...) PRINTF_LIKE(2, 3);
/* Removes the run's temporary files. */
void run_close(struct run *r);

#endif
