#include "cmd/folded2svg/picture.h"

#include "cmd/folded2svg/label.h"
#include "cmd/folded2svg/layout.h"
#include "cmd/folded2svg/payload.h"
#include "cmd/folded2svg/xml.h"
#include "common/io/output.h"
#include "common/report/numbers.h"

/* In pixels. The fonts of picture.css, and viewer/canvas.js, must agree with these. */
enum { MARGIN = 12, ROW = 18, BASELINE = 13, PADDING = 3, LINE = 20, TITLE_LINE = 26 };
enum { RUN = 6, THIN = 4 }; /* A strip's height, and the width that an outline would swamp. */
enum { READABLE_CELLS = 6 };
#define CELL 6.7
#define TITLE_CELL 9.7
#define DOT " \xc2\xb7 "

/* The build embeds these. Each is fit for a CDATA section. */
static const unsigned char picture_style[] = {
#include "cmd/folded2svg/picture.css.inc"
};
static const unsigned char viewer_style[] = {
#include "cmd/folded2svg/viewer.css.inc"
};
static const unsigned char viewer_script[] = {
#include "cmd/folded2svg/viewer.js.inc"
};
#define ASSET(bytes) ((struct text){ (const char *)(bytes), sizeof(bytes) })

struct painter {
	const struct flame *flame;
	const struct heading *heading;
	const struct picture_options *options;
	struct layout layout;
	struct heading_items notes;
	struct label *labels; /* Of the root, and then by key. Each is set when first drawn. */
	struct buf text;
	double width; /* Between the margins. */
	double x;     /* Where the next item of a line goes. */
	size_t y;
	bool measuring; /* Move on, but write nothing. */
};

static size_t
cells_in(double width, double cell)
{
	return width > 0 ? (size_t)(width / cell) : 0;
}

static void
end_text(const struct painter *p, const char *tag)
{
	xml_text(buf_text(&p->text));
	output_string(tag);
}

/* An item with a colour looks like a frame. One that a line has no room for starts the next. */
static void
paint_item(struct painter *p, const char *colour, struct text text, bool dotted)
{
	const bool chip = colour[0] != '\0';
	const double padding = chip ? CELL : 0, gap = dotted ? 3 * CELL : CELL;

	p->text.len = 0;
	label_fit(&p->text, text, 0, cells_in(p->width - 2 * padding, CELL));
	const double width = (double)label_cells(buf_text(&p->text)) * CELL + 2 * padding;

	if (p->x > 0 && p->x + gap + width > p->width) {
		p->x = 0;
		p->y += LINE;
	}
	const double x = p->x + (p->x > 0 ? gap : 0);

	if (!p->measuring && dotted && p->x > 0)
		xml_markup(
		    "<text x=\"%.1f\" y=\"%zu\">\xc2\xb7</text>", x - 2 * CELL, p->y + BASELINE);
	p->x = x + width;
	if (p->measuring)
		return;
	if (chip)
		xml_markup(
		    "<g class=\"%s\"><rect x=\"%.1f\" y=\"%zu\" width=\"%.1f\" height=\"%d\" "
		    "rx=\"3\"/>",
		    colour, x, p->y, width, ROW - 1);
	xml_markup("<text x=\"%.1f\" y=\"%zu\">", x + padding, p->y + BASELINE);
	end_text(p, chip ? "</text></g>\n" : "</text>\n");
}

/* Returns the words that fit a line, or all the text if its first word does not. */
static struct text
first_line(const struct painter *p, struct text t)
{
	const size_t cells = cells_in(p->width, CELL);
	const size_t space = label_cells(t) > cells
	    ? text_find_last(text_slice(t, 0, MIN(cells, t.len)), TEXT(" "))
	    : NOT_FOUND;

	return space == NOT_FOUND ? t : text_slice(t, 0, space);
}

static void
paint_items(struct painter *p, const struct heading_items *items, bool dotted)
{
	p->x = 0;
	for (size_t i = 0; i < items->len; i++) {
		const struct heading_item *item = &items->at[i];

		for (struct text rest = buf_text(&item->text); rest.len > 0 && !item->is_extra;) {
			const struct text line =
			    item->colour[0] == '\0' ? first_line(p, rest) : rest;

			paint_item(p, item->colour, line, dotted);
			rest = text_from(rest, MIN(line.len + 1, rest.len));
		}
	}
	p->y += items->len > 0 ? LINE : 0;
}

