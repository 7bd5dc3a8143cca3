/* A report: a summary, then sections that can each be shown with any number of their rows. */
#ifndef FOLDMD_REPORT_H
#define FOLDMD_REPORT_H

#include "cmd/foldmd/branches.h"
#include "cmd/foldmd/names.h"

#define SECTIONS_MAX 12

struct report;
struct section;

/* What a section is, whatever the profile. */
struct section_kind {
	const char *title; /* Of its heading, or NULL for those that come before any. */
	const char *row_is,
	    *rows_are; /* For the note on what was left out, or NULL to say nothing. */
	/* The budget grows by steps: the first row comes after a delay, then tenths of a row. */
	unsigned delay, pace;
	enum view view;
	/* Completes a section of this kind, and passes it to report_add. */
	void (*plan)(struct report *r, struct section s);
};

struct section {
	const struct section_kind *kind;
	/* Appends the first rows, at least one. */
	void (*render)(struct buf *out, const struct report *r, const struct section *s, size_t n);
	/* A section owns these, and need use none of them. */
	struct rows rows;
	struct buf text;
	void *data;
	void (*free_data)(void *data); /* NULL for free. */

	size_t available, wanted;
	size_t fewest; /* With fewer rows it is not worth its heading. */
};

struct report {
	struct sums *sums;
	const struct comparison *comparison;
	const struct header *header;
	struct intern lines; /* Frames, each with a line that was running. */
	VEC(struct count) line_weights;
	const char *title, *link; /* Each may be NULL. */
	bool diff, has_base, swapped, full;
	bool all_rows_notable; /* The user has said how many rows to show. */
	size_t files;          /* How many were read. */
	size_t rows;           /* SIZE_MAX for all. */

	struct names names;
	struct changes changes; /* Of a diff. */
	struct branches branches;
	struct rows hottest; /* The functions, as report_rank gives them by self. */
	struct buf next;     /* The last line, which says what to run next. It may be empty. */
	struct section sections[SECTIONS_MAX];
	size_t nsections;
};

/* Sets how many rows are wanted; and how many are available and fewest, if not set, by its rows. */
void report_add(struct report *r, struct section section, size_t most);
/* Adds a section that is just its text, if it has any. */
void report_add_text(struct report *r, struct section section);
/* Returns the keys that have weight, or in a diff that really changed, heaviest first. */
struct rows report_rank(const struct report *r, enum view view, bool by_total);
/* Returns a copy of the hottest. */
struct rows report_hottest(const struct report *r);
/* Whether a key stands for a state, as "(garbage collector)" does, and is nobody's code. */
bool report_is_marker(struct text key);
/* How many of the ranked rows are heavy enough to be worth reading. */
size_t report_notable_rows(const struct report *r, const struct rows *rows);
/* How many rows a lesser section is to have at most: half of -n. */
size_t report_minor_rows(const struct report *r);
/* "functions", or whatever the keys are. */
const char *report_subject(const struct report *r, bool plural);
/* Writes as much as fits. */
void report_write(const struct report *r, size_t max_bytes);
void report_free(struct report *r);

#endif
