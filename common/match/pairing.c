#include "common/match/pairing.h"

#include "common/match/file_contents.h"
#include "common/match/file_groups.h"
#include "common/match/namesakes.h"
#include "common/match/strip_versions.h"

struct solution {
	struct intern keys[COLUMNS]; /* Frames at the level of functions. */
	VEC(struct function) functions;
	struct files files;
	struct intern stable_names;
	struct buf scratch;
};

/* Returns, by frame, the number of its function among the side's keys, or NONE if it has none. */
static uint32_t *
list_functions(struct solution *s, const struct profile *p, uint32_t which)
{
	uint32_t *function_of = array_ids(intern_count(&p->frames));

	for (uint32_t frame = 0; frame < intern_count(&p->frames); frame++) {
		if ((p->sides_of_frame.at[frame] >> which & 1) == 0)
			continue;
		s->scratch.len = 0;
		strip_key(&s->scratch, intern_text(&p->frames, frame));
		function_of[frame] = intern_add(&s->keys[which], buf_text(&s->scratch));
	}
	for (uint32_t i = 0; i < intern_count(&s->keys[which]); i++) {
		struct function f = { .frame = strip_parse(intern_text(&s->keys[which], i)),
			.side = which,
			.id = i,
			.file = NONE,
			.group = NONE };

		if (frame_has_location(&f.frame))
			f.file = intern_add(&s->files.paths[which], f.frame.path);
		s->scratch.len = 0;
		strip_name(&s->scratch, f.frame.name);
		f.stable_name = intern_add(&s->stable_names, buf_text(&s->scratch));
		VEC_PUSH(s->functions, f);
	}
	return function_of;
}

static struct text
spell(struct solution *s, const struct function *f)
{
	struct frame frame = f->partner != NULL ? f->partner->frame : f->frame;
	const bool vanished = f->partner == NULL && f->side == BEFORE;

	if (f->merged)
		frame.line = NO_POSITION;
	if (f->renamed)
		frame.name = intern_text(&s->stable_names, f->stable_name);
	if (vanished && f->file != NONE)
		frame.path =
		    intern_text(&s->files.spellings, s->files.matches[BEFORE][f->file].spelling);
	s->scratch.len = 0;
	strip_format(&s->scratch, &frame);
	/* A namesake may have moved into the place of one that is gone. */
	if (vanished && intern_find(&s->keys[AFTER], buf_text(&s->scratch)) != NONE) {
		frame.line = NO_POSITION;
		s->scratch.len = 0;
		strip_format(&s->scratch, &frame);
	}
	return buf_text(&s->scratch);
}

static void
solve(struct solution *s)
{
	uint32_t *like =
	    file_contents_match(s->functions.at, s->functions.len, intern_count(&s->stable_names),
		(const size_t[]){
		    intern_count(&s->files.paths[BEFORE]), intern_count(&s->files.paths[AFTER]) });

	files_solve(&s->files, like);
	free(like);
	for (struct function *f = s->functions.at; f < VEC_END(s->functions); f++)
		if (f->file != NONE)
			f->group = s->files.matches[f->side][f->file].group;
	namesakes_solve(s->functions.at, s->functions.len);
}

/* Only where namesakes have shifted does one frame need a different spelling on each side. */
static void
relabel(struct profile *p, uint32_t *const *spelling_of, size_t frames)
{
	bool alike = true;

	for (size_t frame = 0; frame < frames; frame++) {
		uint32_t *before = &spelling_of[BEFORE][frame], *after = &spelling_of[AFTER][frame];

		*before = *before != NONE ? *before : *after;
		alike &= *after == NONE || *after == *before;
	}
	if (alike)
		profile_relabel(p, spelling_of[BEFORE], frames, NULL);
	else
		profile_relabel_sides(p, spelling_of);
}

bool *
pairing_apply(struct profile *p)
{
	const size_t frames = intern_count(&p->frames);
	struct solution s = { 0 };
	uint32_t *of_frame[COLUMNS], *of_function[COLUMNS];

	for (uint32_t side = 0; side < COLUMNS; side++) {
		of_frame[side] = list_functions(&s, p, side);
		of_function[side] = array_ids(intern_count(&s.keys[side]));
	}
	intern_free(&p->frames);
	solve(&s);
	bool *minified = mem_zeroed(s.functions.len, sizeof(*minified));

	for (const struct function *f = s.functions.at; f < VEC_END(s.functions); f++) {
		of_function[f->side][f->id] = intern_add(&p->frames, spell(&s, f));
		minified[of_function[f->side][f->id]] |= f->minified;
	}
	free(s.functions.at);
	files_free(&s.files);
	intern_free(&s.stable_names);
	free(s.scratch.at);
	for (size_t side = 0; side < COLUMNS; side++) {
		for (size_t frame = 0; frame < frames; frame++)
			if (of_frame[side][frame] != NONE)
				of_frame[side][frame] = of_function[side][of_frame[side][frame]];
		free(of_function[side]);
		intern_free(&s.keys[side]);
	}
	relabel(p, of_frame, frames);
	free(of_frame[BEFORE]);
	free(of_frame[AFTER]);
	return minified;
}
