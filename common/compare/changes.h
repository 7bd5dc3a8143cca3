/* What changed between two builds, where each change enters, and the verdict. See foldgate(1). */
#ifndef COMMON_COMPARE_CHANGES_H
#define COMMON_COMPARE_CHANGES_H

#include "common/compare/total.h"
#include "common/profile/grouping.h"
#include "common/profile/weights.h"

struct criteria {
	struct count threshold; /* A percentage of the base total. */
	struct count alpha;
	/* The user gave it, so it holds even where the runs are too few to test. */
	bool has_threshold;
	bool exact; /* The counts have no noise. */
};

#define CHANGES_WHOLE "(total)"

enum method {
	METHOD_EXACT,    /* Every change that reaches the threshold is real. */
	METHOD_SAMPLING, /* There are too few runs for the test, so sampling error decides. */
	METHOD_TEST
};

/* From the mildest. There is none if the runs are too few, and not known to be exact. */
enum verdict { VERDICT_NONE, VERDICT_OK, VERDICT_INCONCLUSIVE, VERDICT_REGRESSION };

/* 1 where a key's weight really grew, -1 where it really fell, and otherwise 0. */
struct change {
	int8_t self, total;
};

/* A function at which a change enters, or the whole. */
struct finding {
	struct text key;
	uint32_t label, node; /* The call path that carries most of it. NONE for the whole. */
	enum quantity quantity;
	struct count mean[COLUMNS]; /* Of that quantity, as it was measured. */
	double amount;              /* The part of the change that it accounts for. */
	struct result result;
	bool is_confirmed;
	bool is_one_sided;   /* It is new, or gone. */
	bool is_side_effect; /* It is the runtime's work, such as collecting garbage. */
};

/* The program's functions, the largest first; then the side effects; and last the whole. */
struct findings {
	struct finding *at;
	size_t len, cap;
};

struct changes {
	const struct comparison *comparison;
	struct criteria criteria; /* As they were applied. */
	double least;             /* The threshold, as a weight. */
	enum method method;

	enum verdict verdict;
	/* A regression has a confirmed one, an inconclusive verdict has not, and ok has none. */
	struct findings grown;
	struct findings fallen; /* All are confirmed. */
	bool grew_alike;        /* Most of the total's growth is in no function that is named. */
	/* The totals are equal though a part changed, as they are in recordings of fixed length. */
	bool fixed_length;
	/* A side, to settle what is inconclusive; 0 if no number is likely to. */
	size_t runs_needed;
	/* The least even slowdown that they could show, in percent, or infinite. */
	double detectable;

	struct count whole[COLUMNS]; /* The mean totals. */
	struct total total;
	int of_whole;       /* 1, -1 or 0, as for a key. */
	struct tally means; /* By key. */
	struct change *of_key;
};

/* Judges by the keys of a grouping that has the profile added. They label its tree from then on. */
struct changes changes_find(
    struct comparison *c, const struct grouping *keys, struct criteria criteria);
/* Returns 1 or -1 if a part of a key's weight, such as one call path, shows a real change of it. */
int changes_of_part(const struct changes *ch, uint32_t key, const struct count *means);
void changes_free(struct changes *ch);

#endif
