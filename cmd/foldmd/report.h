/* A report: a summary, then sections that can each be shown with any number of their rows. */
#ifndef FOLDMD_REPORT_H
#define FOLDMD_REPORT_H

#include "common/report/summary.h"

enum { VIEW_FUNCTIONS, VIEW_FILES, VIEW_PACKAGES };

enum change { ANY, GREW, SHRANK, APPEARED, VANISHED };

#define SECTIONS_MAX 14

struct report;
struct section;
struct outline;

/* What a section is, whatever the profile. */
struct section_kind {
	const char *title;    /* Of its heading, or NULL for none. */
	const char *rows_are; /* For the note on what was left out, or NULL to say nothing. */
	/* The budget grows by steps: the first row comes after a delay, then tenths of a row. */
	unsigned delay, pace;
	size_t view;
	bool by_total;
	enum change change; /* Which rows a table of a diff keeps. */
	/* Completes a section of this kind, and passes it to report_add. */
	void (*plan)(struct report *r, struct section s);
};

struct section {
	const struct section_kind *kind;
	/* Appends the first rows, at least one. */
	void (*render)(struct buf *out, const struct report *r, const struct section *s, size_t n);
	struct rows rows; /* Owned. Not every section uses them. */
	size_t available, wanted;
};

struct edge_row {
	uint32_t key;
	struct row other;
};

/* Edges, sorted by one of their ends and then by weight. */
struct neighbours {
	struct edge_row *at;
	size_t len, cap;
};

struct report {
	struct model *model;
	const char *title, *link; /* The link may be NULL. */
	enum level level;
	enum unit unit;
	bool diff, swapped, full;
	size_t rows; /* SIZE_MAX for all. */

	struct text directory; /* That the application's paths share; perhaps empty. */
	struct count smallest; /* A change under this is left out. */
	struct outline *outline;
	struct neighbours callers, callees;
	struct section sections[SECTIONS_MAX];
	size_t nsections;
};

/* These add the sections, in the order that they are shown. */
void profile_plan(struct report *r);
void diff_plan(struct report *r);
/* These append the first paragraph. */
void profile_summarise(struct buf *out, const struct report *r);
void diff_summarise(struct buf *out, const struct report *r);

/* Plans a section of each kind, but for files or packages when those are the keys already. */
void report_plan(struct report *r, const struct section_kind *kinds, size_t n);
/* Sets how many rows are available, if that is 0, from its rows; and how many are wanted. */
void report_add(struct report *r, struct section section, size_t most);
/* Returns the keys that matter to a section, heaviest first. */
struct rows report_rank(const struct report *r, const struct section_kind *kind);
/* How many rows a lesser section is to have at most: half of -n. */
size_t report_minor_rows(const struct report *r);
/* How many rows a table is to have at most. */
size_t report_table_rows(const struct report *r, const struct section_kind *kind);
/* "functions", or whatever the keys are. */
const char *report_subject(const struct report *r, bool plural);
/* Writes as much as fits. */
void report_write(const struct report *r, size_t max_bytes);
void report_free(struct report *r);

/* Adds the section of callers and callees. */
void neighbours_plan(struct report *r, struct section section);
/* Adds the section of whole stacks. */
void stacks_plan(struct report *r, struct section section);

#endif
