#include "common/folded/unit.h"

#include <stddef.h>

const char *const unit_names[] = { "ns", "us", "ms", "s", "bytes", "samples", NULL };
