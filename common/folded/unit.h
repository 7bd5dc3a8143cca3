/* What counts measure. Tools are told by a header, or by -u. */
#ifndef COMMON_FOLDED_UNIT_H
#define COMMON_FOLDED_UNIT_H

enum unit { UNIT_NS, UNIT_US, UNIT_MS, UNIT_S, UNIT_BYTES, UNIT_SAMPLES, UNIT_COUNT, UNIT_NONE };

extern const char *const unit_names[];

#endif
