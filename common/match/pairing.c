#include "common/match/pairing.h"

#include "common/base/array.h"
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

/* Leaves the number of each frame's function in spelling_of. */
static void
list_functions(struct solution *s, struct pairing *p, uint32_t which)
{
	for (uint32_t i = 0; i < intern_count(p->frames[which]); i++) {
		s->scratch.len = 0;
		frame_key(&s->scratch, intern_text(p->frames[which], i), LEVEL_FUNCTION);
		(void)id_map_set(&p->spelling_of, (size_t)i * COLUMNS + which,
		    intern_add(&s->keys[which], buf_text(&s->scratch)));
	}
	for (uint32_t i = 0; i < intern_count(&s->keys[which]); i++) {
		struct function f = { .frame = frame_parse(intern_text(&s->keys[which], i)),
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
		    intern_text(&s->files.spellings, s->files.fates[BEFORE][f->file].spelling);
	s->scratch.len = 0;
	frame_format(&s->scratch, &frame);
	/* A namesake may have moved into the place of one that is gone. */
	if (vanished && intern_find(&s->keys[AFTER], buf_text(&s->scratch)) != NONE) {
		frame.line = NO_POSITION;
		s->scratch.len = 0;
		frame_format(&s->scratch, &frame);
	}
	return buf_text(&s->scratch);
}

void
pairing_solve(struct pairing *p, struct intern *spellings)
{
	struct solution s = { 0 };
	uint32_t *spelling_of[COLUMNS];

	for (uint32_t side = 0; side < COLUMNS; side++) {
		list_functions(&s, p, side);
		spelling_of[side] = array_ids(intern_count(&s.keys[side]));
	}
	uint32_t *like =
	    file_contents_match(s.functions.at, s.functions.len, intern_count(&s.stable_names),
		(const size_t[]){
		    intern_count(&s.files.paths[BEFORE]), intern_count(&s.files.paths[AFTER]) });

	files_solve(&s.files, like);
	free(like);
	for (size_t i = 0; i < s.functions.len; i++) {
		struct function *f = &s.functions.at[i];

		if (f->file != NONE)
			f->group = s.files.fates[f->side][f->file].group;
	}
	namesakes_solve(s.functions.at, s.functions.len);
	for (size_t i = 0; i < s.functions.len; i++) {
		const struct function *f = &s.functions.at[i];
		const uint32_t spelling = spelling_of[f->side][f->id] =
		    intern_add(spellings, spell(&s, f));

		VEC_EXTEND(p->minified, (size_t)spelling + 1);
		p->minified.at[spelling] |= f->minified;
	}
	for (size_t i = 0; i < p->spelling_of.len; i++)
		if (p->spelling_of.at[i] != NONE)
			p->spelling_of.at[i] = spelling_of[i % COLUMNS][p->spelling_of.at[i]];
	for (size_t side = 0; side < COLUMNS; side++) {
		free(spelling_of[side]);
		intern_free(&s.keys[side]);
	}
	free(s.functions.at);
	files_free(&s.files);
	intern_free(&s.stable_names);
	free(s.scratch.at);
}

void
pairing_free(struct pairing *p)
{
	free(p->spelling_of.at);
	free(p->minified.at);
}
