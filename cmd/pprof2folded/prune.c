#include "cmd/pprof2folded/prune.h"

#include "common/base/diag.h"

/* Returns NULL for an empty pattern, and for a bad one, whose cause it appends. */
static struct regex *
compile(struct prune *prune, struct text source, struct buf *fault)
{
	if (source.len == 0 || fault->len > 0)
		return NULL;
	buf_set(&prune->scratch, TEXT("^("));
	buf_add(&prune->scratch, source);
	buf_add(&prune->scratch, TEXT(")$"));
	return regex_compile(buf_text(&prune->scratch), false, fault);
}

void
prune_open(struct prune *prune, const struct profile *p)
{
	struct buf fault = { 0 };

	prune->file = p->file;
	prune->drop = compile(prune, profile_string(p, p->drop_frames, p->size), &fault);
	prune->keep = compile(prune, profile_string(p, p->keep_frames, p->size), &fault);
	prune->active = prune->drop != NULL && fault.len == 0;
	if (fault.len > 0)
		diag_warn("%s: drop_frames or keep_frames is a bad pattern, so no stack is cut: %s",
		    p->file, buf_string(&fault));
	free(fault.at);
}

static enum regex_outcome
search(struct prune *prune, struct regex *r, struct text name)
{
	const enum regex_outcome outcome = r != NULL ? regex_search(r, name) : REGEX_NO_MATCH;

	if (outcome == REGEX_TOO_COSTLY) {
		diag_warn(
		    "%s: drop_frames or keep_frames takes too long on %s, so some stacks are not cut",
		    prune->file, QUOTE(name));
		prune->active = false;
	}
	return outcome;
}

/* pprof matches a name without its parameters, and without the dot that PowerPC puts first. */
bool
prune_drops(struct prune *prune, struct text name)
{
	size_t end = 0;

	if (!prune->active || name.len == 0)
		return false;
	(void)text_take(&name, TEXT("."));
	while (end < name.len &&
	    (name.ptr[end] != '(' ||
		text_starts(text_from(name, end), TEXT("(anonymous namespace)")) ||
		text_ends(text_slice(name, 0, MIN(end + 2, name.len)), TEXT("operator()"))))
		end++;
	name.len = end;
	return search(prune, prune->drop, name) == REGEX_MATCH &&
	    search(prune, prune->keep, name) == REGEX_NO_MATCH;
}

void
prune_free(struct prune *prune)
{
	regex_free(prune->drop);
	regex_free(prune->keep);
	free(prune->scratch.at);
}
