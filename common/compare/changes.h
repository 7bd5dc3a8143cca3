/* What really changed between two builds, and where each change enters. See foldgate(1). */
#ifndef COMMON_COMPARE_CHANGES_H
#define COMMON_COMPARE_CHANGES_H

#include "common/compare/evidence.h"
#include "common/compare/sampling.h"
#include "common/profile/grouping.h"
#include "common/profile/weights.h"

struct criteria {
	struct count threshold; /* A percentage of the base total. */
	struct count alpha;
	bool exact; /* The counts have no noise. */
};

/* The gate's defaults, which reports and graphs use too. */
#define CRITERIA_DEFAULT ((struct criteria){ { 2, 0 }, { 0, COUNT_ONE / 20 }, false })

#define CHANGES_WHOLE "(total)"

enum method {
	METHOD_EXACT,    /* Every change that reaches the threshold is real. */
	METHOD_SAMPLING, /* There are too few runs for the test, so sampling error decides. */
	METHOD_TEST
};

/* 1 where a key's weight really grew, -1 where it really fell, and otherwise 0. */
struct change {
	int8_t self, total;
};

/* A function at which a change enters, or the whole. */
struct finding {
	struct text key;
	uint32_t label, node;       /* The call path that carries most of it. NONE for the whole. */
	bool is_self, is_one_sided; /* The second is true of a function that is new, or gone. */
	struct count mean[COLUMNS]; /* Of its self weight, or else of its total. */
	struct result result;
};

/* The largest is first, and the whole, if it is among them, last. */
struct findings {
	struct finding *at;
	size_t len, cap;
};

struct changes {
	struct criteria criteria; /* As they were applied. */
	double least;             /* The threshold, as a weight. */
	enum method method;
	struct sampling sampling;
	struct count whole[COLUMNS]; /* The mean totals. */
	int of_whole;                /* 1, -1 or 0, as for a key. */
	struct tally means;          /* By key. */
	struct change *of_key;
	struct findings grown, fallen;
	/* Growth that the runs suggest but cannot confirm. There is none where any is confirmed. */
	struct findings suspected;
	/* The totals are equal though a part changed, as they are in recordings of fixed length. */
	bool fixed_length;
	size_t runs_needed; /* A side, to confirm what is suspected; 0 if no number is likely to. */
	double detectable;  /* The least even slowdown that the runs could show, in percent. */
};

/* Judges by the keys of a grouping that has the profile added. They label its tree from then on. */
struct changes changes_find(
    struct comparison *c, const struct grouping *keys, struct criteria criteria);
/* The growth to name: in recordings of fixed length, a suspected one if none is confirmed. */
const struct findings *changes_named_growth(const struct changes *ch);
/* The largest growth of a function that is suspected and not named, or NULL. */
const struct finding *changes_unconfirmed(const struct changes *ch);
/* Returns 1 or -1 if a part of a key's weight, such as one call path, shows a real change of it. */
int changes_of_part(const struct changes *ch, uint32_t key, const struct count *means);
/* Appends a sentence on how small a slowdown of the whole the test could have found. */
void changes_add_reach(struct buf *out, const struct changes *ch);
/* Appends a sentence on the two parts of recordings of fixed length. The function names a key. */
void changes_add_fixed_length(struct buf *out, const struct changes *ch,
    void (*add_key)(struct buf *out, const void *context, uint32_t key), const void *context);
void changes_free(struct changes *ch);

#endif
