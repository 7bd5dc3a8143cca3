#include "cmd/foldfilter/select.h"

#include "common/base/array.h"
#include "common/frame/frame.h"

static void
match_new_frames(struct selector *s)
{
	const struct intern *frames = &s->splitter.frames;

	for (uint32_t id = (uint32_t)s->matches.len; id < intern_count(frames); id++) {
		const struct text frame = intern_text(frames, id);
		const enum found focus = finder_try(&s->focus, frame);
		unsigned bits = (unsigned)(focus == FOUND_YES) << RULE_FOCUS |
		    (unsigned)(focus == FOUND_MAYBE) << RULES;

		for (unsigned rule = RULE_FOCUS + 1; rule < RULES; rule++)
			bits |= (unsigned)patterns_match(&s->rules[rule], frame.ptr) << rule;
		VEC_PUSH(s->matches, (uint8_t)bits);
	}
}

static inline bool
matches(const struct selector *s, size_t depth, enum rule rule)
{
	return s->matches.at[s->splitter.stack.at[depth]] >> rule & 1;
}

/* Returns the depth of the outermost match, or of the stack if there is none. */
static size_t
outermost(const struct selector *s, enum rule rule)
{
	size_t depth = s->rules[rule].len > 0 ? 0 : s->splitter.stack.len;

	while (depth < s->splitter.stack.len && !matches(s, depth, rule))
		depth++;
	return depth;
}

static size_t
pruned_end(const struct selector *s, size_t start)
{
	const size_t n = s->splitter.stack.len;

	for (size_t end = n; end > start && s->rules[RULE_PRUNE_FROM].len > 0; end--)
		if (matches(s, end - 1, RULE_PRUNE_FROM))
			return end;
	return n;
}

static void
find_new_functions(struct selector *s)
{
	const struct intern *frames = &s->splitter.frames;
	struct buf key = { 0 };

	for (uint32_t id = (uint32_t)s->function_of.len; id < intern_count(frames); id++) {
		key.len = 0;
		frame_key(&key, intern_text(frames, id), LEVEL_FUNCTION);
		VEC_PUSH(s->function_of, intern_add(&s->functions, buf_text(&key)));
	}
	free(key.at);
}

/* The inner frame takes the outer one's place, since its line is where the stack goes on. */
static void
fold_cycles(struct selector *s)
{
	uint32_t len = 0;

	find_new_functions(s);
	for (size_t i = 0; i < s->stack.len; i++) {
		const uint32_t function = s->function_of.at[s->stack.at[i]],
			       depth = id_map_get(&s->depth_of, function);

		if (depth < len && s->function_of.at[s->stack.at[depth]] == function)
			len = depth;
		s->stack.at[id_map_set(&s->depth_of, function, len++)] = s->stack.at[i];
	}
	s->stack.len = len;
}

static enum found
find_focus(const struct selector *s)
{
	enum found found = s->focus.sought.len > 0 ? FOUND_NO : FOUND_YES;

	for (size_t depth = 0; depth < s->splitter.stack.len && found != FOUND_YES; depth++) {
		if (matches(s, depth, RULE_FOCUS))
			found = FOUND_YES;
		else if (matches(s, depth, RULES))
			found = FOUND_MAYBE;
	}
	return found;
}

enum found
selector_apply(struct selector *s, const struct line *line)
{
	splitter_split(&s->splitter, line);
	match_new_frames(s);

	const struct ids *all = &s->splitter.stack;
	const size_t start = s->rules[RULE_SHOW_FROM].len > 0 ? outermost(s, RULE_SHOW_FROM) : 0;
	const bool show_all = s->rules[RULE_SHOW].len == 0;
	const enum found focus = find_focus(s);

	if (focus != FOUND_YES)
		return focus;
	if (outermost(s, RULE_IGNORE) < all->len || start == all->len)
		return FOUND_NO;
	s->stack.len = 0;
	for (size_t i = start, end = pruned_end(s, start); i < end; i++) {
		const bool repeats =
		    s->no_recursion && s->stack.len > 0 && VEC_LAST(s->stack) == all->at[i];

		if (!repeats && !matches(s, i, RULE_HIDE) && (show_all || matches(s, i, RULE_SHOW)))
			VEC_PUSH(s->stack, all->at[i]);
	}
	if (s->fold_cycles)
		fold_cycles(s);
	if (s->depth > 0)
		s->stack.len = MIN(s->stack.len, s->depth);
	if (s->leaf_first)
		ids_reverse(&s->stack);
	return FOUND_YES;
}

void
selector_forget(struct selector *s)
{
	splitter_free(&s->splitter);
	VEC_FREE(s->matches);
	VEC_FREE(s->stack);
	intern_free(&s->functions);
	VEC_FREE(s->function_of);
	VEC_FREE(s->depth_of);
}

void
selector_finish(struct selector *s)
{
	finder_check(&s->focus);
	finder_free(&s->focus);
	for (size_t rule = 0; rule < RULES; rule++) {
		patterns_warn_unmatched(&s->rules[rule]);
		patterns_free(&s->rules[rule]);
	}
	selector_forget(s);
}
