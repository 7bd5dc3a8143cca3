/*
 * The process that stands between foldrun and one run of the command. It leads the run's process
 * group, measures the run, and clears up after it. It does that last once foldrun's end of their
 * socket is shut, which happens however foldrun ends, even by SIGKILL.
 */
#ifndef FOLDRUN_SUPERVISOR_H
#define FOLDRUN_SUPERVISOR_H

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>

struct job {
	char *const *words;
	const char *directory; /* Where to run, as an absolute path; or NULL. */
	int input, output;     /* The output is standard error too. */
	bool attended;         /* It may use the terminal. */
	/* Unless -1, the only CPU to use. It is kept busy after the run, until SUPERVISOR_REST. */
	int cpu;
	const char *folder, *draft; /* To be removed at the end. The draft may be NULL. */
};

/* The bytes that foldrun can send, once it has the outcome. */
enum { SUPERVISOR_REST = 1, SUPERVISOR_KEEP_DRAFT };

/* What the supervisor sends when the run is over. */
struct outcome {
	int error;  /* Why the command could not be started, or 0. */
	int status; /* As from wait. */
	bool interrupted;
	uint64_t cpu_us, wall_us;
};

/* Call it in a new process, with every signal blocked. The mask is for the command. */
_Noreturn void supervise(const struct job *job, int channel, const sigset_t *mask);
/* Removes a file or a whole directory, and follows no link. */
void supervisor_remove(const char *path);
/* Returns the CPU that this process is on, or -1 where a job cannot be held to one. */
int supervisor_cpu(void);
/* A clock that never goes back. */
uint64_t supervisor_now_us(void);

#endif
