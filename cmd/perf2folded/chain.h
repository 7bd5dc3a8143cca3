/* A record's call chain: lines of ADDRESS SYMBOL+0xOFFSET (MODULE), the leaf first. */
#ifndef PERF2FOLDED_CHAIN_H
#define PERF2FOLDED_CHAIN_H

#include "common/convert/stacks.h"

/* What a distinct line says. */
struct known_line {
	uint32_t label; /* If it is not inlined, and has no source line; or NONE until then. */
	bool inlined;
};

struct link {
	uint32_t line, source; /* Among the texts. The second may be NONE. */
};

/* A frame of the last stack. */
struct step {
	uint32_t label, node;
};

/* Set the first two members, and zero the rest. */
struct chain {
	struct stacks *stacks;
	bool keep_addresses;

	VEC(struct link) links;
	/* Each distinct line is parsed once. A label that needs other lines goes by their ids. */
	struct intern texts;
	VEC(struct known_line) known;
	struct intern contexts;
	struct ids label_in_context;
	VEC(struct step) steps;
	struct buf scratch;
};

/* Starts the chain of another record. */
void chain_clear(struct chain *c);
/* Returns false, and adds nothing, for a line that starts with no address. */
bool chain_add(struct chain *c, struct text line);
/* Gives the last frame the line that follows it under -F +srcline. */
void chain_add_source(struct chain *c, struct text line);
/* Returns the chain's node in the stacks, or NONE if it is empty. */
uint32_t chain_node(struct chain *c);
void chain_free(struct chain *c);

#endif
