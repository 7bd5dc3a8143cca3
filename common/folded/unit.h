/* What counts measure. Tools are told by a header, or by -u. */
#ifndef COMMON_FOLDED_UNIT_H
#define COMMON_FOLDED_UNIT_H

#include "common/base/text.h"

enum unit { UNIT_NS, UNIT_US, UNIT_MS, UNIT_S, UNIT_BYTES, UNIT_SAMPLES, UNIT_COUNT, UNIT_NONE };

extern const char *const unit_names[];

/* Returns UNIT_NONE for a name that is no unit's. */
enum unit unit_parse(struct text name);

#endif
