#include "cmd/foldmd/lines.h"

#include "cmd/foldmd/cells.h"
#include "common/cli/converter_option.h"
#include "common/cli/shell_word.h"
#include "common/frame/frame.h"
#include "common/frame/short_name.h"
#include "common/input/detect.h"
#include "common/io/input.h"
#include "common/report/escape.h"

/* The frame has an executed line. */
static void
add_line(struct report *r, struct text frame, struct count weight)
{
	const uint32_t id = intern_add(&r->lines, frame);

	VEC_EXTEND(r->line_weights, (size_t)id + 1);
	/* A sum past the limit can only come from comments that the stacks do not bear out. */
	(void)count_add(&r->line_weights.at[id], weight);
}

static struct text
take_field(struct text *t)
{
	const struct text field = text_before(*t, TEXT(" "));

	*t = text_trim(text_from(*t, field.len));
	return field;
}

void
lines_add_comment(void *report, struct text comment)
{
	struct buf frame = { 0 };
	uint64_t line = 0;
	struct count weight;

	if (!text_to_unsigned(take_field(&comment), 10, &line) || line > UINT32_MAX ||
	    count_parse(take_field(&comment), 0, &weight) != COUNT_OK || count_is_zero(weight))
		return;
	struct frame f = frame_parse(comment);

	f.line = (int64_t)line;
	f.column = NO_POSITION;
	frame_format(&frame, &f);
	if (frame_has_location(&f))
		add_line(report, buf_text(&frame), weight);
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
		buf_add_string(out, " |");
		cells_end_row(out, r, s->rows.at[i].key, true);
	}
}

void
lines_plan(struct report *r, struct section s)
{
	const struct sums *p = r->sums;

	/* At -g frame the table by self has the lines of the stacks. */
	for (uint32_t i = 0;
	     i < intern_count(&p->profile->frames) && p->grouping.level != LEVEL_FRAME; i++) {
		const struct text frame = intern_text(&p->profile->frames, i);
		const struct frame f = frame_parse(frame);

		if (f.line != NO_POSITION && f.column == NO_POSITION &&
		    !count_is_zero(p->self_of_frame[i]))
			add_line(r, frame, p->self_of_frame[i]);
	}
	for (uint32_t i = 0; i < r->line_weights.len; i++)
		VEC_PUSH(s.rows,
		    (struct row){ intern_text(&r->lines, i), NULL, r->line_weights.at[i], i });
	rows_rank(&s.rows);
	s.render = render;
	report_add(r, s, report_minor_rows(r));
}

/* Java's and perf's recordings give their lines only when asked, and perf's text cannot. */
static bool
has_lines_on_demand(const char *path)
{
	if (strcmp(path, "-") == 0 || !paths_is_regular(path))
		return false;
	struct byte_stream *input = input_open(path);
	const bool has = bytes_starts(input, TEXT(DETECT_JFR_MAGIC)) ||
	    bytes_starts(input, TEXT(DETECT_PERF_DATA_MAGIC));

	bytes_close(input);
	return has;
}

static bool
has_lines(const struct report *r, struct text key)
{
	const struct frame function = frame_parse(key);

	for (uint32_t i = 0; i < intern_count(&r->lines); i++)
		if (text_equal(frame_parse(intern_text(&r->lines, i)).name, function.name))
			return true;
	return false;
}

void
lines_suggest(struct report *r, const struct options *o)
{
	if (r->diff || o->level > LEVEL_NAME)
		return;
	const bool on_demand = has_lines_on_demand(o->files[0]);
	const size_t listed = MIN(r->hottest.len, r->rows);
	size_t i = 0;
	struct buf name = { 0 }, command = { 0 };

	while (i < listed &&
	    (report_is_marker(r->hottest.at[i].key) ||
		!(on_demand || has_lines(r, r->hottest.at[i].key))))
		i++;
	if (i == listed)
		return;
	const struct frame f = frame_parse(r->hottest.at[i].key);

	short_name(&name, &f);
	buf_add_string(&command, "foldlist -f");
	shell_word_add(&command, buf_string(&name));
	converter_option_add_words(&command);
	/* The operands as they were given, with any "--" before them. */
	for (int word = optind - (strcmp(o->argv[optind - 1], "--") == 0); word < o->argc; word++)
		shell_word_add(&command, o->argv[word]);
	if (escape_is_needless(buf_text(&command))) {
		buf_add_string(&r->next, "\nFor the lines of the hottest function: ");
		escape_code(&r->next, buf_text(&command), SIZE_MAX, false);
		buf_add_byte(&r->next, '\n');
	}
	free(name.at);
	free(command.at);
}
