/*
 * The lines that were read, as numbered frames, to be gone through again. What is worth keeping of
 * a profile is known only at its end, and its whole call tree would take far more memory.
 */
#ifndef FOLDMD_STACK_LOG_H
#define FOLDMD_STACK_LOG_H

#include "common/profile/splitter.h"

/* Empty when zeroed. Past a few megabytes it moves to a temporary file. */
struct stack_log {
	struct ids block;    /* Whole records: the latest, or those read back. */
	VEC(size_t) spilled; /* The length of each block in the file. */
	size_t deepest;      /* The most frames that a line has. */
	struct buf file_name;
	int fd;
	bool in_memory; /* There is nowhere to write, as on a read-only system. */
};

struct replay {
	struct ids frames; /* Root first. */
	size_t kept;       /* How many of them the line before had too, at least. */
	struct count counts[COLUMNS];
	struct count running[COLUMNS]; /* The sum of the lines before. */

	struct stack_log *log;
	size_t next_block, next_word;
};

/* Adds the stack that was split last. */
void stack_log_add(struct stack_log *log, const struct splitter *stack, const struct count *counts);
/* One replay at a time, and each to its end. No line can be added afterwards. */
struct replay replay_start(struct stack_log *log);
/* Returns false after the last line, having freed what the replay held. */
bool replay_next(struct replay *r);
void stack_log_free(struct stack_log *log);

#endif
