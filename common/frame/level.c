#include "common/frame/level.h"

#include <stddef.h>

const char *const level_names[] = { "frame", "function", "symbol", "name", "file", "package",
	"owner", NULL };
