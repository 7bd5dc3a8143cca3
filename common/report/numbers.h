/* Numbers as people read them. All are rounded half up. */
#ifndef COMMON_REPORT_NUMBERS_H
#define COMMON_REPORT_NUMBERS_H

#include "common/folded/header.h"
#include "common/folded/line.h"

/* "1.2 ms", or with no unit the count, as number_round_mean leaves it. */
void number_weight(struct buf *out, struct count c, enum unit unit);
/* "12.3%". A share of nothing is 0. */
void number_share(struct buf *out, struct count part, struct count whole);
/* "12%", or "<1%" for what would round to nothing. */
void number_coarse_share(struct buf *out, struct count part, struct count whole);
/* Drops the decimal places of a mean that would only be noise. */
struct count number_round_mean(struct count mean);
/* "+1.2 ms", from the first count to the second. */
void number_change(struct buf *out, const struct count *counts, enum unit unit);
/*
 * "+12.3%" of the first count, or "new" if that is 0; or ">+1000%", since more digits would be
 * noise.
 */
void number_relative_change(struct buf *out, const struct count *counts);
/* Whether that is one of the last two. */
bool number_is_manifold(const struct count *counts);
/* "1 file", "2 files". */
void number_things(struct buf *out, uint64_t n, const char *singular, const char *plural);

#endif
