#include "common/io/gzip.h"

#include <inttypes.h>
#define ZLIB_CONST
#include <zlib.h>

#include "common/base/diag.h"
#include "common/io/sys.h"

enum { BUFFER_BYTES = 1 << 16, GZIP_WINDOW = MAX_WBITS + 16, MEMORY_LEVEL = 8, STEP_MAX = 1 << 30 };
enum { GZIP_FIRST_BYTE = 0x1f };

struct gunzip {
	struct byte_stream source;
	z_stream z;
	bool between_members;
	uint64_t read; /* Compressed bytes so far. */
	unsigned char buffer[BUFFER_BYTES];
};

struct gzip {
	z_stream z;
	int fd;
	const char *name;
	unsigned char buffer[BUFFER_BYTES];
};

static void *
allocate(void *opaque, unsigned n, unsigned size)
{
	(void)opaque;
	return mem_resize(NULL, n, size);
}

static void
deallocate(void *opaque, void *p)
{
	(void)opaque;
	free(p);
}

static bool
refill(struct gunzip *g)
{
	g->z.next_in = g->buffer;
	g->z.avail_in = (unsigned)bytes_read(g->source.below, (char *)g->buffer, sizeof(g->buffer));
	g->read += g->z.avail_in;
	return g->z.avail_in > 0;
}

static size_t
pull_inflated(struct byte_stream *self, char *out, size_t size)
{
	struct gunzip *g = (struct gunzip *)self;
	const unsigned room = (unsigned)MIN(size, STEP_MAX);

	g->z.next_out = (unsigned char *)out;
	g->z.avail_out = room;
	while (g->z.avail_out == room) {
		if (g->z.avail_in == 0 && !refill(g)) {
			if (g->between_members)
				return 0;
			die("%s: byte %" PRIu64 ": the gzip stream is cut off", self->name,
			    g->read);
		}
		/* Archivers pad the last member with zeros, and echo adds a newline. */
		if (g->between_members && (*g->z.next_in == 0 || is_space((char)*g->z.next_in))) {
			g->z.next_in++;
			g->z.avail_in--;
			continue;
		}
		if (g->between_members && *g->z.next_in != GZIP_FIRST_BYTE)
			die("%s: byte %" PRIu64
			    ": there are other bytes after the end of the gzip stream",
			    self->name, g->read - g->z.avail_in);
		int status = inflate(&g->z, Z_NO_FLUSH);
		g->between_members = status == Z_STREAM_END;
		if (g->between_members)
			status = inflateReset(&g->z);
		if (status != Z_OK)
			die("%s: byte %" PRIu64 ": corrupt gzip stream: %s", self->name,
			    g->read - g->z.avail_in, g->z.msg != NULL ? g->z.msg : zError(status));
	}
	return room - g->z.avail_out;
}

static void
release_inflater(struct byte_stream *self)
{
	(void)inflateEnd(&((struct gunzip *)self)->z);
}

struct byte_stream *
bytes_gunzip(struct byte_stream *below)
{
	struct gunzip *g = mem_zeroed(1, sizeof(*g));

	g->source = (struct byte_stream){ .name = below->name,
		.pull = pull_inflated,
		.release = release_inflater,
		.below = below };
	g->z = (z_stream){ .zalloc = allocate, .zfree = deallocate };
	if (inflateInit2(&g->z, GZIP_WINDOW) != Z_OK)
		die("%s: cannot start zlib", below->name);
	return &g->source;
}

struct gzip *
gzip_open(int fd, const char *name)
{
	struct gzip *g = mem_zeroed(1, sizeof(*g));

	g->z = (z_stream){ .zalloc = allocate, .zfree = deallocate };
	g->fd = fd;
	g->name = name;
	if (deflateInit2(&g->z, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL,
		Z_DEFAULT_STRATEGY) != Z_OK)
		die("%s: cannot start zlib", name);
	return g;
}

static void
drain(struct gzip *g, int flush)
{
	do {
		g->z.next_out = g->buffer;
		g->z.avail_out = sizeof(g->buffer);
		if (deflate(&g->z, flush) == Z_STREAM_ERROR)
			die("%s: cannot compress", g->name);
		sys_write(g->fd, g->name,
		    (struct text){ (char *)g->buffer, sizeof(g->buffer) - g->z.avail_out });
	} while (g->z.avail_out == 0);
}

void
gzip_write(struct gzip *g, struct text bytes)
{
	for (; bytes.len > 0; bytes = text_from(bytes, MIN(bytes.len, STEP_MAX))) {
		g->z.next_in = (const unsigned char *)bytes.ptr;
		g->z.avail_in = (unsigned)MIN(bytes.len, STEP_MAX);
		drain(g, Z_NO_FLUSH);
	}
}

void
gzip_close(struct gzip *g)
{
	drain(g, Z_FINISH);
	(void)deflateEnd(&g->z);
	free(g);
}