static void
paint_title(struct painter *p)
{
	p->text.len = 0;
	label_fit(&p->text, buf_text(&p->heading->title), 0, cells_in(p->width, TITLE_CELL));
	if (!p->measuring) {
		xml_markup("<text class=\"title\" y=\"%zu\">", p->y + ROW);
		end_text(p, "</text>\n");
	}
	p->y += TITLE_LINE;
}

static void
add_figures(struct buf *out, const struct flame *f, size_t node)
{
	struct count total[COLUMNS], self[COLUMNS];

	flame_total(f, node, total);
	if (f->changes != NULL) {
		flame_add_sides(out, f, total);
		buf_add_string(out, ", ");
		flame_add_change(out, f, total);
		return;
	}
	flame_add_weight(out, f, total[BEFORE]);
	buf_add_string(out, " (");
	number_share(out, total[BEFORE], f->total[BEFORE]);
	buf_add_byte(out, ')');
	flame_self(f, node, self);
	if (has_weight(self)) {
		buf_add_string(out, ", self ");
		flame_add_weight(out, f, self[BEFORE]);
	}
}

/* Where a change enters, the label says how large it is, and what was lost is hatched. */
static void
paint_change(struct painter *p, const struct box *b, size_t y, size_t spare_cells)
{
	const struct flame_node *n = &p->flame->nodes.at[b->node];
	const bool shrank = strcmp(n->colour, "shrank") == 0;
	const size_t plain = p->text.len;
	struct count total[COLUMNS];

	flame_total(p->flame, b->node, total);
	const double kept = b->width * count_real(total[AFTER]) / n->width;

	if (shrank || count_is_zero(total[AFTER]))
		xml_markup("<path class=\"lost\" d=\"M%.1f %zuH%.1fv%dH%.1fz\"/>", b->x + kept, y,
		    b->x + b->width, ROW - 1, b->x + kept);
	if (!text_listed("grew|suspect|shrank", text_of(n->colour), text_equal) ||
	    count_is_zero(total[BEFORE]) || count_is_zero(total[AFTER]) ||
	    shrank == (count_compare(total[AFTER], total[BEFORE]) > 0))
		return;
	buf_add_byte(&p->text, ' ');
	number_relative_change(&p->text, total);
	if (p->text.len - plain > spare_cells)
		p->text.len = plain;
}

static void
paint_frame(struct painter *p, const struct box *b, size_t y)
{
	const struct flame *f = p->flame;
	const char *colour = f->nodes.at[b->node].colour;
	const double percent = 100 / p->width;
	const size_t cells = cells_in(b->width - 2 * PADDING, CELL);
	struct label *label = &p->labels[b->node > 0 ? flame_key(f, b->node) + 1 : 0];

	if (label->text.len == 0)
		label_set(label, f, b->node > 0 ? flame_key(f, b->node) : NONE);
	p->text.len = 0;
	label_add_frame(&p->text, label);
	if (label->former.len > 0) {
		buf_add_string(&p->text, DOT "was ");
		buf_add(&p->text, buf_text(&label->former));
	}
	buf_add_string(&p->text, DOT);
	add_figures(&p->text, f, b->node);
	xml_markup("<g class=\"%s%s\"><title>", colour, b->width < THIN ? " thin" : "");
	end_text(p, "</title>");
	xml_markup("<rect x=\"%.5g%%\" y=\"%zu\" width=\"%.5g%%\" height=\"%d\"/>", b->x * percent,
	    y, b->width * percent, ROW - 1);
	p->text.len = 0;
	label_fit(&p->text, buf_text(&label->text), label->stem, cells);
	if (f->changes != NULL)
		paint_change(p, b, y, cells - MIN(cells, label_cells(buf_text(&label->text))));
	if (p->text.len > 0) {
		xml_markup("<text x=\"%.1f\" y=\"%zu\">", b->x + PADDING, y + BASELINE);
		end_text(p, "</text>");
	}
	output_string("</g>\n");
}

