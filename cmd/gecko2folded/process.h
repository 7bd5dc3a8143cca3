/* What the threads of a process have in common: its "meta" and its "libs". */
#ifndef GECKO2FOLDED_PROCESS_H
#define GECKO2FOLDED_PROCESS_H

#include "common/codec/json_strings.h"

enum cpu_unit { CPU_UNSTATED, CPU_NS, CPU_US, CPU_CYCLES };

struct lib {
	uint64_t start, end, offset; /* Where it was loaded; in raw files only. */
	struct buf name, debug_name, breakpad_id;
};

/* Empty when zeroed. */
struct process {
	bool has_meta, has_libs, has_version;
	int64_t version, processed_version; /* 0 where there is none. */
	bool imported;                      /* Made from another format, not by Gecko. */
	double interval, start;             /* In milliseconds. */
	bool times_are_bytes;               /* As in a profile of a file's size. */
	enum cpu_unit cpu_unit;
	struct strings categories;
	uint32_t first_grey; /* The category of a root that has none; or NONE. */
	VEC(struct lib) libs;
	VEC(struct lib) by_address; /* Those that have one. They borrow their names. */
};

void process_read_meta(struct process *p, struct json *j);
void process_read_libs(struct process *p, struct json *j);
/* Returns the library that holds an absolute address, or NULL. */
const struct lib *process_lib_at(const struct process *p, uint64_t address);
void process_free(struct process *p);

#endif
