/*
 * A compiled regular expression, and the search that runs it. The C library's has no bound on its
 * time, and knows characters only through the locale.
 */
#ifndef COMMON_BASE_AUTOMATON_H
#define COMMON_BASE_AUTOMATON_H

#include "common/base/utf8.h"

/* The match itself, and the groups that have a one-digit number. */
#define AUTOMATON_GROUPS 10
/* A byte that is not part of valid UTF-8 is a character of its own: this plus the byte. */
#define STRAY_BYTE 0x110000U

enum operation {
	OP_CHARACTER, /* Takes the character x or y. */
	OP_IN,        /* Takes a character in the y ranges from x on. */
	OP_NOT_IN,
	OP_ASSERT, /* Tests the position. x is ^ or $, or what follows the backslash. */
	OP_SAVE,   /* Notes the position as the start (even x) or the end of group x / 2. */
	OP_AGAIN,  /* Takes what group x took. */
	OP_JUMP,   /* Moves on by x instructions. */
	OP_MAYBE,  /* Goes on; failing that, jumps. y numbers the forks. */
	OP_RATHER, /* Jumps; failing that, goes on. y likewise. */
	OP_SUCCEED
};

struct instruction {
	enum operation op;
	int32_t x, y;
};

struct range {
	uint32_t low, high;
};

/* Something to try, or to undo, when a path fails. */
struct retreat {
	uint32_t instruction, position;
};

/* Empty when zeroed. */
struct automaton {
	VEC(struct instruction) code;
	VEC(struct range) ranges;
	size_t groups;
	bool ignore_case;
	bool lazy; /* The first match that is found counts, and not the longest. */

	/* The rest belongs to the search. */
	bool refers_back;
	size_t forks;
	bool starts[256]; /* The bytes that a match can start with, inside a text. */
	int64_t credit, credit_per_byte;
	VEC(struct retreat) retreats;
	VEC(uint8_t) visited; /* A bit for each fork at each position. */
};

enum outcome { OUTCOME_NO_MATCH, OUTCOME_MATCH, OUTCOME_TOO_COSTLY };

static inline uint32_t
automaton_take_character(struct text *t)
{
	const struct text all = *t;
	const uint32_t lead = (unsigned char)all.ptr[0], c = lead < 0x80 ? lead : utf8_take(t);

	if (lead >= 0x80 && (c != UTF8_REPLACEMENT || text_starts(all, TEXT("\xef\xbf\xbd"))))
		return c;
	*t = text_from(all, 1);
	return lead < 0x80 ? lead : STRAY_BYTE + lead;
}

static inline uint32_t
automaton_other_case(const struct automaton *a, uint32_t c)
{
	return a->ignore_case && (c | 0x20) >= 'a' && (c | 0x20) <= 'z' ? c ^ 0x20 : c;
}

/* Readies the code, which was compiled from a source of so many bytes. */
void automaton_prepare(struct automaton *a, size_t source_len);
/*
 * Finds the leftmost match from an offset on. Searches of one subject share an allowance of work,
 * which starts with the one from 0. If groups is not NULL, it gets AUTOMATON_GROUPS slices of the
 * subject; a group that took no part is empty.
 */
enum outcome automaton_search(
    struct automaton *a, struct text subject, size_t from, struct text *groups);
void automaton_free(struct automaton *a);

#endif
