/* Turns a parsed thread into weighted stacks. */
#ifndef GECKO2FOLDED_FOLD_H
#define GECKO2FOLDED_FOLD_H

#include "cmd/gecko2folded/symbols.h"
#include "cmd/gecko2folded/weigh.h"
#include "common/convert/source_tree.h"

enum addresses { ADDRESSES_KEEP, ADDRESSES_DROP, ADDRESSES_BY_FORMAT };

struct settings {
	enum weight weight;
	enum addresses addresses;
	bool js, native, categories;
	const char *symbols_path;
	struct symbols symbols; /* Those of that path. */
};

/* What the threads of one file share. Set the first three members, and zero the rest. */
struct fold_state {
	const struct settings *settings;
	struct converter *converter;
	struct symbols *symbols;
	bool weight_found, unknown_frames;
	int64_t newer_version; /* The file's, if it is newer than any known. */
	double origin;         /* The first process's start, from which the file's times count. */
	bool has_origin;

	/* What has been worked out about a set of tables. It is kept while threads share them. */
	struct view view;
	uint32_t *parent_of, *category_of; /* By stack. NULL if nothing is kept. */
	uint32_t *label_of;                /* By frame. */
	struct source_tree tree;
	struct buf name, path;
};

void fold_thread(struct fold_state *f, const struct thread *t, const struct process *process,
    const struct tables *shared);
/* Call it before freeing shared tables. */
void fold_forget(struct fold_state *f);
/* Reports what could only be known after the last thread, and frees what it holds. */
void fold_finish(struct fold_state *f);

#endif
