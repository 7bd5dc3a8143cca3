/* What stands above the graph: its title, the facts of its subtitle, and its legend. */
#ifndef CMD_FOLDED2SVG_HEADING_H
#define CMD_FOLDED2SVG_HEADING_H

#include "cmd/folded2svg/flame.h"

struct heading_item {
	struct buf text;      /* Fit to be shown. */
	struct colour colour; /* Empty for plain text. */
};

struct heading_items {
	struct heading_item *at;
	size_t len, cap;
};

/* Empty when zeroed. */
struct heading {
	struct buf title;
	struct heading_items facts, legend;
};

/* The title may be NULL. The runs are each side's under --base, and else 0. */
void heading_make(struct heading *h, const struct flame *f, const char *title, const size_t *runs);
void heading_free(struct heading *h);

/* Adds an item with no colour. Returns its text, which is valid until the next is added. */
struct buf *heading_add_plain(struct heading_items *items);
void heading_free_items(struct heading_items *items);

#endif
