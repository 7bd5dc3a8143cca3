/* folded2svg: draws a flame graph. */
#include "cmd/folded2svg/owners.h"
#include "cmd/folded2svg/picture.h"
#include "cmd/folded2svg/verdicts.h"
#include "common/cli/base_option.h"
#include "common/cli/level_option.h"
#include "common/cli/read_options.h"
#include "common/cli/values.h"
#include "common/compare/each_stack.h"

enum { WIDTH_MIN = 100, WIDTH_DEFAULT = 1200, WIDTH_MAX = 30000 };
enum { KEY_TITLE = KEY_LONG, KEY_WIDTH, KEY_MIN_WIDTH, KEY_ORDER, KEY_INVERTED, KEY_NO_SCRIPT };

static const char *const order_names[] = { "name", "weight", NULL };

static const struct tool_option own_options[] = {
	{ KEY_TITLE, "title", "TEXT", "the graph's heading", NULL },
	{ KEY_ORDER, "order", "ORDER", "how siblings are sorted (default name)", order_names },
	{ KEY_INVERTED, "inverted", NULL, "put the roots at the top", NULL },
	{ KEY_WIDTH, "width", "PIXELS", "the picture's width (default 1200)", NULL },
	{ KEY_MIN_WIDTH, "min-width", "PIXELS", "its narrowest frame (default 1)", NULL },
	{ KEY_NO_SCRIPT, "no-script", NULL, "write the picture alone: no zoom or search", NULL },
	{ 0 },
};

static const struct tool tool = {
	.name = "folded2svg",
	.operands = "[FILE]...",
	.summary = "Draw a profile, or the change between two, as a flame graph in one SVG file.",
	.example = "folded2svg -o app.svg app.cpuprofile",
	.options = own_options,
	.groups = { &level_option, &unit_option, &base_option, &diff_options, &no_diff_option,
	    &strict_option },
};

struct request {
	const char *title;
	enum order order;
	struct picture_options picture;
};

static void
read_options(struct options *o, struct request *r)
{
	for (int key = options_next(o); key != 0; key = options_next(o)) {
		if (key == KEY_TITLE)
			r->title = o->value;
		else if (key == KEY_ORDER)
			r->order = (enum order)o->choice;
		else if (key == KEY_INVERTED)
			r->picture.inverted = true;
		else if (key == KEY_WIDTH)
			r->picture.width = (unsigned)options_number(o, WIDTH_MIN, WIDTH_MAX);
		else if (key == KEY_MIN_WIDTH)
			r->picture.min_width = options_decimal(o, WIDTH_MAX);
		else
			r->picture.script = false;
	}
}

static void
draw(struct model *m, struct comparison *c, const struct header *header, const struct request *r)
{
	struct flame f = { .model = m, .header = header, .diff = c->runs.len > 0 };
	struct heading h = { 0 };

	if (f.diff)
		comparison_each_stack(c, &m->splitter, model_add_stack, m);
	model_finish(m, f.diff ? COLUMNS : 1);
	flame_build(&f, r->order);
	heading_make(&h, &f, r->title, c->n);
	owners_find(&f);
	if (!f.diff) {
		owners_colour(&f, &h);
	} else if (f.nodes.len > 1) {
		struct changes changes = changes_find(c, &m->grouping, header, CRITERIA_DEFAULT);

		verdicts_colour(&f, &h, &changes);
		changes_free(&changes);
	}
	picture_write(&f, &h, &r->picture);
	heading_free(&h);
	flame_free(&f);
}

int
main(int argc, char **argv)
{
	struct options o;
	struct model m = { 0 };
	struct comparison c = { 0 };
	struct request r = {
		.picture = { .width = WIDTH_DEFAULT, .min_width = count_of(1), .script = true },
	};

	options_init(&o, &tool, argc, argv);
	o.level = LEVEL_FUNCTION;
	read_options(&o, &r);
	m.grouping.level = o.level;
	options_start(&o);
	(void)comparison_read_any(&c, &o, model_add, &m);
	draw(&m, &c, &o.read.header, &r);
	comparison_free(&c);
	model_free(&m);
	options_finish(&o);
	return STATUS_OK;
}
