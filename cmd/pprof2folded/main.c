/* pprof2folded: converts pprof's profile.proto. */
#include <inttypes.h>
#include <strings.h>

#include "cmd/pprof2folded/frames.h"
#include "common/convert/converter.h"
#include "common/input/detect.h"

enum { KEY_LABEL = CONVERTER_KEY_END };

static const struct tool_option own_options[] = {
	{ 'w', "weight", "TYPE", "the sample type to count (default: the file's)", NULL },
	{ KEY_LABEL, "label", "KEY", "start each stack with its [KEY=VALUE]", NULL },
	CONVERTER_LINES_OPTION("give frames the line that was running (the default)"),
	{ 0 },
};

static const struct tool tool = {
	.name = "pprof2folded",
	.summary = "Fold a pprof profile, from Go or any other producer of profile.proto.",
	.example = "pprof2folded -H -w alloc_space heap.pb.gz | foldagg -F table",
	.options = own_options,
	CONVERTER_OPTIONS,
};

struct wanted_label {
	const char *key;
	bool found;
};

struct settings {
	const char *type; /* NULL for the file's default. */
	VEC(struct wanted_label) labels;
};

static void
apply_option(void *settings, const struct options *o, int key)
{
	struct settings *s = settings;

	if (key == 'w')
		s->type = o->value;
	else if (key == KEY_LABEL)
		VEC_PUSH(s->labels, (struct wanted_label){ o->value, false });
}

static struct text
text_in(const struct message *p, const struct entry *type, size_t field)
{
	return message_string(p, type->field[field], type->offset);
}

/* Returns the number of types if none has the name. */
static size_t
find_type(const struct message *p, struct text name)
{
	size_t i = 0;

	while (i < p->types.len && !text_equal(text_in(p, &p->types.at[i], TYPE_NAME), name))
		i++;
	return i;
}

/* The caller frees the string. */
static char *
list_types(const struct message *p, bool never_negative)
{
	struct buf names = { 0 };

	for (size_t i = 0; i < p->types.len; i++) {
		if (never_negative && p->negative_at.at[i] != 0)
			continue;
		buf_add_string(&names, names.len > 0 ? ", " : "");
		sanitize_text(&names, text_in(p, &p->types.at[i], TYPE_NAME));
	}
	(void)buf_string(&names);
	return names.at;
}

static size_t
choose_type(const struct message *p, const char *wanted)
{
	const struct text name =
	    wanted != NULL ? text_of(wanted) : message_string(p, p->default_type, p->size);
	const size_t type = name.len > 0 ? find_type(p, name) : p->types.len;

	if (type == p->types.len && wanted != NULL)
		die("%s: it has no type %s, only %s", p->file, QUOTE(name), list_types(p, false));
	return MIN(type, p->types.len - 1);
}

/* Some producers write every type that they know, and the default may be one that was off. */
static bool
warn_if_all_zero(const struct message *p, size_t type)
{
	for (size_t i = 0; i < p->samples.len; i++)
		if (p->sums.at[i * p->width + type] > 0)
			return false;
	char *types = list_types(p, false);

	diag_warn("%s: every sample has 0 of the type %s; -w chooses among %s", p->file,
	    QUOTE(text_in(p, &p->types.at[type], TYPE_NAME)), types);
	free(types);
	return true;
}

/* pprof takes these in any case, and with a plural s. Any other unit is a count. */
static const struct scale {
	const char *names;
	enum unit unit;
	uint64_t factor, nanoseconds;
} scales[] = {
	{ "ns|nanosecond", UNIT_NS, 1, 1 },
	{ "us|\xce\xbcs|\xc2\xb5s|microsecond", UNIT_US, 1, 1000 },
	{ "ms|millisecond", UNIT_MS, 1, 1000000 },
	{ "s|sec|second", UNIT_S, 1, 1000000000 },
	{ "hr|hour", UNIT_S, 3600, 3600000000000 },
	{ "b|byte", UNIT_BYTES, 1, 0 },
	{ "kb|kbyte|kilobyte", UNIT_BYTES, 1ULL << 10, 0 },
	{ "mb|mbyte|megabyte", UNIT_BYTES, 1ULL << 20, 0 },
	{ "gb|gbyte|gigabyte", UNIT_BYTES, 1ULL << 30, 0 },
	{ "tb|tbyte|terabyte", UNIT_BYTES, 1ULL << 40, 0 },
	{ "pb|pbyte|petabyte", UNIT_BYTES, 1ULL << 50, 0 },
};

static bool
spells(struct text t, struct text name)
{
	return t.len >= name.len && strncasecmp(t.ptr, name.ptr, name.len) == 0 &&
	    (t.len == name.len ||
		(t.len > 2 && text_listed("s|S", text_from(t, name.len), text_equal)));
}

static struct scale
scale_of(const struct message *p, const struct entry *type)
{
	for (size_t i = 0; i < LENGTH(scales); i++)
		if (text_listed(scales[i].names, text_in(p, type, TYPE_UNIT), spells))
			return scales[i];
	return (struct scale){ .factor = 1,
		.unit =
		    TEXT_IS(text_in(p, type, TYPE_NAME), "samples") ? UNIT_SAMPLES : UNIT_COUNT };
}

/* In a delta heap profile, only the types of what is in use can be negative. */
static void
refuse_negative(const struct message *p, size_t type)
{
	if (p->samples.len == 0 || p->negative_at.at[type] == 0)
		return;
	const char *others = list_types(p, true);

	die("%s: byte %" PRIu64
	    ": a sample has a negative value, as in a saved comparison; convert the two profiles, and use folddiff%s%s",
	    p->file, p->negative_at.at[type], others[0] != '\0' ? ", or choose with -w among " : "",
	    others);
}

