/* Everything written to stderr. Each message is one line that is safe to show on a terminal. */
#ifndef COMMON_BASE_DIAG_H
#define COMMON_BASE_DIAG_H

#include "common/base/text.h"

enum { STATUS_OK, STATUS_NO, STATUS_ERROR };

struct place {
	const char *file;
	uint64_t line;
};

struct quote {
	char string[168];
};

/* The start of a user's text, in quotation marks. Valid to the end of the full expression. */
#define QUOTE(text) (diag_quote(text).string)

void diag_init(const char *tool);
void diag_be_quiet(void);
bool diag_is_quiet(void);
/* Names the one function that die() calls before it exits. */
void diag_on_death(void (*cleanup)(void));
struct quote diag_quote(struct text t);

_Noreturn void die(const char *format, ...) PRINTF_LIKE(1, 2);
_Noreturn void die_at(struct place at, const char *format, ...) PRINTF_LIKE(2, 3);
/* Gives the system's reason, from errno. */
_Noreturn void die_errno(const char *file);
/* Exits as after an error, when that has been reported already. */
_Noreturn void diag_give_up(void);
/* A warning, unless quiet. */
void diag_warn(const char *format, ...) PRINTF_LIKE(1, 2);
/* A message that the user asked for, even when quiet. */
void diag_say(const char *format, ...) PRINTF_LIKE(1, 2);

/* Draws the progress line, unless quiet. The next message erases it. */
void diag_progress(const char *file, unsigned percent);
void diag_progress_erase(void);

#endif
