#include "cmd/foldlist/lines.h"

#include "common/base/text_order.h"
#include "common/frame/frame.h"

#define HOW_TO_GET_LINES \
	"give foldlist the profiler's own file, or convert with --lines (foldrun -X --lines); perf needs a build with -g, and perf script -F +srcline"

/* Numbers the lines. The frames of a function that have none share line 0. */
struct places {
	struct pairs parts, lines; /* A function and a file; such a part and a line's number. */
	struct ids function_of, line_of; /* By frame. */
	struct tally weights;            /* By line. */
};

static void
add_frame(struct listing *l, struct places *at, struct text frame)
{
	const struct frame f = frame_parse(frame);
	struct buf key = { 0 };

	/* Machine code has lines in every file that was inlined into it. */
	frame_key(&key, frame, frame_is_script(&f) ? LEVEL_FUNCTION : LEVEL_NAME);
	VEC_PUSH(at->function_of, intern_add(&l->names, buf_text(&key)));
	const uint32_t part = pairs_add(
	    &at->parts, VEC_LAST(at->function_of), intern_add(&l->files, frame_source(f.path)));
	/* With a column, the line is that of a definition. */
	const bool is_running = f.line != NO_POSITION && f.column == NO_POSITION;

	VEC_PUSH(at->line_of, pairs_add(&at->lines, part, is_running ? (uint32_t)f.line : 0));
	free(key.at);
}

static void
weigh(struct listing *l, struct places *at, const struct profile *p)
{
	bool has_calls = true;
	struct walk w = walk_start(p);

	for (size_t i = 0; i < p->runs.len; i++)
		has_calls &= !p->runs.at[i].header.has[FIGURE_SELF_LINES];
	while (walk_next(&w)) {
		tally_add_stack(
		    &l->weights, at->function_of.at, &w.frames, w.kept, w.counts, w.running);
		const struct ids leaf = { &VEC_LAST(w.frames), 1, 1 };

		tally_add_stack(&at->weights, at->line_of.at, has_calls ? &w.frames : &leaf,
		    has_calls ? w.kept : 0, w.counts, w.running);
	}
	tally_pop_to(&l->weights, 0, w.running);
	tally_pop_to(&at->weights, 0, w.running);
	VEC_EXTEND(at->weights, at->lines.len);
}

static int
hottest_function_first(const void *first, const void *second)
{
	const struct row *a = first, *b = second;
	int order = count_compare(b->weights->self[0], a->weights->self[0]);

	if (order == 0)
		order = count_compare(b->weights->total[0], a->weights->total[0]);
	return order != 0 ? order : text_compare(a->key, b->key);
}

/* A pattern may also end where the name does. */
static bool
is_found(struct finder *wanted, struct text frame)
{
	const bool whole = finder_try(wanted, frame) == FOUND_YES;

	return finder_try(wanted, frame_parse(frame).name) == FOUND_YES || whole;
}

static void
choose_functions(
    struct listing *l, const struct places *at, const struct intern *frames, struct finder *wanted)
{
	enum { IS_WANTED = 1, HAS_LINES = 2 };
	uint8_t *marks = mem_zeroed(intern_count(&l->names), sizeof(*marks));
	unsigned any = 0;
	size_t n = 0;

	for (uint32_t id = 0; id < intern_count(frames); id++)
		(void)is_found(wanted, intern_text(frames, id));
	(void)finder_settle(wanted);
	for (uint32_t id = 0; id < intern_count(frames); id++) {
		uint8_t *mark = &marks[at->function_of.at[id]];

		if (wanted->sought.len == 0 || is_found(wanted, intern_text(frames, id)))
			*mark |= IS_WANTED;
		if (at->lines.at[at->line_of.at[id]].second > 0)
			*mark |= HAS_LINES;
		any |= *mark;
	}
	l->functions = rows_of(&l->weights, &l->names, false);
	for (size_t i = 0; i < l->functions.len; i++)
		if (marks[i] == (IS_WANTED | HAS_LINES))
			l->functions.at[n++] = l->functions.at[i];
	l->functions.len = n;
	free(marks);
	if (any != 0 && !(any & HAS_LINES))
		die("the profile has no lines: " HOW_TO_GET_LINES);
	finder_check(wanted);
	if (n == 0 && (any & IS_WANTED))
		die("the functions that match have no lines; for their callers, see foldagg --callers");
	rows_drop_weightless(&l->functions, true);
	VEC_SORT(l->functions, hottest_function_first);
}

static int
hottest_line_first(const void *first, const void *second)
{
	const struct source_line *a = first, *b = second;
	int order = count_compare(b->self, a->self);

	if (order == 0)
		order = count_compare(b->total, a->total);
	if (order == 0)
		order = ORDER(a->function, b->function);
	if (order == 0)
		order = text_compare(a->path, b->path);
	return order != 0 ? order : ORDER(a->number, b->number);
}

static void
choose_lines(struct listing *l, const struct places *at)
{
	struct ids rank_of = { 0 };

	for (uint32_t rank = 0; rank < l->functions.len; rank++)
		(void)id_map_set(&rank_of, l->functions.at[rank].id, rank);
	for (uint32_t id = 0; id < at->lines.len; id++) {
		const struct pair line = at->lines.at[id], part = at->parts.at[line.first];
		const struct weights *w = &at->weights.at[id];
		const uint32_t rank = id_map_get(&rank_of, part.first);

		if (rank != NONE && line.second > 0 && has_weight(w->total))
			VEC_PUSH(l->lines,
			    (struct source_line){ intern_text(&l->files, part.second), rank,
				line.second, 0, w->self[0], w->total[0] });
	}
	VEC_SORT(l->lines, hottest_line_first);
	free(rank_of.at);
}

struct listing
lines_choose(const struct profile *p, struct finder *wanted, size_t top)
{
	struct listing l = { .total = p->sums[0], .unit = p->header->unit };
	struct places at = { 0 };

	for (uint32_t id = 0; id < intern_count(&p->frames); id++)
		add_frame(&l, &at, intern_text(&p->frames, id));
	weigh(&l, &at, p);
	choose_functions(&l, &at, &p->frames, wanted);
	if (top > 0)
		l.functions.len = MIN(l.functions.len, top);
	choose_lines(&l, &at);
	pairs_free(&at.parts);
	pairs_free(&at.lines);
	free(at.function_of.at);
	free(at.line_of.at);
	tally_free(&at.weights);
	return l;
}

void
lines_free(struct listing *l)
{
	intern_free(&l->names);
	intern_free(&l->files);
	tally_free(&l->weights);
	free(l->functions.at);
	free(l->lines.at);
}
