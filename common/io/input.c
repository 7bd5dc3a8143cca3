#include "common/io/input.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "common/base/diag.h"
#include "common/base/utf8.h"
#include "common/io/gzip.h"
#include "common/io/sys.h"

/* A download of a gzipped file is sometimes gzipped again. */
enum { GZIP_LAYERS_MAX = 3, PROGRESS_DELAY_MS = 1000, PROGRESS_STEP_MS = 200 };
/* How much UTF-16 is decoded at once, and its surrogates. */
enum { STEP_BYTES = 1 << 15, HIGH = 0xd800, LOW = 0xdc00, HALF_BITS = 10 };

struct file {
	struct byte_stream source;
	int fd;
	uint64_t size, read; /* The size is 0 when no progress is to be shown. */
};

struct utf16 {
	struct byte_stream stream;
	bool big_endian;
	uint64_t read;
	struct text rest; /* Of what is decoded. */
	char decoded[STEP_BYTES / 2 * UTF8_MAX];
};

/* Counted from the first file, so that many short ones show progress too. */
static int64_t next_progress_ms;

static int64_t
now_ms(void)
{
	struct timespec now = { 0 };

	(void)clock_gettime(CLOCK_MONOTONIC, &now);
	return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static size_t
pull_file(struct byte_stream *self, char *out, size_t size)
{
	struct file *f = (struct file *)self;
	const size_t n = sys_read(f->fd, self->name, out, size);

	f->read += n;
	if (f->size > 0 && now_ms() >= next_progress_ms) {
		diag_progress(self->name, (unsigned)(MIN(f->read, f->size) * 100 / f->size));
		next_progress_ms = now_ms() + PROGRESS_STEP_MS;
	}
	return n;
}

static void
release_file(struct byte_stream *self)
{
	const struct file *f = (const struct file *)self;

	diag_progress_erase();
	if (f->fd != STDIN_FILENO)
		sys_close(f->fd, self->name);
}

const char *
input_name(const char *path)
{
	const char *given = getenv(INPUT_STDIN_NAME);

	return strcmp(path, "-") != 0 ? path : given != NULL ? given : "stdin";
}

static struct byte_stream *
open_file(const char *path)
{
	struct file *f = mem_zeroed(1, sizeof(*f));
	struct stat st;

	f->source = (struct byte_stream){
		.name = input_name(path), .pull = pull_file, .release = release_file
	};
	f->fd = strcmp(path, "-") == 0 ? STDIN_FILENO : open(path, O_RDONLY | O_NOCTTY);
	if (f->fd < 0 || fstat(f->fd, &st) < 0)
		die_errno(f->source.name);
	sys_widen_pipe(f->fd);
	if (S_ISREG(st.st_mode) && isatty(STDERR_FILENO)) {
		f->size = (uint64_t)st.st_size;
		if (next_progress_ms == 0)
			next_progress_ms = now_ms() + PROGRESS_DELAY_MS;
	} else if (isatty(f->fd)) {
		diag_warn("reading from the terminal; end with Ctrl-D, or see --help");
	}
	return &f->source;
}

static uint32_t
unit_at(const struct utf16 *u, struct text raw, size_t i)
{
	return (uint32_t)(unsigned char)raw.ptr[i + !u->big_endian] << 8 |
	    (unsigned char)raw.ptr[i + u->big_endian];
}

static size_t
pull_utf16(struct byte_stream *self, char *out, size_t size)
{
	struct utf16 *u = (struct utf16 *)self;
	const struct text raw =
	    u->rest.len == 0 ? bytes_peek(self->below, STEP_BYTES + 2) : TEXT("");
	size_t i = 0, len = 0;

	for (; i < MIN(raw.len, STEP_BYTES); i += 2) {
		uint32_t c = i + 2 <= raw.len ? unit_at(u, raw, i) : HIGH;

		if ((c - HIGH) >> HALF_BITS == 0 && i + 4 > raw.len)
			die("%s: byte %" PRIu64 ": the UTF-16 text ends inside a character",
			    self->name, u->read + raw.len);
		if ((c - HIGH) >> HALF_BITS == 0 &&
		    (unit_at(u, raw, i + 2) - LOW) >> HALF_BITS == 0)
			c = 0x10000 + ((c - HIGH) << HALF_BITS) + unit_at(u, raw, i += 2) - LOW;
		len += utf8_encode(
		    u->decoded + len, (c - HIGH) >> HALF_BITS <= 1 ? UTF8_REPLACEMENT : c);
		u->rest = (struct text){ u->decoded, len };
	}
	self->below->taken += i;
	u->read += i;
	size = MIN(size, u->rest.len);
	memcpy(out, u->rest.ptr, size);
	u->rest = text_from(u->rest, size);
	return size;
}

/* PowerShell and Notepad write UTF-16. This gives UTF-8, once the byte order mark is consumed. */
static struct byte_stream *
decode_utf16(struct byte_stream *below, bool big_endian)
{
	struct utf16 *u = mem_resize(NULL, 1, sizeof(*u));

	*u = (struct utf16){ { .name = below->name, .pull = pull_utf16, .below = below },
		big_endian, 2, TEXT(""), "" };
	return &u->stream;
}

static void
refuse_archives(struct byte_stream *s)
{
	static const struct {
		const char *magic, *name, *command;
	} archives[] = {
		{ "\xfd"
		  "7zXZ",
		    "xz", "xz -dc" },
		{ "BZh?1AY&SY", "bzip2", "bzip2 -dc" },
		{ "\x28\xb5\x2f\xfd", "zstd", "zstd -dc" },
		{ "PK\x03\x04", "zip", "unzip -p" },
	};

	for (size_t i = 0; i < LENGTH(archives); i++) {
		const char *magic = archives[i].magic;
		const struct text start = bytes_peek(s, strlen(magic));
		size_t n = 0;

		while (n < start.len && magic[n] != '\0' &&
		    (magic[n] == '?' || magic[n] == start.ptr[n]))
			n++;
		if (magic[n] == '\0')
			die("%s: this is compressed with %s: unpack it with %s", s->name,
			    archives[i].name, archives[i].command);
	}
}

struct byte_stream *
input_open(const char *path)
{
	struct byte_stream *s = open_file(path);

	for (int i = 0; i < GZIP_LAYERS_MAX && bytes_starts(s, TEXT("\x1f\x8b")); i++)
		s = bytes_gunzip(s);
	refuse_archives(s);
	if (bytes_skip(s, TEXT("\xff\xfe")))
		s = decode_utf16(s, false);
	else if (bytes_skip(s, TEXT("\xfe\xff")))
		s = decode_utf16(s, true);
	while (bytes_skip(s, TEXT(UTF8_BOM)))
		continue;
	return s;
}

void
input_slurp(const char *path, struct buf *out)
{
	struct byte_stream *s = input_open(path);

	bytes_slurp(s, out);
	bytes_close(s);
}
