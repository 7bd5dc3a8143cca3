/* The symbols that samply saves beside a profile. */
#ifndef GECKO2FOLDED_SYMBOLS_H
#define GECKO2FOLDED_SYMBOLS_H

#include "cmd/gecko2folded/process.h"
#include "common/base/intern.h"

/* Empty when zeroed. */
struct symbols {
	char *path; /* NULL if none were loaded. */
	struct strings names;
	struct intern libs; /* By debug id, and by debug name for libraries that have no id. */
	struct ids entry_of_lib;
	struct pairs addresses; /* An entry of the file, and an offset. */
	struct ids name_of_address;
	struct buf key;
	bool matched;
};

void symbols_load(struct symbols *s, struct text path);
/* Loads the symbols that belong to a profile, if there are any. */
void symbols_load_beside(struct symbols *s, const char *profile);
/* Returns the name at an offset in a library, or an empty text. */
struct text symbols_find(struct symbols *s, const struct lib *lib, uint64_t offset);
/* Warns if they were sought, and nothing was found. */
void symbols_close(struct symbols *s, bool sought);

#endif