static void
paint_graph(struct painter *p)
{
	const struct layout *l = &p->layout;
	const bool inverted = p->options->inverted;

	xml_markup("<g class=\"graph\" transform=\"translate(0 %zu)\">\n", p->y);
	for (const struct box *b = l->boxes.at; b < l->boxes.at + l->boxes.len; b++) {
		const size_t y = ROW * (inverted ? b->depth : l->rows - 1 - b->depth);

		/* A strip keeps what is left out from passing for its caller's self weight. */
		if (b->node == NONE)
			xml_markup("<path class=\"run\" d=\"M%.1f %zuh%.1fv%dh-%.1fz\"/>\n", b->x,
			    inverted ? y : y + ROW - 1 - RUN, b->width, RUN, b->width);
		else
			paint_frame(p, b, y);
	}
	output_string("</g>\n");
}

/* Leaves y at the picture's height. */
static void
paint(struct painter *p)
{
	p->y = MARGIN / 2;
	paint_title(p);
	paint_items(p, &p->heading->facts, true);
	p->y += MARGIN / 3;
	paint_items(p, &p->heading->verdict, false);
	paint_items(p, &p->heading->changes, false);
	paint_items(p, &p->heading->legend, false);
	p->y += MARGIN / 2;
	if (!p->measuring && p->layout.rows > 0)
		paint_graph(p);
	p->y += p->layout.rows * ROW + MARGIN / 2;
	paint_items(p, &p->notes, true);
	p->y += MARGIN / 2;
}

static void
note_omissions(struct painter *p)
{
	const struct layout *l = &p->layout;

	if (l->narrow > 0) {
		struct buf *out = heading_add_plain(&p->notes);

		buf_printf(out, "Not drawn: %zu of %zu frames, under ", l->narrow, l->frames);
		count_append(out, p->options->min_width);
		buf_add_string(out, " px wide");
	}
	if (l->deep > 0)
		buf_printf(heading_add_plain(&p->notes),
		    "Not drawn: %zu of %zu frames, past row %zu", l->deep, l->frames, l->rows - 1);
	if (p->notes.len > 0 && p->options->script)
		buf_add_string(
		    heading_add_plain(&p->notes), "Open this file in a browser to see all");
}

static void
write_asset(const char *start, struct text asset, const char *end)
{
	output_string(start);
	output_write(asset);
	output_string(end);
}

void
picture_write(const struct flame *f, const struct heading *h, const struct picture_options *o)
{
	struct painter p = { f, h, o, .width = o->width - 2 * MARGIN, .measuring = true };
	const size_t labels = (size_t)intern_count(&f->grouping->keys) + 1;

	p.labels = mem_zeroed(labels, sizeof(*p.labels));
	/* Whoever asks for frames under a pixel wide wants all the rows too. */
	layout_make(&p.layout, f, p.width, count_real(o->min_width),
	    o->min_width.whole > 0 ? READABLE_CELLS * CELL + 2 * PADDING : 0);
	note_omissions(&p);
	paint(&p);
	/* Percentages go by the view box, which is centred, and so leaves the margins. */
	xml_markup("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
		   "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%zu\" "
		   "viewBox=\"0 0 %u %zu\">\n<title>",
	    o->width, p.y, o->width - 2 * MARGIN, p.y);
	xml_text(buf_text(&h->title));
	output_string("</title>\n");
	write_asset("<style><![CDATA[\n", ASSET(picture_style), "]]></style>\n");
	if (f->changes != NULL)
		output_string("<pattern id=\"hatch\" width=\"6\" height=\"6\" "
			      "patternUnits=\"userSpaceOnUse\" patternTransform=\"rotate(45)\">"
			      "<path class=\"paper\" d=\"M0 0h3v6h-3z\"/></pattern>\n");
	xml_markup(
	    "<g id=\"picture\">\n<rect class=\"paper\" x=\"%d\" width=\"%u\" height=\"100%%\"/>\n",
	    -MARGIN, o->width);
	p.measuring = false;
	paint(&p);
	output_string("</g>\n");
	if (o->script && p.layout.rows > 0) {
		payload_write(f, h, o->inverted);
		/* The script applies these styles, which would harm a page that holds the SVG. */
		write_asset(
		    "<metadata id=\"styles\"><![CDATA[\n", ASSET(viewer_style), "]]></metadata>\n");
		write_asset("<script><![CDATA[\n(() => {\n'use strict';\n", ASSET(viewer_script),
		    "})();\n]]></script>\n");
	}
	output_string("</svg>\n");
	free(p.layout.boxes.at);
	heading_free_items(&p.notes);
	for (size_t i = 0; i < labels; i++)
		label_free(&p.labels[i]);
	free(p.labels);
	free(p.text.at);
}
