/* A record's call chain: lines of ADDRESS SYMBOL+0xOFFSET (MODULE), the leaf first. */
#ifndef PERF2FOLDED_CHAIN_H
#define PERF2FOLDED_CHAIN_H

#include "common/convert/stacks.h"

/* What a distinct line says. */
struct known_line {
	uint64_t address;
	uint32_t label; /* If it is not inlined, and has no source line; or NONE until then. */
	uint32_t next;  /* The frame that last came after it, or NONE. */
	bool inlined;
	bool searched, is_interrupt; /* The first says whether the second is known. */
};

struct link {
	uint32_t line, source; /* Among the texts. The second may be NONE. */
};

/* A frame of the last stack. */
struct step {
	uint32_t label, node;
};

/* Set the first member, and zero the rest. */
struct chain {
	struct stacks *stacks;

	uint64_t truncated; /* Chains that have lost their outermost frames. */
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
/*
 * Adds the frames that a text starts with, as long as each is the one that followed the frame
 * before it last time. Returns the length of their lines, which then need neither splitting nor
 * hashing.
 */
size_t chain_add_expected(struct chain *c, struct text lines);
/* Gives the last frame the line that follows it under -F +srcline. */
void chain_add_source(struct chain *c, struct text line);
/* Whether the kernel was handling an interrupt. */
bool chain_in_interrupt(struct chain *c);
/* Returns the chain's node in the stacks, or NONE if it is empty. */
uint32_t chain_node(struct chain *c);
void chain_free(struct chain *c);

#endif
