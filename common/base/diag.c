#include "common/base/diag.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "common/base/utf8.h"

/* Messages live on the stack, since running out of memory has to be reported too. */
enum { MESSAGE_MAX = 8192, PROGRESS_NAME_MAX = 40 };

static const char *tool_name = "foldtools";
static bool quiet, progress_drawn;
static void (*on_death)(void);

void
diag_init(const char *tool)
{
	tool_name = tool;
	quiet = false;
}

void
diag_be_quiet(void)
{
	quiet = true;
}

bool
diag_is_quiet(void)
{
	return quiet;
}

void
diag_on_death(void (*cleanup)(void))
{
	on_death = cleanup;
}

/* Copies as much as fits, made safe to show, and marks a cut with dots. */
static void
show(char *out, size_t size, struct text t)
{
	size_t n = 0;

	while (t.len > 0 && n + UTF8_SHOWN_MAX + sizeof("...") <= size)
		n += utf8_show(out + n, utf8_take(&t));
	(void)snprintf(out + n, size - n, "%s", t.len > 0 ? "..." : "");
}

struct quote
diag_quote(struct text t)
{
	struct quote q;
	char shown[sizeof(q.string) - 2];

	show(shown, sizeof(shown), t);
	(void)snprintf(q.string, sizeof(q.string), "\"%s\"", shown);
	return q;
}

static void report(const struct place *at, const char *format, va_list args) PRINTF_LIKE(2, 0);

static void
report(const struct place *at, const char *format, va_list args)
{
	char raw[MESSAGE_MAX] = "", shown[MESSAGE_MAX];

	if (at != NULL)
		(void)snprintf(raw, sizeof(raw), "%s:%" PRIu64 ": ", at->file, at->line);
	const size_t used = strlen(raw);
	(void)vsnprintf(raw + used, sizeof(raw) - used, format, args);
	show(shown, sizeof(shown), text_of(raw));
	diag_progress_erase();
	(void)fprintf(stderr, "%s: %s\n", tool_name, shown);
}

void
diag_give_up(void)
{
	if (on_death != NULL)
		on_death();
	_exit(STATUS_ERROR);
}

void
die(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	report(NULL, format, args);
	va_end(args);
	diag_give_up();
}

void
die_at(struct place at, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	report(&at, format, args);
	va_end(args);
	diag_give_up();
}

void
die_errno(const char *file)
{
	die("%s: %s", file, strerror(errno));
}

void
diag_warn(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	if (!quiet)
		report(NULL, format, args);
	va_end(args);
}

void
diag_say(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	report(NULL, format, args);
	va_end(args);
}

void
diag_progress(const char *file, unsigned percent)
{
	char shown[PROGRESS_NAME_MAX + UTF8_SHOWN_MAX];

	if (quiet)
		return;
	show(shown, sizeof(shown), text_of(file));
	(void)fprintf(stderr, "\r%s: %s: %u%%\033[K", tool_name, shown, percent);
	progress_drawn = true;
}

void
diag_progress_erase(void)
{
	if (progress_drawn)
		(void)fputs("\r\033[K", stderr);
	progress_drawn = false;
}
