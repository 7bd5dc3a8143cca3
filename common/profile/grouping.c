#include "common/profile/grouping.h"

#include "common/folded/sanitize.h"
#include "common/frame/owner.h"

void
grouping_add_bucket(struct grouping *k, const char *origin, struct text rule)
{
	const size_t equals = text_find(rule, TEXT("="));

	if (equals == NOT_FOUND || text_trim(text_slice(rule, 0, equals)).len == 0 ||
	    memchr(rule.ptr, '\0', rule.len) != NULL)
		die("%s: %s is not LABEL=RE", origin, QUOTE(rule));
	struct bucket bucket = { text_copy(text_slice(rule, 0, equals)),
		pattern_compile(origin, rule, text_from(rule, equals + 1), false), false };
	bucket.pattern.option = "--bucket";
	VEC_PUSH(k->buckets, bucket);
}

static void
expand_label(struct buf *out, const char *label, struct text matched)
{
	for (const char *p = label; *p != '\0'; p++) {
		if (p[0] == '\\' && p[1] == '&')
			buf_add_byte(out, *++p);
		else if (*p == '&')
			buf_add(out, matched);
		else
			buf_add_byte(out, frame_safe_byte(*p));
	}
}

static bool
find_bucket(struct grouping *k, struct text frame)
{
	const struct text path = frame_parse(frame).path;
	bool found = false;

	for (size_t i = 0; i < k->buckets.len && path.len > 0; i++) {
		struct bucket *b = &k->buckets.at[i];
		struct text groups[REGEX_GROUPS];

		/* The first match wins. Later buckets are tried only for their warnings. */
		if ((found && b->pattern.matched) || !pattern_find(&b->pattern, path, groups) ||
		    found)
			continue;
		expand_label(&k->key, b->label, groups[0]);
		found = b->used = true;
	}
	return found;
}

uint32_t
grouping_key(struct grouping *k, struct text frame)
{
	k->key.len = 0;
	const bool bucketed = k->buckets.len > 0 && find_bucket(k, frame);

	if (!bucketed)
		frame_key(&k->key, frame, k->level);
	if (text_trim(buf_text(&k->key)).len == 0)
		buf_set(&k->key, TEXT(FRAME_ANONYMOUS));
	sanitize_stack(&k->key);
	const uint32_t key = intern_add(&k->keys, buf_text(&k->key));
	VEC_EXTEND(k->merges, (size_t)key + 1);
	k->merges.at[key] |= bucketed || level_merges(k->level);
	return key;
}

uint32_t
grouping_frame_under(const struct grouping *k, uint32_t frame, uint32_t caller)
{
	const uint32_t *keys = k->key_of_frame.at;

	return caller != NONE && keys[frame] != keys[caller] &&
		owner_is_callers(
		    intern_text(&k->keys, keys[frame]), intern_text(&k->keys, keys[caller]))
	    ? caller
	    : frame;
}

void
grouping_add_stack(struct grouping *k, struct splitter *s)
{
	uint32_t *frames = s->stack.at;

	grouping_add_frames(k, &s->frames);
	for (size_t i = MAX(s->kept, 1); k->level == LEVEL_OWNER && i < s->stack.len; i++)
		frames[i] = grouping_frame_under(k, frames[i], frames[i - 1]);
}

void
grouping_add_profile(struct grouping *k, struct profile *p)
{
	grouping_add_frames(k, &p->frames);
	if (k->level != LEVEL_OWNER)
		return;
	uint32_t *frames = array_ids(p->tree.nodes.len);

	for (uint32_t node = 0; node < p->tree.nodes.len; node++) {
		const uint32_t parent = tree_parent(&p->tree, node);

		frames[node] = grouping_frame_under(
		    k, tree_label(&p->tree, node), parent != NONE ? frames[parent] : NONE);
	}
	profile_relabel_nodes(p, frames, NULL);
	free(frames);
}

void
grouping_relabel(const struct grouping *k, struct profile *p)
{
	profile_relabel(p, k->key_of_frame.at, k->key_of_frame.len, k->merges.at);
}

bool
grouping_warn_unmatched(const struct grouping *k)
{
	bool any = false;

	for (size_t i = 0; i < k->buckets.len; i++) {
		const struct bucket *b = &k->buckets.at[i];

		pattern_warn_unmatched(&b->pattern);
		if (b->pattern.matched && !b->used)
			diag_warn("--bucket %s matches only what an earlier bucket takes",
			    QUOTE(text_of(b->pattern.source)));
		any |= !b->pattern.matched;
	}
	return any;
}

void
grouping_free(struct grouping *k)
{
	for (size_t i = 0; i < k->buckets.len; i++) {
		free(k->buckets.at[i].label);
		pattern_free(&k->buckets.at[i].pattern);
	}
	free(k->buckets.at);
	intern_free(&k->keys);
	free(k->merges.at);
	free(k->key_of_frame.at);
	free(k->key.at);
}
