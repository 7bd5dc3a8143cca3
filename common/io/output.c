#include "common/io/output.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/diag.h"
#include "common/io/gzip.h"
#include "common/io/sys.h"
#include "common/io/tempfile.h"

enum { BUFFER_BYTES = 1 << 16 };

static struct {
	int fd;
	const char *name;
	const char *path; /* NULL for standard output. */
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
	out.path = standard ? NULL : path;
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

void
output_write(struct text bytes)
{
	if (bytes.len > sizeof(out.buffer) - out.used)
		flush();
	if (bytes.len > sizeof(out.buffer)) {
		deliver(bytes);
		return;
	}
	memcpy(out.buffer + out.used, bytes.ptr, bytes.len);
	out.used += bytes.len;
}

void
output_string(const char *string)
{
	output_write(text_of(string));
}

int
output_descriptor(void)
{
	return out.fd;
}

/* A link that leads nowhere yet stands for itself. */
static bool
identify(const char *path, struct stat *st)
{
	return stat(path, st) == 0 || lstat(path, st) == 0;
}

bool
output_replaces(const char *path)
{
	struct stat ours, other;

	return out.path != NULL && identify(out.path, &ours) && identify(path, &other) &&
	    ours.st_dev == other.st_dev && ours.st_ino == other.st_ino;
}

void
output_close(void)
{
	flush();
	if (out.gzip != NULL)
		gzip_close(out.gzip);
	tempfile_close(out.fd, out.name);
}
