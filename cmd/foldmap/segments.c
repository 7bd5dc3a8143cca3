#include "cmd/foldmap/segments.h"

#include "cmd/foldmap/base64.h"
#include "common/base/array.h"

enum { COLUMN, SOURCE, SOURCE_LINE, SOURCE_COLUMN, NAME, FIELDS };
enum { VLQ_BITS = 5, VLQ_MORE = 1 << VLQ_BITS };

#define TOO_LARGE "a number does not fit in 32 bits"

static inline bool
is_in_range(int64_t n)
{
	return n >= 0 && n <= INT32_MAX;
}

static inline bool
ends_segment(struct text t, size_t i)
{
	return i == t.len || t.ptr[i] == ',' || t.ptr[i] == ';';
}

/* Adds one variable-length quantity to a field. Any number of high zero digits is allowed. */
static inline const char *
add_quantity(struct text t, size_t *i, int64_t *field)
{
	const int only = base64_digit(t.ptr[*i]);
	uint64_t value = 0;

	/* Most have one digit. */
	if (only >= 0 && only < VLQ_MORE) {
		++*i;
		*field += only & 1 ? -(only >> 1) : only >> 1;
		return NULL;
	}
	for (unsigned shift = 0;; shift = MIN(shift + VLQ_BITS, 35)) {
		const int digit = *i < t.len ? base64_digit(t.ptr[*i]) : -1;

		if (digit < 0)
			return ends_segment(t, *i) ? "a number is cut short"
						   : "a character is not base64";
		++*i;
		value |= (uint64_t)(digit & (VLQ_MORE - 1)) << shift;
		if (digit < VLQ_MORE)
			break;
	}
	if (value > UINT32_MAX)
		return TOO_LARGE;
	*field += value & 1 ? -(int64_t)(value >> 1) : (int64_t)(value >> 1);
	return NULL;
}

/* Adds what is sound of a segment with n fields. Returns what is not, or NULL. */
static inline const char *
add_segment(struct segments *all, uint32_t line, const int64_t *fields, size_t n)
{
	const int64_t origin =
			  n > 1 ? fields[SOURCE] | fields[SOURCE_LINE] | fields[SOURCE_COLUMN] : 0,
		      name = n > NAME ? fields[NAME] : 0, any = fields[COLUMN] | origin | name;
	const bool whole = n == NAME || n == FIELDS, has_origin = whole && is_in_range(origin);

	if (n > 0 && is_in_range(fields[COLUMN]))
		VEC_PUSH(*all,
		    (struct segment){ line, (uint32_t)fields[COLUMN],
			has_origin ? (uint32_t)fields[SOURCE] : NONE, (uint32_t)fields[SOURCE_LINE],
			(uint32_t)fields[SOURCE_COLUMN],
			has_origin && n > NAME && is_in_range(name) ? (uint32_t)name : NONE });
	if (!whole && n != 1)
		return "a segment does not have 1, 4 or 5 fields";
	return is_in_range(any) ? NULL : any < 0 ? "a position or an index is negative" : TOO_LARGE;
}

struct segments_fault
segments_decode(struct segments *all, struct text mappings)
{
	int64_t fields[FIELDS + 1] = { 0 }; /* The last takes any extra ones. */
	uint32_t line = 0;
	struct segments_fault first = { 0 };

	for (size_t i = 0; i < mappings.len; i++) {
		const size_t start = i;
		const char *fault = NULL;
		size_t n = 0;

		for (; fault == NULL && !ends_segment(mappings, i); n++)
			fault = add_quantity(mappings, &i, &fields[MIN(n, FIELDS)]);
		if (fault != NULL) {
			/* If its column is unknown, so is where the one before it ends. */
			fields[COLUMN] += n == 1;
			(void)add_segment(all, line, fields, 1);
			return (struct segments_fault){ fault, start, true };
		}
		/* A line may be empty, but nothing on either side of a comma. */
		if (n > 0 || mappings.ptr[i] == ',' || (i > 0 && mappings.ptr[i - 1] == ','))
			fault = add_segment(all, line, fields, n);
		if (fault != NULL && first.cause == NULL)
			first = (struct segments_fault){ fault, start, false };
		if (i < mappings.len && mappings.ptr[i] == ';') {
			line++;
			fields[COLUMN] = 0;
		}
	}
	return first;
}

struct numbered {
	struct segment segment;
	size_t order;
};

static int
by_position(const void *left, const void *right)
{
	const struct numbered *a = left, *b = right;
	const int order = segment_compare(&a->segment, &b->segment);

	return order != 0 ? order : ORDER(a->order, b->order);
}

static void
sort_line(struct segment *line, size_t n)
{
	struct numbered *copy = mem_resize(NULL, n, sizeof(*copy));

	for (size_t i = 0; i < n; i++)
		copy[i] = (struct numbered){ line[i], i };
	array_sort(copy, n, sizeof(*copy), by_position);
	for (size_t i = 0; i < n; i++)
		line[i] = copy[i].segment;
	free(copy);
}

void
segments_sort(struct segments *all, size_t first)
{
	for (size_t end = first; first < all->len; first = end) {
		bool sorted = true;

		for (end++; end < all->len && all->at[end].line == all->at[first].line; end++)
			sorted &= all->at[end - 1].column <= all->at[end].column;
		if (!sorted)
			sort_line(all->at + first, end - first);
	}
}

static bool
starts_by(const void *segment, const void *position)
{
	return segment_compare(segment, position) <= 0;
}

const struct segment *
segments_find(const struct segments *all, uint32_t line, uint32_t column)
{
	const struct segment position = { .line = line, .column = column };
	const size_t n = VEC_SEARCH(*all, &position, starts_by);

	return n > 0 && all->at[n - 1].line == line ? &all->at[n - 1] : NULL;
}
