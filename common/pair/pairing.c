#include "common/pair/pairing.h"

#include "common/pair/file_groups.h"
#include "common/pair/namesakes.h"
#include "common/pair/strip_versions.h"

struct solution {
	struct intern keys[COLUMNS]; /* Frames at the level of functions. */
	VEC(struct function) functions;
	struct files files;
	struct intern stable_names;
	struct buf scratch;
};

void
pairing_add(void *side, const struct line *line)
{
	struct pairing_side *s = side;

	splitter_split(&s->splitter, line);
	packed_add(&s->lines, line);
	s->end = line->place;
}

/* Leaves the number of each frame's function in its spelling_of. */
static void
list_functions(struct solution *s, struct pairing_side *side, uint32_t which)
{
	const struct intern *frames = &side->splitter.frames;

	side->spelling_of = array_ids(intern_count(frames));
	for (uint32_t i = 0; i < intern_count(frames); i++) {
		s->scratch.len = 0;
		frame_key(&s->scratch, intern_text(frames, i), LEVEL_FUNCTION);
		side->spelling_of[i] = intern_add(&s->keys[which], buf_text(&s->scratch));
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
pairing_solve(struct pairing *p)
{
	struct solution s = { 0 };
	uint32_t *spelling_of[COLUMNS];

	for (uint32_t side = 0; side < COLUMNS; side++) {
		list_functions(&s, &p->sides[side], side);
		spelling_of[side] = array_ids(intern_count(&s.keys[side]));
	}
	files_solve(&s.files);
	for (size_t i = 0; i < s.functions.len; i++) {
		struct function *f = &s.functions.at[i];

		if (f->file != NONE)
			f->group = s.files.fates[f->side][f->file].group;
	}
	namesakes_solve(s.functions.at, s.functions.len);
	for (size_t i = 0; i < s.functions.len; i++) {
		const struct function *f = &s.functions.at[i];

		spelling_of[f->side][f->id] = intern_add(&p->spellings, spell(&s, f));
	}
	for (size_t side = 0; side < COLUMNS; side++) {
		uint32_t *of_frame = p->sides[side].spelling_of;

		for (uint32_t i = 0; i < intern_count(&p->sides[side].splitter.frames); i++)
			of_frame[i] = spelling_of[side][of_frame[i]];
		free(spelling_of[side]);
		intern_free(&s.keys[side]);
	}
	free(s.functions.at);
	files_free(&s.files);
	intern_free(&s.stable_names);
	free(s.scratch.at);
}

struct text
pairing_spelling(const struct pairing *p, size_t side, struct text frame)
{
	const struct pairing_side *s = &p->sides[side];

	return intern_text(&p->spellings, s->spelling_of[intern_find(&s->splitter.frames, frame)]);
}

struct stream *
pairing_replay(struct pairing *p, size_t side)
{
	return packed_open(&p->sides[side].lines, p->sides[side].end);
}

void
pairing_free(struct pairing *p)
{
	for (size_t side = 0; side < COLUMNS; side++) {
		splitter_free(&p->sides[side].splitter);
		packed_free(&p->sides[side].lines);
		free(p->sides[side].spelling_of);
	}
	intern_free(&p->spellings);
}
