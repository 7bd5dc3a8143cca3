#include "cmd/foldmd/lines.h"

#include "cmd/foldmd/cells.h"
#include "common/folded/frame.h"

/* Each is spelled as a frame with an executed line. */
struct lines {
	struct intern frames;
	VEC(struct count) weights;
};

static void
add_line(struct lines *l, struct text frame, struct count weight)
{
	const uint32_t id = intern_add(&l->frames, frame);

	VEC_EXTEND(l->weights, (size_t)id + 1);
	/* A sum past the limit can only come from comments that the stacks do not bear out. */
	(void)count_add(&l->weights.at[id], weight);
}

static void
add_from_stacks(struct lines *l, const struct profile *p)
{
	for (uint32_t i = 0; i < intern_count(&p->splitter.frames); i++) {
		const struct text frame = intern_text(&p->splitter.frames, i);
		const struct frame f = frame_parse(frame);

		if (f.line != NO_POSITION && f.column == NO_POSITION &&
		    !count_is_zero(p->self_of_frame[i]))
			add_line(l, frame, p->self_of_frame[i]);
	}
}

static void
add_from_converter(struct lines *l, const struct hot_lines *told)
{
	struct buf frame = { 0 };

	for (size_t i = 0; i < told->len; i++) {
		struct frame f = frame_parse(intern_text(&told->frames, told->at[i].frame));

		if (!frame_has_location(&f) || count_is_zero(told->at[i].weight))
			continue;
		f.line = told->at[i].line;
		f.column = NO_POSITION;
		frame.len = 0;
		frame_format(&frame, &f);
		add_line(l, buf_text(&frame), told->at[i].weight);
	}
	free(frame.at);
}

static void
render(struct buf *out, const struct report *r, const struct section *s, size_t n)
{
	buf_add_string(out, "| Self | Self% | Function | Line |\n|--:|--:|---|---|\n");
	for (size_t i = 0; i < n; i++) {
		buf_add_string(out, "| ");
		cells_weight(out, r, s->rows.at[i].heaviness);
		buf_add_string(out, " | ");
		cells_share(out, r, s->rows.at[i].heaviness);
		cells_frame(out, r, s->rows.at[i].key);
		buf_add_string(out, " |\n");
	}
}

static void
free_lines(void *lines)
{
	struct lines *l = lines;

	intern_free(&l->frames);
	free(l->weights.at);
	free(l);
}

void
lines_plan(struct report *r, struct section s)
{
	struct lines *l = mem_zeroed(1, sizeof(*l));

	/* At this level the table by self has them. */
	if (r->profile->grouping.level != LEVEL_FRAME)
		add_from_stacks(l, r->profile);
	add_from_converter(l, &r->hot_lines);
	for (uint32_t i = 0; i < l->weights.len; i++)
		VEC_PUSH(
		    s.rows, (struct row){ intern_text(&l->frames, i), NULL, l->weights.at[i], i });
	rows_rank(&s.rows);
	s.render = render;
	s.data = l;
	s.free_data = free_lines;
	report_add(r, s, report_minor_rows(r));
}
