#include "cmd/foldmd/profile.h"

void
profile_add(void *profile, const struct line *line)
{
	struct profile *p = profile;

	line_add_to(p->total, line);
	splitter_split(&p->splitter, line);
	stack_log_add(&p->log, &p->splitter, line->count);
}

static void
describe_functions(struct profile *p)
{
	const uint32_t keys = intern_count(&p->grouping.keys);
	bool *seen = mem_zeroed(keys, sizeof(*seen));

	p->functions = mem_zeroed(keys, sizeof(*p->functions));
	for (size_t frame = 0; frame < p->grouping.key_of_frame.len; frame++) {
		const uint32_t key = p->grouping.key_of_frame.at[frame];
		const struct owner *owner = &p->owners.of_frame[frame];
		const uint32_t package = owner->is_builtin ? NONE : owner->package;
		struct function *f = &p->functions[key];

		f->depth = UINT32_MAX;
		f->package = !seen[key] || f->package == package ? package : NONE;
		f->is_builtin = (!seen[key] || f->is_builtin) && owner->is_builtin;
		f->is_app |= owner->is_app;
		seen[key] = true;
	}
	free(seen);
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

		p->functions[key].depth = MIN(p->functions[key].depth, (uint32_t)depth);
		if (caller != key)
			tally_push(&p->call_tally, pairs_add(&p->calls, caller, key), depth,
			    line->running);
	}
}

/* The stack is of the frames that answer for the line's. Most have their caller's file. */
static void
weigh_owners(struct profile *p, const struct replay *line, uint32_t *answerable)
{
	struct tally *files = &p->tallies[VIEW_FILES], *packages = &p->tallies[VIEW_PACKAGES];
	uint32_t frame = line->kept > 0 ? answerable[line->kept - 1] : NONE;
	const struct owner *owners = p->owners.of_frame;

	tally_pop_to(files, line->kept, line->running);
	tally_pop_to(packages, line->kept, line->running);
	for (size_t depth = line->kept; depth < line->frames.len; depth++) {
		const uint32_t caller = frame;

		frame = answerable[depth] =
		    owners_answerable(&p->owners, line->frames.at[depth], caller);
		if (caller != NONE && owners[caller].file == owners[frame].file)
			continue;
		tally_push(files, owners[frame].file, depth, line->running);
		tally_push(packages, owners[frame].package, depth, line->running);
	}
	tally_add_self(files, owners[frame].file, line->counts);
	tally_add_self(packages, owners[frame].package, line->counts);
}

static void
weigh(struct profile *p)
{
	const uint32_t frames = intern_count(&p->splitter.frames);
	uint32_t *answerable = array_ids(p->log.deepest);

	p->self_of_frame = mem_zeroed(frames, sizeof(*p->self_of_frame));
	for (struct replay line = replay_start(&p->log); replay_next(&line);) {
		struct count *self = &p->self_of_frame[VEC_LAST(line.frames)];

		*self = count_plus(*self, line.counts[0]);
		weigh_functions(p, &line);
		weigh_owners(p, &line, answerable);
	}
	for (size_t view = 0; view < VIEWS; view++)
		tally_pop_to(&p->tallies[view], 0, p->total);
	tally_pop_to(&p->call_tally, 0, p->total);
	free(answerable);
}

void
profile_finish(struct profile *p)
{
	grouping_add_frames(&p->grouping, &p->splitter.frames);
	(void)grouping_warn_unmatched(&p->grouping);
	p->owners = owners_find(&p->splitter.frames);
	describe_functions(p);
	weigh(p);
}

const struct intern *
profile_keys(const struct profile *p, enum view view)
{
	return view == VIEW_FUNCTIONS ? &p->grouping.keys
	    : view == VIEW_FILES      ? &p->owners.files
				      : &p->owners.packages;
}

void
profile_free(struct profile *p)
{
	grouping_free(&p->grouping);
	splitter_free(&p->splitter);
	stack_log_free(&p->log);
	owners_free(&p->owners);
	free(p->functions);
	for (size_t view = 0; view < VIEWS; view++)
		tally_free(&p->tallies[view]);
	pairs_free(&p->calls);
	tally_free(&p->call_tally);
	free(p->self_of_frame);
}
