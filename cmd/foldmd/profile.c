#include "cmd/foldmd/profile.h"

#include "common/frame/owner.h"
#include "common/frame/path.h"

void
profile_add_line(void *profile, const struct line *line)
{
	struct profile *p = profile;

	line_add_to(p->total, line);
	splitter_split(&p->splitter, line);
	grouping_add_stack(&p->grouping, &p->splitter);
	stack_log_add(&p->log, &p->splitter, line->count);
}

void
profile_add_stack(void *profile, const struct count *means)
{
	struct profile *p = profile;

	counts_add(p->total, means);
	grouping_add_stack(&p->grouping, &p->splitter);
	stack_log_add(&p->log, &p->splitter, means);
}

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
own_rank(const struct profile *p, uint32_t frame)
{
	const enum owner_kind kind =
	    owner_kind(intern_text(&p->owners.keys, p->owners.key_of_frame.at[frame]));
	const struct text file = intern_text(&p->files.keys, p->files.key_of_frame.at[frame]);

	if (kind == OWNER_APP)
		return is_inlined_library(intern_text(&p->splitter.frames, frame)) ? 0 : 3;
	if (kind == OWNER_PACKAGE && (TEXT_IS(file, FRAME_NO_FILE) || path_is_java(file)))
		return 2;
	return p->owners.key_of_frame.at[frame] == p->builtin_owner;
}

static void
find_ownership(struct profile *p)
{
	const uint32_t frames = intern_count(&p->splitter.frames);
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
weigh_functions(struct profile *p, const struct replay *line)
{
	tally_add_stack(&p->tallies[VIEW_FUNCTIONS], p->grouping.key_of_frame.at, &line->frames,
	    line->kept, line->counts, line->running);
	tally_pop_to(&p->call_tally, line->kept, line->running);
	for (size_t depth = line->kept; depth < line->frames.len; depth++) {
		const uint32_t key = profile_key_at(p, line, depth);
		const uint32_t caller = depth > 0 ? profile_key_at(p, line, depth - 1) : key;

		if (caller != key)
			tally_push(&p->call_tally, pairs_add(&p->calls, caller, key), depth,
			    line->running);
	}
}

/* Returns the frame whose file and owner count for this one, given its caller's such, or NONE. */
static uint32_t
find_answerable(const struct profile *p, uint32_t frame, uint32_t for_caller)
{
	const uint32_t *owners = p->owners.key_of_frame.at;

	return owners[frame] == p->builtin_owner && for_caller != NONE &&
		grouping_key_under(&p->owners, owners[frame], owners[for_caller]) != owners[frame]
	    ? for_caller
	    : frame;
}

static void
weigh_owners(struct profile *p, const struct replay *line, struct ids *answerable)
{
	answerable->len = line->frames.len;
	for (size_t depth = line->kept; depth < line->frames.len; depth++)
		answerable->at[depth] = find_answerable(
		    p, line->frames.at[depth], depth > 0 ? answerable->at[depth - 1] : NONE);
	for (enum view view = VIEW_FILES; view < VIEWS; view++)
		tally_add_stack(&p->tallies[view], profile_grouping(p, view)->key_of_frame.at,
		    answerable, line->kept, line->counts, line->running);
}

static void
weigh(struct profile *p)
{
	const uint32_t frames = intern_count(&p->splitter.frames);
	struct ids answerable = { array_ids(p->log.deepest), 0, p->log.deepest };

	p->self_of_frame = mem_zeroed(frames, sizeof(*p->self_of_frame));
	p->root_of_frame = mem_zeroed(frames, sizeof(*p->root_of_frame));
	for (struct replay line = replay_start(&p->log); replay_next(&line);) {
		(void)count_add(&p->self_of_frame[VEC_LAST(line.frames)], line.counts[0]);
		(void)count_add(&p->root_of_frame[line.frames.at[0]], line.counts[0]);
		weigh_functions(p, &line);
		weigh_owners(p, &line, &answerable);
	}
	for (size_t view = 0; view < VIEWS; view++)
		tally_pop_to(&p->tallies[view], 0, p->total);
	tally_pop_to(&p->call_tally, 0, p->total);
	free(answerable.at);
}

void
profile_finish(struct profile *p)
{
	(void)grouping_warn_unmatched(&p->grouping);
	p->files.level = LEVEL_FILE;
	p->owners.level = LEVEL_OWNER;
	grouping_add_frames(&p->files, &p->splitter.frames);
	grouping_add_frames(&p->owners, &p->splitter.frames);
	p->builtin_owner = intern_find(&p->owners.keys, TEXT(FRAME_NO_FILE));
	find_ownership(p);
	weigh(p);
}

void
profile_free(struct profile *p)
{
	grouping_free(&p->grouping);
	splitter_free(&p->splitter);
	stack_log_free(&p->log);
	grouping_free(&p->files);
	grouping_free(&p->owners);
	free(p->functions);
	for (size_t view = 0; view < VIEWS; view++)
		tally_free(&p->tallies[view]);
	pairs_free(&p->calls);
	tally_free(&p->call_tally);
	free(p->self_of_frame);
	free(p->root_of_frame);
}
