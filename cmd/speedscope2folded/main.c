/* speedscope2folded: converts speedscope's own format. */
#include "cmd/speedscope2folded/document.h"
#include "common/base/arithmetic.h"
#include "common/convert/converter.h"
#include "common/convert/open_spans.h"
#include <inttypes.h>

static const struct tool_option own_options[] = {
	CONVERTER_LINES_OPTION("give frames the line that was running (the default)"),
	{ 0 },
};

static const struct tool tool = {
	.name = "speedscope2folded",
	.summary = "Fold a speedscope file, from py-spy, rbspy, pyinstrument or dotnet-trace.",
	.example = "speedscope2folded -H --by-thread py-spy.json | foldmd",
	.options = own_options,
	CONVERTER_OPTIONS,
};

static const struct scale {
	const char *name, *unit;
	int to_unit, to_nanoseconds; /* Powers of ten. */
	bool is_time;
} scales[] = {
	{ "nanoseconds", "ns", 0, 0, true },
	{ "microseconds", "us", 0, 3, true },
	{ "milliseconds", "us", 3, 6, true },
	{ "seconds", "us", 6, 9, true },
	{ "bytes", "bytes", 0, 0, false },
	{ "none", "count", 0, 0, false },
};

struct folding {
	struct converter *converter;
	const struct document *document;
	uint32_t *stack_of;   /* By node of the document's tree. */
	uint32_t *times_open; /* By frame. */
	uint64_t out_of_turn, not_open, left_open;

	const struct thread *profile;
	const struct scale *scale;
	struct timeline *timeline;
};

struct timed_event {
	struct count at;
	size_t index;
};

static _Noreturn void
fail(const struct folding *f, const char *what, struct text value, const char *cause)
{
	die("%s: byte %" PRIu64 ": this profile's %s %s %s", f->converter->file, f->profile->offset,
	    what, QUOTE(value), cause);
}

static struct count
number(const struct folding *f, const char *what, struct text t, int shift)
{
	struct count c;
	const enum count_syntax syntax = count_parse(t, shift, &c);

	if (syntax != COUNT_OK && !(syntax == COUNT_NEGATIVE && count_is_zero(c)))
		fail(f, what, t,
		    syntax == COUNT_NEGATIVE        ? "is negative"
			: syntax == COUNT_TOO_LARGE ? "is out of range"
						    : "is no number");
	return c;
}

/* A length on the profile's axis: whole nanoseconds, if that is time. */
static struct count
distance(const struct folding *f, const char *what, struct text t)
{
	const struct count c = number(f, what, t, f->scale->to_nanoseconds);

	return f->scale->is_time ? count_of(c.whole + (c.nanos >= COUNT_ONE / 2)) : c;
}

/* A place on that axis. It may be negative, and only differences matter, so 0 is put at 2^63. */
static struct count
position(const struct folding *f, const char *what, struct text t)
{
	const struct count zero = count_of((uint64_t)INT64_MAX + 1);

	if (text_take(&t, TEXT("-")))
		return count_minus(zero, distance(f, what, t));
	return t.len > 0 ? count_plus(zero, distance(f, what, t)) : zero;
}

static void
check_time(const struct folding *f, bool in_range)
{
	if (!in_range)
		die("%s: byte %" PRIu64 ": this profile's times are out of range",
		    f->converter->file, f->profile->offset);
}

/* Weights and times often repeat, and comparing is cheaper than parsing. */
static bool
repeats(const struct strings *numbers, size_t i)
{
	return i > 0 && text_equal(strings_at(numbers, i), strings_at(numbers, i - 1));
}

static void
add_samples(struct folding *f)
{
	const struct thread *p = f->profile;
	const bool timed = f->scale->is_time && p->has_weights && f->converter->wants_times;
	uint64_t ns = timed ? position(f, "startValue", buf_text(&p->start)).whole : 0, length = 0;
	struct sample s = { NONE, timed ? 0 : SAMPLE_UNTIMED, 0, count_of(1) };

	for (size_t i = 0; i < p->samples.len; i++, ns += length) {
		if (p->has_weights && !repeats(&p->weights, i)) {
			const struct text weight = strings_at(&p->weights, i);

			s.weight = number(f, "weight", weight, f->scale->to_unit);
			length = timed ? distance(f, "weight", weight).whole : 0;
		}
		s.node = p->samples.at[i] != NONE ? f->stack_of[p->samples.at[i]] : NONE;
		check_time(f, !timed || converter_time(f->converter, ns, &s.time));
		timeline_add(f->timeline, &s);
	}
}

static int
by_time(const void *left, const void *right)
{
	const struct timed_event *a = left, *b = right;
	const int order = count_compare(a->at, b->at);

	return order != 0 ? order : ORDER(a->index, b->index);
}

