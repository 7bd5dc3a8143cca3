/* Products, quotients and shares of counts. */
#ifndef COMMON_BASE_RATIO_H
#define COMMON_BASE_RATIO_H

#include "common/base/count.h"

/* Fails past the limit. */
bool count_multiply(struct count *c, uint64_t factor);
/* Rounds half up at the ninth place. */
struct count count_divide(struct count c, uint32_t divisor);
/* Returns floor(part * scale / whole), exactly. The part must not exceed the whole. */
uint64_t count_prorate(uint64_t part, uint64_t scale, uint64_t whole);
/* Whether part is less than that percentage of whole. */
bool count_under_percent(struct count part, struct count percent, struct count whole);

#endif
