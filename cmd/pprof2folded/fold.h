/* Chooses a type, and hands on the profile's samples under their labels. */
#ifndef PPROF2FOLDED_FOLD_H
#define PPROF2FOLDED_FOLD_H

#include "cmd/pprof2folded/message.h"
#include "common/convert/converter.h"

struct wanted_label {
	const char *key;
	bool found;
};

struct settings {
	const char *type; /* NULL for the file's default. */
	VEC(struct wanted_label) labels;
};

void fold_profile(struct converter *c, const struct message *p, struct settings *settings);

#endif