static void
add_events(struct folding *f)
{
	const struct thread *p = f->profile;
	VEC(struct timed_event) events = { 0 };
	struct open_spans s = {
		.converter = f->converter, .timeline = f->timeline, .timed = f->scale->is_time
	};
	bool sorted = true;

	for (size_t i = 0; i < p->events.len; i++) {
		const struct count at = repeats(&p->times, i)
		    ? events.at[i - 1].at
		    : position(f, "time", strings_at(&p->times, i));

		VEC_PUSH(events, (struct timed_event){ at, i });
		sorted &= i == 0 || by_time(&events.at[i - 1], &events.at[i]) < 0;
	}
	if (!sorted)
		VEC_SORT(events, by_time);
	for (size_t i = 0; i < events.len; i++) {
		const struct event e = p->events.at[events.at[i].index];

		check_time(f, open_spans_advance(&s, events.at[i].at));
		if (e.opens) {
			if (s.open.len == LINE_FRAMES_MAX)
				die("%s: byte %" PRIu64 ": " LINE_TOO_DEEP, f->converter->file,
				    p->offset);
			open_spans_push(&s, f->document->label_of.at[e.frame], e.frame);
			f->times_open[e.frame]++;
		} else if (f->times_open[e.frame] == 0 || s.open.len == 0) {
			f->not_open++;
		} else {
			f->out_of_turn += VEC_LAST(s.open).tag != e.frame;
			do
				f->times_open[s.open.at[--s.open.len].tag]--;
			while (s.open.at[s.open.len].tag != e.frame);
		}
	}
	if (s.open.len > 0 && p->end.len > 0)
		check_time(f, open_spans_advance(&s, position(f, "endValue", buf_text(&p->end))));
	for (f->left_open += s.open.len; s.open.len > 0;)
		f->times_open[s.open.at[--s.open.len].tag]--;
	free(events.at);
	free(s.open.at);
}

/* py-spy's names are 'Thread 13537 "name"', perhaps after "Process 13500 ". */
static void
name_thread(struct thread_info *info, struct text name)
{
	const size_t thread = text_find(name, TEXT("Thread ")),
		     quote = text_find(name, TEXT(" \""));

	info->name = name;
	if (!text_listed("Thread |Process ", name, text_starts) || quote == NOT_FOUND ||
	    thread > quote - strlen("Thread ") || quote < strlen("Thread ") ||
	    quote + 2 == name.len || !text_ends(name, TEXT("\"")))
		return;
	info->id = text_slice(name, thread + strlen("Thread "), quote);
	info->name =
	    quote + 3 < name.len ? text_slice(name, quote + 2, name.len - 1) : TEXT("thread");
}

static void
fold_profile(struct folding *f)
{
	const struct thread *p = f->profile;
	const struct text unit = p->unit.len > 0 ? buf_text(&p->unit) : TEXT("none");
	struct thread_info info = { .in_order = true };

	for (f->scale = scales; !text_equal(unit, text_of(f->scale->name));)
		if (++f->scale == scales + LENGTH(scales))
			fail(f, "unit", unit, "is none of speedscope's");
	info.unit = p->samples.len > 0 && !p->has_weights ? "samples" : f->scale->unit;
	info.kind = f->scale->is_time ? TEXT("time") : TEXT("");
	name_thread(&info, buf_text(&p->name));
	f->timeline = converter_thread(f->converter, &info);
	if (f->timeline == NULL)
		return;
	add_samples(f);
	add_events(f);
}

/* Makes a thread of each profile, from its samples or from the spans between its events. */
static void
fold_document(struct converter *c, const struct document *d)
{
	struct folding f = { .converter = c,
		.document = d,
		.stack_of = stacks_copy(c->stacks, &d->tree, d->label_of.at),
		.times_open = mem_zeroed(d->label_of.len, sizeof(*f.times_open)) };

	for (size_t i = 0; i < d->profiles.len; i++) {
		f.profile = &d->profiles.at[i];
		fold_profile(&f);
	}
	converter_warn_count(c, "frames closed out of turn, with those above them", f.out_of_turn);
	converter_warn_count(c, "skipped events that close a frame which is not open", f.not_open);
	converter_warn_count(c, "frames left open, which end with the profile", f.left_open);
	free(f.stack_of);
	free(f.times_open);
}

static void
read_file(struct converter *c, struct byte_stream *input, void *settings)
{
	struct document d = { .stacks = c->stacks };
	struct json j;

	(void)settings;
	json_open(&j, input);
	document_read(&d, &j);
	json_close(&j);
	fold_document(c, &d);
	document_free(&d);
}

int
main(int argc, char **argv)
{
	static const struct converter_type type = { .tool = &tool, .read = read_file };

	return converter_main(&type, NULL, argc, argv);
}
