/* Splits a stream at LF, CRLF and CR. */
#ifndef COMMON_IO_LINE_READER_H
#define COMMON_IO_LINE_READER_H

#include "common/base/diag.h"
#include "common/base/text_order.h"
#include "common/io/byte_stream.h"

/* Set the stream, and the file of the place; zero the rest. */
struct line_reader {
	struct byte_stream *stream;
	struct place place; /* Of the line that was taken last. */
	bool has_controls;  /* That line has some, other than tabs. */

	struct buf data; /* Newlines follow its length, as far as scan_control may read. */
	size_t pos;
	bool ended;
};

/* Reads on. The lines that were taken are then gone. Returns false if nothing is left. */
bool line_reader_refill(struct line_reader *r);
/* Closes the stream too. */
void line_reader_close(struct line_reader *r);

#ifdef SCAN_SSE2
/* Has a bit for each byte that is a control. */
static inline unsigned
scan_low(__m128i bytes)
{
	return (unsigned)_mm_movemask_epi8(
	    _mm_cmpeq_epi8(_mm_min_epu8(bytes, _mm_set1_epi8(0x1f)), bytes));
}
#endif

/* Skips to the first control, which must exist. */
static inline const char *
scan_control(const char *p)
{
#ifdef SCAN_SSE2
	for (;; p += 64) {
		const __m128i a = scan_load(p), b = scan_load(p + 16), c = scan_load(p + 32),
			      d = scan_load(p + 48);

		if (scan_low(_mm_min_epu8(_mm_min_epu8(a, b), _mm_min_epu8(c, d))) != 0)
			return p +
			    __builtin_ctzll(scan_low(a) | scan_low(b) << 16 |
				(uint64_t)(scan_low(c) | scan_low(d) << 16) << 32);
	}
#else
	const uint64_t ones = UINT64_MAX / 255;

	while (((scan_word(p) - ones * (0x1f + 1)) & ~scan_word(p) & ones * 128) == 0)
		p += 8;
	while ((unsigned char)*p > 0x1f)
		p++;
	return p;
#endif
}

/* What has been read, and not yet taken. */
static inline struct text
line_reader_rest(const struct line_reader *r)
{
	return text_from(buf_text(&r->data), r->pos);
}

/*
 * Takes a line, without its end, unless a refill must come first. So many bytes at its start are
 * known to hold no line end, and are not looked at.
 */
static inline bool
line_reader_take(struct line_reader *r, size_t known, struct text *line)
{
	const struct text rest = line_reader_rest(r);

	if (rest.len == 0)
		return false;
	const char *end = scan_control(rest.ptr + known);

	for (r->has_controls = false; is_in_line(*end); end = scan_control(end + 1))
		r->has_controls |= *end != '\t';
	*line = text_slice(rest, 0, (size_t)(end - rest.ptr));
	/* A CR is not known to stand alone until the byte after it has been read. */
	if (line->len + (*end == '\r') >= rest.len && !r->ended)
		return false;
	r->place.line++;
	if (line->len > LINE_BYTES_MAX)
		die_at(r->place, LINE_TOO_LONG);
	r->pos += MIN(rest.len, line->len + 1 + (end[0] == '\r' && end[1] == '\n'));
	return true;
}

#endif
