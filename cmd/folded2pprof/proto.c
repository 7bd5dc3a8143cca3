#include "cmd/folded2pprof/proto.h"

#include "common/base/arithmetic.h"
#include "common/codec/pprof.h"
#include "common/codec/protobuf.h"
#include "common/frame/frame.h"
#include "common/io/output.h"

enum { THE_MAPPING = 1 };

struct proto {
	struct intern strings, functions;
	struct buf message, part; /* A field of the profile, and one of that. */
};

static void
write_field(struct proto *p, unsigned field, struct text bytes)
{
	p->part.len = 0;
	wire_put_bytes(&p->part, field, bytes);
	output_write(buf_text(&p->part));
	p->part.len = 0;
}

static void
end_message(struct proto *p, unsigned field)
{
	write_field(p, field, buf_text(&p->message));
	p->message.len = 0;
}

static void
end_part(struct proto *p, unsigned field)
{
	wire_put_bytes(&p->message, field, buf_text(&p->part));
	p->part.len = 0;
}

/* A string must be UTF-8, which folded text need not be. */
static void
put_string(struct proto *p, unsigned field, struct text t)
{
	while (t.len > 0)
		utf8_add(&p->part, utf8_take(&t));
	wire_put_number(&p->message, field, intern_add(&p->strings, buf_text(&p->part)));
	p->part.len = 0;
}

static uint64_t
or_zero(int64_t position)
{
	return position != NO_POSITION ? (uint64_t)position : 0;
}

/* The lines that ran in a function share it. Each definition is a function of its own. */
static uint64_t
write_function(struct proto *p, const struct frame *f)
{
	const uint32_t known = intern_count(&p->functions);

	put_string(p, FUNCTION_NAME, f->name);
	put_string(p, FUNCTION_FILE, frame_has_location(f) ? f->path : TEXT(""));
	wire_put_number(
	    &p->message, FUNCTION_START_LINE, f->column != NO_POSITION ? or_zero(f->line) : 0);
	const size_t len = p->message.len;

	/* The message has no column, so that is part only of the key. */
	wire_add_varint(&p->message, or_zero(f->column));
	const uint64_t id = intern_add(&p->functions, buf_text(&p->message)) + 1;

	p->message.len = id > known ? len : 0;
	if (id > known) {
		wire_put_number(&p->message, FUNCTION_ID, id);
		end_message(p, PROFILE_FUNCTION);
	}
	return id;
}

static void
write_location(struct proto *p, uint32_t label, struct text frame)
{
	const struct frame f = frame_parse(frame);
	const uint64_t function = write_function(p, &f);

	wire_put_number(&p->message, LOCATION_ID, (uint64_t)label + 1);
	wire_put_number(&p->message, LOCATION_MAPPING, THE_MAPPING);
	wire_put_number(&p->part, LINE_FUNCTION, function);
	wire_put_number(&p->part, LINE_NUMBER, or_zero(f.line));
	wire_put_number(&p->part, LINE_COLUMN, or_zero(f.column));
	end_part(p, LOCATION_LINE);
	end_message(p, PROFILE_LOCATION);
}

/* A stack that both sides of a diff have is two samples, which every reader sums. */
static void
write_sample(struct proto *p, const struct export *e, size_t column, const struct run_line *s)
{
	for (uint32_t node = s->node; node != NONE; node = tree_parent(&e->profile.tree, node))
		wire_add_varint(&p->part, (uint64_t)tree_label(&e->profile.tree, node) + 1);
	end_part(p, SAMPLE_LOCATION);
	for (size_t i = 0; i < e->profile.columns; i++)
		wire_add_varint(&p->part, i == column ? s->weight.whole : 0);
	end_part(p, SAMPLE_VALUE);
	end_message(p, PROFILE_SAMPLE);
}

/* Saying that everything has its name keeps pprof from looking for a binary. */
static void
write_mapping(struct proto *p)
{
	wire_put_number(&p->message, MAPPING_ID, THE_MAPPING);
	for (unsigned field = MAPPING_HAS_FUNCTIONS; field <= MAPPING_HAS_LINES; field++)
		wire_put_number(&p->message, field, true);
	end_message(p, PROFILE_MAPPING);
}

static void
write_type(struct proto *p, unsigned field, struct text name, enum unit unit)
{
	static const char *const units[] = { "nanoseconds", "microseconds", "milliseconds",
		"seconds", "bytes" };

	put_string(p, TYPE_NAME, name);
	put_string(p, TYPE_UNIT, text_of(unit < LENGTH(units) ? units[unit] : "count"));
	end_message(p, field);
}

static void
write_time(struct proto *p, unsigned field, const struct header_side *side, enum figure figure)
{
	struct count ns = side->figure[figure];

	if (side->has[figure] && count_multiply(&ns, 1000))
		wire_put_number(&p->message, field, ns.whole);
	output_write(buf_text(&p->message));
	p->message.len = 0;
}

/* pprof compares and merges only profiles whose periods have one type, so Go's kinds get Go's. */
static void
write_period(struct proto *p, enum unit unit, const struct header_side *side, struct text type)
{
	const struct text kind =
	    side->kind[0] != '\0' && unit == UNIT_SAMPLES ? text_of(side->kind) : type;

	if (text_listed("alloc_|inuse_", kind, text_starts)) {
		write_type(p, PROFILE_PERIOD_TYPE, TEXT("space"), UNIT_BYTES);
	} else if (text_listed("contentions|delay", kind, text_equal)) {
		write_type(p, PROFILE_PERIOD_TYPE, TEXT("contentions"), UNIT_COUNT);
	} else if (unit <= UNIT_S ||
	    text_listed("cpu|wall|samples", text_of(side->kind), text_equal)) {
		write_type(
		    p, PROFILE_PERIOD_TYPE, TEXT_IS(kind, "samples") ? TEXT("cpu") : kind, UNIT_NS);
		write_time(p, PROFILE_PERIOD, side, FIGURE_INTERVAL_US);
	} else {
		write_type(p, PROFILE_PERIOD_TYPE, kind, unit);
	}
}

void
proto_write(const struct export *e, const struct text *types)
{
	const struct header_side *side = &e->profile.header->sides[e->profile.columns - 1];
	struct proto p = { 0 };

	(void)intern_add(&p.strings, TEXT(""));
	for (size_t i = 0; i < e->profile.columns; i++)
		write_type(&p, PROFILE_SAMPLE_TYPE, types[i], e->profile.header->unit);
	write_period(&p, e->profile.header->unit, side, types[e->profile.columns - 1]);
	write_time(&p, PROFILE_DURATION_NANOS, side, FIGURE_DURATION_US);
	for (size_t column = 0; column < e->profile.columns; column++)
		for (size_t i = 0; i < e->profile.runs.at[column].len; i++)
			write_sample(&p, e, column, &e->profile.runs.at[column].at[i]);
	write_mapping(&p);
	for (uint32_t i = 0; i < intern_count(&e->profile.frames); i++)
		write_location(&p, i, intern_text(&e->profile.frames, i));
	for (uint32_t i = 0; i < intern_count(&p.strings); i++)
		write_field(&p, PROFILE_STRING, intern_text(&p.strings, i));
	intern_free(&p.strings);
	intern_free(&p.functions);
	free(p.message.at);
	free(p.part.at);
}