/* A profile says how many samples it had only by a type of that name. */
static struct thread_summary
summarise(const struct message *p)
{
	const size_t type = find_type(p, TEXT("samples"));
	const uint64_t tick = scale_of(p, &p->period_type).nanoseconds;
	struct thread_summary s = { .timed = p->duration > 0 && p->duration < TIME_MAX };

	for (size_t i = 0; i < p->samples.len && type < p->types.len; i++)
		s.samples =
		    MIN(s.samples + MIN(p->sums.at[i * p->width + type], INT64_MAX), INT64_MAX);
	s.duration = s.timed ? p->duration : 0;
	s.interval = tick > 0 && p->period < TIME_MAX / tick ? p->period * tick : 0;
	return s;
}

/* A key may have several values. A label with no string, number or unit is an empty string. */
static void
add_label_value(
    const struct message *p, struct text set, struct wanted_label *wanted, struct buf *out)
{
	uint64_t label[LABEL_FIELDS];
	const size_t start = out->len;

	for (; set.len > 0; set = text_from(set, sizeof(label))) {
		memcpy(label, set.ptr, sizeof(label));
		if (!text_equal(
			message_string(p, label[LABEL_KEY], p->first_sample), text_of(wanted->key)))
			continue;
		wanted->found = true;
		if (label[LABEL_STRING] == 0 && label[LABEL_NUMBER] == 0 && label[LABEL_UNIT] == 0)
			continue;
		buf_add_string(out, out->len > start ? "," : "");
		if (label[LABEL_STRING] != 0)
			buf_add(out, message_string(p, label[LABEL_STRING], p->first_sample));
		else
			buf_printf(out, "%" PRId64, (int64_t)label[LABEL_NUMBER]);
	}
}

/* Returns the frames that each set of labels puts first. The caller frees the array. */
static uint32_t *
spell_labels(const struct message *p, struct stacks *stacks, struct settings *settings)
{
	uint32_t *prefix_of = array_ids(intern_count(&p->label_sets));
	struct buf frame = { 0 };

	for (uint32_t set = 0; set < intern_count(&p->label_sets); set++) {
		for (size_t i = 0; i < settings->labels.len; i++) {
			frame.len = 0;
			buf_printf(&frame, "[%s=", settings->labels.at[i].key);
			add_label_value(
			    p, intern_text(&p->label_sets, set), &settings->labels.at[i], &frame);
			buf_add_byte(&frame, ']');
			prefix_of[set] = stacks_child(
			    stacks, prefix_of[set], stacks_named(stacks, buf_text(&frame)));
		}
	}
	free(frame.at);
	return prefix_of;
}

/* Chooses a type, and hands on the profile's samples under their labels. */
static void
fold_profile(struct converter *c, const struct message *p, struct settings *settings)
{
	if (p->types.len == 0)
		return;
	const size_t type = choose_type(p, settings->type);
	const struct scale scale = scale_of(p, &p->types.at[type]);
	const struct thread_summary summary = summarise(p);
	struct timeline *t = converter_thread(c,
	    &(const struct thread_info){ .unit = unit_names[scale.unit],
		.kind = text_in(p, &p->types.at[type], TYPE_NAME),
		.anonymous = true,
		.states_summary = true,
		.interval = summary.interval,
		.summary = summary });
	uint32_t *stack_of = frames_spell(p, c->stacks),
		 *prefix_of = spell_labels(p, c->stacks, settings);

	refuse_negative(p, type);
	c->explained_empty = p->samples.len > 0 && warn_if_all_zero(p, type);
	for (size_t i = 0; i < p->samples.len && t != NULL; i++) {
		const struct pair sample = p->samples.at[i];
		struct count value = count_of(p->sums.at[i * p->width + type]);

		if (!count_multiply(&value, scale.factor))
			die("%s: " LINE_SUM_TOO_LARGE, p->file);
		if (value.whole > 0)
			timeline_add(t,
			    &(const struct sample){
				stacks_graft(c->stacks, prefix_of[sample.second],
				    sample.first != NONE ? stack_of[sample.first] : NONE),
				SAMPLE_UNTIMED, 0, value });
	}
	free(stack_of);
	free(prefix_of);
}

static void
read_file(struct converter *c, struct byte_stream *input, void *settings)
{
	struct message p = { .file = c->file,
		.keep_labels = ((const struct settings *)settings)->labels.len > 0 };

	if (text_listed(
		DETECT_PPROF_TEXT, bytes_peek(input, sizeof(DETECT_PPROF_TEXT)), text_starts))
		die("%s:1: this is one of pprof's old text formats; convert it with go tool pprof -proto, or ask Go for debug=0",
		    c->file);
	c->stacks->keep_addresses = true;
	message_read(&p, input);
	fold_profile(c, &p, settings);
	message_free(&p);
}

static void
finish(struct converter *c, void *settings)
{
	struct settings *s = settings;

	(void)c;
	for (size_t i = 0; i < s->labels.len; i++)
		if (!s->labels.at[i].found)
			diag_warn(
			    "--label %s: no sample has it", QUOTE(text_of(s->labels.at[i].key)));
	free(s->labels.at);
}

int
main(int argc, char **argv)
{
	static const struct converter_type type = { &tool, apply_option, read_file, finish };
	struct settings settings = { 0 };

	return converter_main(&type, &settings, argc, argv);
}
