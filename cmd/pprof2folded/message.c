#include "cmd/pprof2folded/message.h"

#include <inttypes.h>

#define CONCATENATED "as when two profiles are concatenated; give each as a file of its own"

/* What one sample is taken apart into. */
struct parts {
	struct ids locations;
	VEC(uint64_t) values;
	struct buf labels;
};

void
message_limit(const struct message *p, uint64_t n, unsigned limit, const char *what)
{
	if (n > limit)
		die("%s: byte %" PRIu64 ": the profile is over the limit of %u %s", p->file,
		    p->size, limit, what);
}

static uint32_t
mention(struct directory *d, uint64_t id, uint64_t offset)
{
	const uint32_t index = pairs_add(&d->ids, (uint32_t)(id >> 32), (uint32_t)id);

	if (index == d->entries.len)
		VEC_PUSH(d->entries, (struct entry){ .field[LOCATION_ID] = id, .offset = offset });
	return index;
}

static struct entry
read_entry(const struct wire_field *f)
{
	struct entry e = { .offset = f->bytes.offset, .defined = true };

	wire_read_numbers(f, e.field, ENTRY_FIELDS);
	return e;
}

/* In each kind of entry, the id is the same field. */
static struct entry *
define(struct directory *d, const struct wire_field *f, const char *what)
{
	const struct entry e = read_entry(f);
	const uint32_t index = mention(d, e.field[LOCATION_ID], e.offset);

	if (d->entries.at[index].defined)
		wire_fail(&f->bytes, "two %ss have the id %" PRIu64 ", " CONCATENATED, what,
		    e.field[LOCATION_ID]);
	d->entries.at[index] = e;
	return &d->entries.at[index];
}

static void
read_location(struct message *p, const struct wire_field *message)
{
	struct entry *location = define(&p->locations, message, "location");
	struct wire w = message->bytes;
	struct wire_field f;

	location->first_line = p->lines.len;
	while (wire_next(&w, &f)) {
		if (f.number == LOCATION_LINE)
			VEC_PUSH(p->lines, read_entry(&f));
		if (p->lines.len - location->first_line > LINE_FRAMES_MAX)
			wire_fail(&w, LINE_TOO_DEEP);
	}
	location->lines = p->lines.len - location->first_line;
}

static void
split_sample(struct message *p, struct wire w, struct parts *parts)
{
	struct wire_field f;
	uint64_t label[LABEL_FIELDS];

	parts->locations.len = parts->values.len = parts->labels.len = 0;
	while (wire_next(&w, &f)) {
		while (f.number == SAMPLE_LOCATION && f.bytes.rest.len > 0) {
			if (parts->locations.len == LINE_FRAMES_MAX)
				wire_fail(&w, LINE_TOO_DEEP);
			VEC_PUSH(parts->locations,
			    mention(&p->locations, wire_take_varint(&f.bytes), w.offset));
		}
		while (f.number == SAMPLE_VALUE && f.bytes.rest.len > 0) {
			VEC_PUSH(parts->values, wire_take_varint(&f.bytes));
			message_limit(p, parts->values.len, TYPES_MAX, "sample types");
		}
		if (f.number == SAMPLE_LABEL && p->keep_labels) {
			wire_read_numbers(&f, label, LABEL_FIELDS);
			buf_add(
			    &parts->labels, (struct text){ (const char *)label, sizeof(label) });
			message_limit(
			    p, parts->labels.len / sizeof(label), TYPES_MAX, "labels on a sample");
		}
	}
}

static void
read_sample(struct message *p, struct wire w, struct parts *parts)
{
	uint32_t node = NONE;

	split_sample(p, w, parts);
	if (p->samples.len == 0) {
		p->width = parts->values.len;
		p->first_sample = w.offset;
		VEC_EXTEND(p->negative_at, p->width);
	}
	if (parts->values.len != p->width)
		wire_fail(&w, "a sample has %zu values, where the first has %zu", parts->values.len,
		    p->width);
	for (size_t depth = 0; depth < parts->locations.len; depth++)
		node = tree_step(
		    &p->tree, depth, parts->locations.at[parts->locations.len - 1 - depth]);
	const size_t first =
	    pairs_add(&p->samples, node, intern_add(&p->label_sets, buf_text(&parts->labels))) *
	    p->width;

	VEC_EXTEND(p->sums, first + p->width);
	for (size_t i = 0; i < parts->values.len; i++) {
		if (parts->values.at[i] > INT64_MAX)
			p->negative_at.at[i] = w.offset;
		else if (p->sums.at[first + i] <= INT64_MAX)
			p->sums.at[first + i] += parts->values.at[i];
	}
}

