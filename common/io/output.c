#include "common/io/output.h"

#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "common/base/diag.h"
#include "common/io/gzip.h"
#include "common/io/sys.h"
#include "common/io/tempfile.h"

enum { BUFFER_BYTES = 1 << 16, LINE_END_MAX = 2 * (COUNT_TEXT_MAX + 1) + 1 };

static struct {
	int fd;
	const char *name;
	struct gzip *gzip;
	size_t used;
	char buffer[BUFFER_BYTES];
} out;

void
output_open(const char *path)
{
	const bool standard = path == NULL || strcmp(path, "-") == 0;

	/* A file size limit is then an ordinary write error. */
	(void)signal(SIGXFSZ, SIG_IGN);
	out.name = standard ? "stdout" : path;
	out.fd = standard ? STDOUT_FILENO : tempfile_open(path);
	out.gzip = text_ends(text_of(out.name), TEXT(".gz")) ? gzip_open(out.fd, out.name) : NULL;
	out.used = 0;
	sys_widen_pipe(out.fd);
}

void
output_binary(void)
{
	if (isatty(out.fd))
		die("%s: binary output is not written to a terminal; give -o FILE", out.name);
	if (out.gzip == NULL)
		out.gzip = gzip_open(out.fd, out.name);
}

static void
deliver(struct text bytes)
{
	if (out.gzip != NULL)
		gzip_write(out.gzip, bytes);
	else
		sys_write(out.fd, out.name, bytes);
}

static void
flush(void)
{
	deliver((struct text){ out.buffer, out.used });
	out.used = 0;
}

/* Leaves spare bytes free in the buffer, so that the rest of a line can join its start. */
static inline void
put(struct text bytes, size_t spare)
{
	if (bytes.len + spare > sizeof(out.buffer) - out.used) {
		flush();
		if (bytes.len + spare > sizeof(out.buffer)) {
			deliver(bytes);
			return;
		}
	}
	memcpy(out.buffer + out.used, bytes.ptr, bytes.len);
	out.used += bytes.len;
}

void
output_write(struct text bytes)
{
	put(bytes, 0);
}

void
output_string(const char *string)
{
	put(text_of(string), 0);
}

void
output_count(struct count c)
{
	put(TEXT(""), COUNT_TEXT_MAX);
	out.used += count_format(out.buffer + out.used, c);
}

void
output_folded(struct text stack, const struct count *counts, size_t columns)
{
	put(stack, LINE_END_MAX);
	char *p = out.buffer + out.used;
	for (size_t i = 0; i < columns; i++) {
		*p++ = ' ';
		p += count_format(p, counts[i]);
	}
	*p++ = '\n';
	out.used = (size_t)(p - out.buffer);
}

size_t
output_width(void)
{
	const char *columns = getenv("COLUMNS");
	uint64_t n = 0;

	if (columns != NULL && text_to_unsigned(text_of(columns), 10, &n) && n > 0 &&
	    n <= UINT16_MAX)
		return (size_t)n;
#ifdef TIOCGWINSZ
	struct winsize size;

	if (ioctl(out.fd, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
		return size.ws_col;
#endif
	return isatty(out.fd) ? 80 : SIZE_MAX;
}

void
output_close(void)
{
	flush();
	if (out.gzip != NULL)
		gzip_close(out.gzip);
	tempfile_close(out.fd, out.name);
}
