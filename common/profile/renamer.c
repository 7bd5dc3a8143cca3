#include "common/profile/renamer.h"

#include "common/frame/owner.h"

size_t
renamer_allowance(size_t memory)
{
	return MAX(memory / 4, (size_t)4 << 20);
}

/* As frame_key_merges, but by ids: comparing the texts makes foldmap -g file much slower. */
static bool
merges(const struct renamer *r, uint32_t name, uint32_t caller)
{
	return name == caller ||
	    (r->level == LEVEL_OWNER &&
		owner_is_callers(intern_text(&r->names, name), intern_text(&r->names, caller)));
}

const struct line *
renamer_line(struct renamer *r, const struct line *line)
{
	const struct splitter *f = &r->splitter;

	if (intern_memory(&f->frames) + intern_memory(&r->names) > renamer_allowance(r->memory))
		renamer_free(r);
	splitter_split(&r->splitter, line);
	for (uint32_t id = (uint32_t)r->name_of.len; id < intern_count(&f->frames); id++) {
		r->scratch.len = 0;
		r->rename(r->context, intern_text(&f->frames, id), &r->scratch);
		VEC_PUSH(r->name_of, intern_add(&r->names, buf_text(&r->scratch)));
	}
	r->stack.len = level_merges(r->level) ? 0 : f->kept;
	for (size_t i = r->stack.len; i < f->stack.len; i++) {
		const uint32_t name = r->name_of.at[f->stack.at[i]];

		if (!level_merges(r->level) || r->stack.len == 0 ||
		    !merges(r, name, VEC_LAST(r->stack)))
			VEC_PUSH(r->stack, name);
	}
	return joiner_line(&r->joiner, &r->names, &r->stack, line);
}

void
renamer_free(struct renamer *r)
{
	splitter_free(&r->splitter);
	intern_free(&r->names);
	VEC_FREE(r->name_of);
	VEC_FREE(r->stack);
	VEC_FREE(r->scratch);
	joiner_free(&r->joiner);
}
