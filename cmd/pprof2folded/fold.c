#include "cmd/pprof2folded/fold.h"

#include <inttypes.h>

#include "cmd/pprof2folded/frames.h"

static struct text
text_in(const struct profile *p, const struct entry *type, size_t field)
{
	return profile_string(p, type->field[field], type->offset);
}

/* Returns the number of types if none has the name. */
static size_t
find_type(const struct profile *p, struct text name)
{
	size_t i = 0;

	while (i < p->types.len && !text_equal(text_in(p, &p->types.at[i], TYPE_NAME), name))
		i++;
	return i;
}

/* The caller frees the string. */
static char *
list_types(const struct profile *p)
{
	struct buf names = { 0 };

	for (size_t i = 0; i < p->types.len; i++) {
		buf_add_string(&names, i > 0 ? ", " : "");
		sanitize_text(&names, text_in(p, &p->types.at[i], TYPE_NAME));
	}
	(void)buf_string(&names);
	return names.at;
}

static size_t
choose_type(const struct profile *p, const char *wanted)
{
	const struct text name =
	    wanted != NULL ? text_of(wanted) : profile_string(p, p->default_type, p->size);
	const size_t type = name.len > 0 ? find_type(p, name) : p->types.len;

	if (type == p->types.len && wanted != NULL)
		die("%s: it has no type %s, only %s", p->file, QUOTE(name), list_types(p));
	return MIN(type, p->types.len - 1);
}

/* Some producers write every type that they know, and the default may be one that was off. */
static bool
warn_if_all_zero(const struct profile *p, size_t type)
{
	for (size_t i = 0; i < p->samples.len; i++)
		if (p->sums.at[i * p->width + type] > 0)
			return false;
	char *types = list_types(p);

	diag_warn("%s: every sample has 0 of the type %s; -w chooses among %s", p->file,
	    QUOTE(text_in(p, &p->types.at[type], TYPE_NAME)), types);
	free(types);
	return true;
}

static enum unit
unit_of(const struct profile *p, const struct entry *type)
{
	static const char *const names[] = PPROF_UNITS;

	for (enum unit unit = UNIT_NS; unit < LENGTH(names); unit++)
		if (text_equal(text_in(p, type, TYPE_UNIT), text_of(names[unit])))
			return unit;
	return TEXT_IS(text_in(p, type, TYPE_NAME), "samples") ? UNIT_SAMPLES : UNIT_COUNT;
}

/* A profile says how many samples it had only by a type of that name. */
static struct thread_summary
summarise(const struct profile *p)
{
	const size_t type = find_type(p, TEXT("samples"));
	struct thread_summary s = { .timed = p->duration > 0 && p->duration < TIME_MAX };

	for (size_t i = 0; i < p->samples.len && type < p->types.len; i++)
		s.samples =
		    MIN(s.samples + MIN(p->sums.at[i * p->width + type], INT64_MAX), INT64_MAX);
	s.duration = s.timed ? p->duration : 0;
	s.interval = unit_of(p, &p->period_type) == UNIT_NS && p->period < TIME_MAX ? p->period : 0;
	return s;
}

static void
add_label_value(
    const struct profile *p, struct text set, struct wanted_label *wanted, struct buf *out)
{
	uint64_t label[LABEL_FIELDS];

	for (; set.len > 0; set = text_from(set, sizeof(label))) {
		memcpy(label, set.ptr, sizeof(label));
		if (!text_equal(
			profile_string(p, label[LABEL_KEY], p->first_sample), text_of(wanted->key)))
			continue;
		wanted->found = true;
		if (label[LABEL_STRING] != 0)
			buf_add(out, profile_string(p, label[LABEL_STRING], p->first_sample));
		else
			buf_printf(out, "%" PRId64, (int64_t)label[LABEL_NUMBER]);
		return;
	}
}

/* Returns the frames that each set of labels puts first. The caller frees the array. */
static uint32_t *
spell_labels(const struct profile *p, struct stacks *stacks, struct settings *settings)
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

void
fold_profile(struct converter *c, const struct profile *p, struct settings *settings)
{
	if (p->types.len == 0)
		return;
	const size_t type = choose_type(p, settings->type);
	struct timeline *t = converter_thread(c,
	    &(const struct thread_info){ .unit = unit_names[unit_of(p, &p->types.at[type])],
		.kind = text_in(p, &p->types.at[type], TYPE_NAME),
		.anonymous = true,
		.states_summary = true,
		.summary = summarise(p) });
	uint32_t *stack_of = frames_spell(p, c->stacks),
		 *prefix_of = spell_labels(p, c->stacks, settings);

	if (p->samples.len > 0 && p->negative_at.at[type] != 0)
		die("%s: byte %" PRIu64
		    ": a sample has a negative value, as in a saved comparison; convert the two profiles, and use folddiff",
		    p->file, p->negative_at.at[type]);
	c->explained_empty = p->samples.len > 0 && warn_if_all_zero(p, type);
	for (size_t i = 0; i < p->samples.len && t != NULL; i++) {
		const struct pair sample = p->samples.at[i];
		const uint64_t value = p->sums.at[i * p->width + type];

		if (value > 0)
			timeline_add(t,
			    &(const struct sample){
				stacks_graft(c->stacks, prefix_of[sample.second],
				    sample.first != NONE ? stack_of[sample.first] : NONE),
				SAMPLE_UNTIMED, 0, count_of(value) });
	}
	free(stack_of);
	free(prefix_of);
}