static void
read_field(struct message *p, const struct wire_field *f, struct parts *parts)
{
	switch (f->number) {
	case PROFILE_SAMPLE_TYPE:
		VEC_PUSH(p->types, read_entry(f));
		message_limit(p, p->types.len, TYPES_MAX, "sample types");
		break;
	case PROFILE_SAMPLE:
		read_sample(p, wire_content(f), parts);
		break;
	case PROFILE_MAPPING:
		(void)define(&p->mappings, f, "mapping");
		break;
	case PROFILE_LOCATION:
		read_location(p, f);
		message_limit(p, p->lines.len, ENTRIES_MAX, "lines");
		break;
	case PROFILE_FUNCTION:
		(void)define(&p->functions, f, "function");
		break;
	case PROFILE_STRING:
		message_limit(
		    p, p->strings.len + f->bytes.rest.len, TEXT_BYTES_MAX, "bytes of strings");
		buf_add(&p->strings, wire_content(f).rest);
		VEC_PUSH(p->string_ends, (uint32_t)p->strings.len);
		message_limit(p, p->string_ends.len, ENTRIES_MAX, "strings");
		break;
	case PROFILE_DROP_FRAMES:
		p->drop_frames = f->value;
		break;
	case PROFILE_KEEP_FRAMES:
		p->keep_frames = f->value;
		break;
	case PROFILE_TIME_NANOS:
		if (p->time != 0)
			wire_fail(&f->bytes, "there is a second time of recording, " CONCATENATED);
		p->time = f->value;
		break;
	case PROFILE_DURATION_NANOS:
		p->duration = f->value;
		break;
	case PROFILE_PERIOD_TYPE:
		p->period_type = read_entry(f);
		break;
	case PROFILE_PERIOD:
		p->period = f->value;
		break;
	case PROFILE_DEFAULT_SAMPLE_TYPE:
		p->default_type = f->value;
		break;
	default:
		break;
	}
}

void
message_read(struct message *p, struct byte_stream *input)
{
	struct parts parts = { 0 };
	struct wire_field f;

	while (wire_next_in_stream(input, &p->size, &f))
		read_field(p, &f, &parts);
	bytes_close(input);
	free(parts.locations.at);
	free(parts.values.at);
	free(parts.labels.at);
	if (p->string_ends.len == 0)
		die("%s: byte %" PRIu64 ": %s", p->file, p->size,
		    p->size == 0
			? "the input is empty"
			: "there are no strings: the file is cut off, or no pprof profile");
	if (p->samples.len > 0 && (p->width != p->types.len || p->width == 0))
		die("%s: byte %" PRIu64 ": a sample has %zu values, but there are %zu types",
		    p->file, p->first_sample, p->width, p->types.len);
}

struct text
message_string(const struct message *p, uint64_t index, uint64_t offset)
{
	if (index >= p->string_ends.len)
		die("%s: byte %" PRIu64 ": there is no string %" PRIu64
		    ": the file is cut or corrupt",
		    p->file, offset, index);
	return text_slice(buf_text(&p->strings), index > 0 ? p->string_ends.at[index - 1] : 0,
	    p->string_ends.at[index]);
}

const struct entry *
message_find(const struct message *p, const struct directory *d, const char *what, uint64_t id,
    uint64_t offset)
{
	const uint32_t index = pairs_find(&d->ids, (uint32_t)(id >> 32), (uint32_t)id);

	if (index == NONE || !d->entries.at[index].defined)
		die("%s: byte %" PRIu64 ": no %s has the id %" PRIu64, p->file, offset, what, id);
	return &d->entries.at[index];
}

void
message_free(struct message *p)
{
	struct directory *const directories[] = { &p->mappings, &p->locations, &p->functions };

	for (size_t i = 0; i < LENGTH(directories); i++) {
		pairs_free(&directories[i]->ids);
		free(directories[i]->entries.at);
	}
	free(p->types.at);
	free(p->lines.at);
	free(p->strings.at);
	free(p->string_ends.at);
	tree_free(&p->tree);
	intern_free(&p->label_sets);
	pairs_free(&p->samples);
	free(p->sums.at);
	free(p->negative_at.at);
}
