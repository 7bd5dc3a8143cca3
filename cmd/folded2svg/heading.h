/* What stands above the graph: its title, facts, verdict, changes and legend. */
#ifndef CMD_FOLDED2SVG_HEADING_H
#define CMD_FOLDED2SVG_HEADING_H

#include "cmd/folded2svg/flame.h"

/* The target of an item that reveals the extra ones. */
#define HEADING_MORE "+"

/* The texts are fit to be shown. */
struct heading_item {
	const char *colour; /* Empty for plain text. */
	struct buf text;
	/* What a click leads to, if anything: a search, an address, or HEADING_MORE. */
	struct buf target;
	bool is_extra; /* The picture leaves it out. */
};

struct heading_items {
	struct heading_item *at;
	size_t len, cap;
};

/* Empty when zeroed. */
struct heading {
	struct buf title;
	struct heading_items facts, verdict, changes, legend;
};

/* Makes the title, which may be NULL, the facts and the verdict. */
void heading_make(struct heading *h, const struct flame *f, const char *title);
void heading_free(struct heading *h);

/* What these return is valid until the next item is added. */
struct heading_item *heading_add(struct heading_items *items, const char *colour);
struct buf *heading_add_plain(struct heading_items *items);
void heading_free_items(struct heading_items *items);

#endif
