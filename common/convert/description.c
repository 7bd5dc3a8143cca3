#include "common/convert/description.h"

#include <inttypes.h>

#include "common/folded/writer.h"
#include "common/io/output.h"

static void
add_cell(struct buf *row, struct count c, bool known)
{
	if (known)
		count_append(row, c);
	buf_add_string(row, known ? "\t" : "-\t");
}

static void
add_row(struct buf *row, const struct timeline *t)
{
	for (struct text file = text_of(t->result->file); file.len > 0;) {
		const uint32_t c = utf8_take(&file);

		utf8_add(row, utf8_is_control(c) ? ' ' : c);
	}
	buf_add_byte(row, '\t');
	buf_add(row, buf_text(&t->name));
	buf_printf(row, "\t%" PRIu64 "\t", t->summary.samples);
	add_cell(row, microseconds(t->summary.duration), t->summary.timed);
	add_cell(row, microseconds(t->info.interval > 0 ? t->info.interval : t->summary.interval),
	    t->info.interval > 0 || t->summary.timed);
	add_cell(row, t->total, true);
	add_cell(row, t->idle, true);
	buf_printf(row, "%s\n", t->info.unit[0] != '\0' ? t->info.unit : "-");
}

void
description_add(struct description *d, const struct timeline *t)
{
	if (t->result->describe_only)
		add_row(&d->rows, t);
	d->samples += t->summary.samples;
	d->threads += t->weighed && !t->info.anonymous;
	if (!t->result->keep_idle && !count_add(&d->idle, t->idle) && !t->result->describe_only)
		die("%s: " LINE_SUM_TOO_LARGE, t->result->file);
	if (t->weighed)
		d->stated_interval = MAX(d->stated_interval, t->info.interval);
	if (!t->summary.timed)
		return;
	d->duration = MAX(d->duration, t->summary.duration);
	if (t->info.irregular)
		return;
	d->interval = MAX(d->interval, t->summary.interval);
	gaps_add_all(&d->gaps, &t->gaps);
}

void
description_write_list(const struct description *d)
{
	output_string("file\tthread\tsamples\tduration_us\tinterval_us\ttotal\tidle\tunit\n");
	output_write(buf_text(&d->rows));
}

void
description_write_header(
    const struct description *d, const char *unit, struct text kind, bool self_lines)
{
	struct header h = { .unit = unit != NULL && unit[0] != '\0'
		    ? MIN(unit_parse(text_of(unit)), UNIT_COUNT)
		    : UNIT_NONE };
	struct header_side *side = &h.sides[0];

	header_set_kind(side, kind);
	side->figure[FIGURE_SAMPLES] = count_of(d->samples);
	side->figure[FIGURE_DURATION_US] = microseconds(d->duration);
	side->figure[FIGURE_INTERVAL_US] = microseconds(
	    d->stated_interval > 0 ? d->stated_interval : gaps_median(&d->gaps, d->interval));
	side->figure[FIGURE_IDLE] = d->idle;
	side->figure[FIGURE_THREADS] = count_of(d->threads);
	side->figure[FIGURE_SELF_LINES] = count_of(self_lines);
	for (size_t i = 0; i < FIGURES_KNOWN; i++)
		side->has[i] = !count_is_zero(side->figure[i]);
	side->has[FIGURE_IDLE] = h.unit != UNIT_BYTES;
	header_write(&h, 1);
}

void
description_free(struct description *d)
{
	free(d->rows.at);
	gaps_free(&d->gaps);
}
