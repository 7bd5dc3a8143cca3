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

static void
weigh_functions(struct sums *p, const struct walk *line)
{
	if (p->profile->columns == 1)
		tally_add_stack(&p->tallies[VIEW_FUNCTIONS], p->grouping.key_of_frame.at,
		    &line->frames, line->kept, line->counts, line->running);
	tally_pop_to(&p->call_tally, line->kept, line->running);
	for (size_t depth = line->kept; depth < line->frames.len; depth++) {
		const uint32_t key = sums_key_at(p, line, depth);
		const uint32_t caller = depth > 0 ? sums_key_at(p, line, depth - 1) : key;

		if (caller != key)
			tally_push(&p->call_tally, pairs_add(&p->calls, caller, key), depth,
			    line->running);
	}
}

/* A builtin counts for the file and the owner of its caller. */
static void
weigh_owners(struct sums *p, const struct walk *line, struct ids *answerable)
{
	answerable->len = line->frames.len;
	for (size_t depth = line->kept; depth < line->frames.len; depth++) {
		const uint32_t frame = line->frames.at[depth];

		answerable->at[depth] =
		    depth > 0 && p->owners.key_of_frame.at[frame] == p->builtin_owner
		    ? grouping_frame_under(&p->owners, frame, answerable->at[depth - 1])
		    : frame;
	}
	for (enum view view = VIEW_FILES; view < VIEWS; view++)
		tally_add_stack(&p->tallies[view], sums_grouping(p, view)->key_of_frame.at,
		    answerable, line->kept, line->counts, line->running);
}

static void
weigh(struct sums *p)
{
	const uint32_t frames = intern_count(&p->profile->frames);
	struct walk line = walk_start(p->profile);
	struct ids answerable = { .at = array_ids(p->profile->deepest) };

	p->self_of_frame = mem_zeroed(frames, sizeof(*p->self_of_frame));
	p->root_of_frame = mem_zeroed(frames, sizeof(*p->root_of_frame));
	while (walk_next(&line)) {
		if (p->profile->columns == 1) {
			(void)count_add(&p->self_of_frame[VEC_LAST(line.frames)], line.counts[0]);
			(void)count_add(&p->root_of_frame[line.frames.at[0]], line.counts[0]);
		}
		weigh_functions(p, &line);
		weigh_owners(p, &line, &answerable);
	}
	for (size_t view = 0; view < VIEWS; view++)
		tally_pop_to(&p->tallies[view], 0, line.running);
	tally_pop_to(&p->call_tally, 0, line.running);
	free(answerable.at);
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
