#include "cmd/folded2svg/picture.h"

#include "cmd/folded2svg/assets.h"
#include "cmd/folded2svg/label.h"
#include "cmd/folded2svg/layout.h"
#include "cmd/folded2svg/payload.h"
#include "cmd/folded2svg/xml.h"
#include "common/io/output.h"
#include "common/report/numbers.h"

/* In pixels. The fonts of picture.css, and viewer/canvas.js, must agree with these. */
enum { MARGIN = 12, ROW = 18, BASELINE = 13, PADDING = 3, LINE = 20, TITLE_LINE = 26 };
enum { RUN = 6, THIN = 4 }; /* A strip's height, and the width that an outline would swamp. */
#define CELL 6.7
#define TITLE_CELL 9.7
#define DOT " \xc2\xb7 "

struct painter {
	const struct flame *flame;
	const struct heading *heading;
	const struct picture_options *options;
	struct layout layout;
	struct heading_items notes;
	struct label label;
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
paint_item(struct painter *p, const struct heading_item *item, bool dotted)
{
	const bool chip = item->colour.name[0] != '\0';
	const double padding = chip ? CELL : 0, gap = dotted ? 3 * CELL : CELL;

	p->text.len = 0;
	label_fit(&p->text, buf_text(&item->text), 0, cells_in(p->width - 2 * padding, CELL));
	const double width = (double)label_cells(buf_text(&p->text)) * CELL + 2 * padding;

	if (p->x > 0 && p->x + gap + width > p->width) {
		p->x = 0;
		p->y += LINE;
	}
	const double x = MARGIN + p->x + (p->x > 0 ? gap : 0);

	if (!p->measuring && dotted && p->x > 0)
		xml_markup(
		    "<text x=\"%.1f\" y=\"%zu\">\xc2\xb7</text>", x - 2 * CELL, p->y + BASELINE);
	p->x = x + width - MARGIN;
	if (p->measuring)
		return;
	if (chip)
		xml_markup(
		    "<g class=\"%s\"><rect x=\"%.1f\" y=\"%zu\" width=\"%.1f\" height=\"%d\" "
		    "rx=\"3\"/>",
		    item->colour.name, x, p->y, width, ROW - 1);
	xml_markup("<text x=\"%.1f\" y=\"%zu\">", x + padding, p->y + BASELINE);
	end_text(p, chip ? "</text></g>\n" : "</text>\n");
}

static void
paint_items(struct painter *p, const struct heading_items *items, bool dotted)
{
	p->x = 0;
	for (size_t i = 0; i < items->len; i++)
		paint_item(p, &items->at[i], dotted);
	p->y += items->len > 0 ? LINE : 0;
}

static void
paint_title(struct painter *p)
{
	p->text.len = 0;
	label_fit(&p->text, buf_text(&p->heading->title), 0, cells_in(p->width, TITLE_CELL));
	if (!p->measuring) {
		xml_markup("<text class=\"title\" x=\"%d\" y=\"%zu\">", MARGIN, p->y + ROW);
		end_text(p, "</text>\n");
	}
	p->y += TITLE_LINE;
}

static void
add_figures(struct buf *out, const struct flame *f, size_t node)
{
	struct count total[COLUMNS], self[COLUMNS];

	flame_total(f, node, total);
	if (f->diff) {
		flame_add_change(out, f, total);
		return;
	}
	flame_add_weight(out, f, total[BEFORE]);
	buf_add_string(out, " (");
	number_share(out, total[BEFORE], f->model->total[BEFORE]);
	buf_add_byte(out, ')');
	flame_self(f, node, self);
	if (has_weight(self)) {
		buf_add_string(out, ", self ");
		flame_add_weight(out, f, self[BEFORE]);
	}
}

static void
paint_frame(struct painter *p, enum graph graph, const struct box *b, size_t y)
{
	const struct flame *f = p->flame;
	const double percent = 100 / p->layout.panels[graph].width;
	struct count total[COLUMNS];

	flame_total(f, b->node, total);
	/* Among what vanished, a frame that is still there only says where. */
	const bool context =
	    graph == GRAPH_VANISHED && (b->node == 0 || !count_is_zero(total[AFTER]));
	const struct colour colour = context ? (struct colour){ "context" }
	    : f->diff                        ? flame_change_colour(flame_change_step(f, total))
		      : owners_colour(&f->owners, f->nodes.at[b->node].owner);

	label_set(&p->label,
	    b->node > 0 ? model_key(f->model, flame_key(f, b->node))
			: text_of(context ? "vanished" : "all"),
	    f->model->grouping.level);
	p->text.len = 0;
	label_add_frame(&p->text, &p->label);
	buf_add_string(&p->text, DOT);
	if (context) {
		flame_add_weight(&p->text, f, flame_weight(f, b->node, graph));
		buf_add_string(&p->text, " in calls that only before has");
	} else {
		add_figures(&p->text, f, b->node);
	}
	xml_markup("<g class=\"%s%s\"><title>", colour.name, b->width < THIN ? " thin" : "");
	end_text(p, "</title>");
	xml_markup("<rect x=\"%.5g%%\" y=\"%zu\" width=\"%.5g%%\" height=\"%d\"/>", b->x * percent,
	    y, b->width * percent, ROW - 1);
	p->text.len = 0;
	label_fit(&p->text, buf_text(&p->label.text), p->label.stem,
	    cells_in(b->width - 2 * PADDING, CELL));
	if (p->text.len > 0) {
		xml_markup("<text x=\"%.1f\" y=\"%zu\">", b->x + PADDING, y + BASELINE);
		end_text(p, "</text>");
	}
	output_string("</g>\n");
}

static void
paint_graph(struct painter *p, enum graph graph)
{
	const struct panel *panel = &p->layout.panels[graph];
	const bool inverted = p->options->inverted;

	xml_markup("<svg class=\"graph\" x=\"%.6g\" y=\"%zu\" width=\"%.6g\" height=\"%zu\">\n",
	    MARGIN + panel->x, p->y, panel->width, p->layout.rows * ROW);
	for (const struct box *b = panel->boxes.at; b < panel->boxes.at + panel->boxes.len; b++) {
		const size_t y = ROW * (inverted ? b->depth : p->layout.rows - 1 - b->depth);

		/* A strip keeps what is left out from passing for its caller's self weight. */
		if (b->node == NONE)
			xml_markup("<path class=\"run\" d=\"M%.1f %zuh%.1fv%dh-%.1fz\"/>\n", b->x,
			    inverted ? y : y + ROW - 1 - RUN, b->width, RUN, b->width);
		else
			paint_frame(p, graph, b, y);
	}
	output_string("</svg>\n");
}

/* Leaves y at the picture's height. */
static void
paint(struct painter *p)
{
	p->y = MARGIN / 2;
	paint_title(p);
	paint_items(p, &p->heading->facts, true);
	p->y += MARGIN / 3;
	paint_items(p, &p->heading->legend, false);
	p->y += MARGIN / 2;
	for (enum graph graph = GRAPH_MAIN; graph < GRAPHS && !p->measuring; graph++)
		if (p->layout.panels[graph].boxes.len > 0)
			paint_graph(p, graph);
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
		    "Not drawn: %zu of %zu frames, past row %zu", l->deep, l->frames, l->rows);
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

	layout_make(&p.layout, f, p.width, (double)count_real(o->min_width));
	note_omissions(&p);
	paint(&p);
	xml_markup("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
		   "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%zu\" "
		   "viewBox=\"0 0 %u %zu\">\n<title>",
	    o->width, p.y, o->width, p.y);
	xml_text(buf_text(&h->title));
	output_string("</title>\n");
	write_asset("<style><![CDATA[\n", assets_picture_style, "]]></style>\n");
	output_string(
	    "<g id=\"picture\">\n<rect class=\"paper\" width=\"100%\" height=\"100%\"/>\n");
	p.measuring = false;
	paint(&p);
	output_string("</g>\n");
	if (o->script && f->nodes.len > 1) {
		payload_write(f, h, o->inverted);
		/* The script applies these styles, which would harm a page that holds the SVG. */
		write_asset(
		    "<metadata id=\"styles\"><![CDATA[\n", assets_viewer_style, "]]></metadata>\n");
		write_asset("<script><![CDATA[\n(() => {\n'use strict';\n", assets_viewer_script,
		    "})();\n]]></script>\n");
	}
	output_string("</svg>\n");
	layout_free(&p.layout);
	heading_free_items(&p.notes);
	label_free(&p.label);
	free(p.text.at);
}
