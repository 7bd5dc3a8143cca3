/* What counts measure. Folded text does not say, so tools are told by -u. */
#ifndef COMMON_FOLDED_UNIT_H
#define COMMON_FOLDED_UNIT_H

enum unit { UNIT_NS, UNIT_US, UNIT_MS, UNIT_S, UNIT_BYTES, UNIT_SAMPLES, UNIT_NONE };

extern const char *const unit_names[];

#endif
