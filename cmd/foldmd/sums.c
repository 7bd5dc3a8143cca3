#include "cmd/foldmd/sums.h"

#include "common/frame/owner.h"
#include "common/frame/path.h"

/* Debug information names inlined code without its namespace: "__introsort_loop", "operator()". */
static bool
is_inlined_library(struct text frame)
{
	const struct frame f = frame_parse(frame);
	const size_t iterator = text_find(f.name, TEXT("<__gnu_cxx::"));

	return (text_listed("__|_M_|_S_|operator()", f.name, text_starts) ||
		   (iterator != NOT_FOUND && iterator < text_find(f.name, TEXT("::")))) &&
	    !frame_is_script(&f);
}

/*
 * How well a frame passes for the program's own. A JVM's profile does not tell the application from
 * its libraries, and one of bare names tells nothing at all.
 */
static int
own_rank(const struct sums *p, uint32_t frame)
{
	const enum owner_kind kind =
	    owner_kind(intern_text(&p->owners.keys, p->owners.key_of_frame.at[frame]));
	const struct text file = intern_text(&p->files.keys, p->files.key_of_frame.at[frame]);

	if (kind == OWNER_APP)
		return is_inlined_library(intern_text(&p->profile->frames, frame)) ? 0 : 3;
	if (kind == OWNER_PACKAGE && (TEXT_IS(file, FRAME_NO_FILE) || path_is_java(file)))
		return 2;
	return p->owners.key_of_frame.at[frame] == p->builtin_owner;
}

static void
find_ownership(struct sums *p)
{
	const uint32_t frames = intern_count(&p->profile->frames);
	int best = 1, *ranks = mem_zeroed(frames, sizeof(*ranks));

	p->functions = mem_zeroed(intern_count(&p->grouping.keys), sizeof(*p->functions));
	for (uint32_t frame = 0; frame < frames; frame++) {
		ranks[frame] = own_rank(p, frame);
		best = MAX(best, ranks[frame]);
		p->functions[p->grouping.key_of_frame.at[frame]].owner =
		    p->owners.key_of_frame.at[frame];
	}
	for (uint32_t frame = 0; frame < frames; frame++) {
		struct ownership *f = &p->functions[p->grouping.key_of_frame.at[frame]];

		f->owner = f->owner == p->owners.key_of_frame.at[frame] ? f->owner : NONE;
		f->is_app |= ranks[frame] == best;
	}
	free(ranks);
}

/* What a frame of the current stack counts for. */
struct step {
	uint32_t frame; /* The one whose file and owner it has: a builtin has its caller's. */
	uint32_t ids[VIEWS];
};

/* The steps are by depth, after one that stands for the roots' caller. */
static void
weigh_stack(struct sums *p, const struct walk *line, struct step *steps, enum view first)
{
	for (enum view view = first; view < VIEWS; view++)
		tally_pop_to(&p->tallies[view], line->kept, line->running);
	tally_pop_to(&p->call_tally, line->kept, line->running);
	for (size_t depth = line->kept; depth < line->frames.len; depth++) {
		const struct step *caller = &steps[depth];
		const uint32_t own = line->frames.at[depth], key = p->grouping.key_of_frame.at[own];
		const uint32_t frame = p->owners.key_of_frame.at[own] == p->builtin_owner
		    ? grouping_frame_under(&p->owners, own, caller->frame)
		    : own;
		const struct step step = { frame,
			{ key, p->files.key_of_frame.at[frame],
			    p->owners.key_of_frame.at[frame] } };

		if (key != caller->ids[VIEW_FUNCTIONS] && first == VIEW_FUNCTIONS)
			tally_push(&p->tallies[VIEW_FUNCTIONS], key, depth, line->running);
		if (key != caller->ids[VIEW_FUNCTIONS] && depth > 0)
			tally_push(&p->call_tally,
			    pairs_add(&p->calls, caller->ids[VIEW_FUNCTIONS], key), depth,
			    line->running);
		if (step.ids[VIEW_FILES] != caller->ids[VIEW_FILES])
			tally_push(
			    &p->tallies[VIEW_FILES], step.ids[VIEW_FILES], depth, line->running);
		if (step.ids[VIEW_OWNERS] != caller->ids[VIEW_OWNERS])
			tally_push(
			    &p->tallies[VIEW_OWNERS], step.ids[VIEW_OWNERS], depth, line->running);
		steps[depth + 1] = step;
	}
	for (enum view view = first; view < VIEWS; view++)
		tally_add_self(&p->tallies[view], steps[line->frames.len].ids[view], line->counts);
}

static void
weigh(struct sums *p)
{
	const uint32_t frames = intern_count(&p->profile->frames);
	struct walk line = walk_start(p->profile);
	struct step *steps = mem_zeroed(p->profile->deepest + 1, sizeof(*steps));

	steps[0] = (struct step){ NONE, { NONE, NONE, NONE } };
	p->self_of_frame = mem_zeroed(frames, sizeof(*p->self_of_frame));
	p->root_of_frame = mem_zeroed(frames, sizeof(*p->root_of_frame));
	while (walk_next(&line)) {
		if (p->profile->columns == 1) {
			(void)count_add(&p->self_of_frame[VEC_LAST(line.frames)], line.counts[0]);
			(void)count_add(&p->root_of_frame[line.frames.at[0]], line.counts[0]);
		}
		weigh_stack(
		    p, &line, steps, p->profile->columns == 1 ? VIEW_FUNCTIONS : VIEW_FILES);
	}
	for (size_t view = 0; view < VIEWS; view++)
		tally_pop_to(&p->tallies[view], 0, line.running);
	tally_pop_to(&p->call_tally, 0, line.running);
	free(steps);
}

void
sums_find(struct sums *p)
{
	memcpy(p->total, p->profile->sums, sizeof(p->total));
	profile_means(p->profile, p->total);
	grouping_add_profile(&p->grouping, p->profile);
	(void)grouping_warn_unmatched(&p->grouping);
	p->files.level = LEVEL_FILE;
	p->owners.level = LEVEL_OWNER;
	grouping_add_frames(&p->files, &p->profile->frames);
	grouping_add_frames(&p->owners, &p->profile->frames);
	p->builtin_owner = intern_find(&p->owners.keys, TEXT(FRAME_NO_FILE));
	find_ownership(p);
	weigh(p);
}

void
sums_free(struct sums *p)
{
	grouping_free(&p->grouping);
	grouping_free(&p->files);
	grouping_free(&p->owners);
	free(p->functions);
	if (p->profile->columns == 1)
		tally_free(&p->tallies[VIEW_FUNCTIONS]);
	tally_free(&p->tallies[VIEW_FILES]);
	tally_free(&p->tallies[VIEW_OWNERS]);
	pairs_free(&p->calls);
	tally_free(&p->call_tally);
	free(p->self_of_frame);
	free(p->root_of_frame);
}
