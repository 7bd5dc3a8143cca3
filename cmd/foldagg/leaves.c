#include "cmd/foldagg/leaves.h"

#include "common/frame/frame.h"

/* Many leaves can share a key, so beyond this many more leaves than keys they are forgotten. */
enum { SPARE_LEAVES = 1 << 14 };

uint32_t
leaves_key(struct leaves *l, struct grouping *grouping, struct text stack)
{
	if (l->key_of_frame.len > SPARE_LEAVES + 2 * (size_t)intern_count(&grouping->keys)) {
		intern_free(&l->frames);
		l->key_of_frame.len = 0;
	}
	const uint32_t leaf = intern_add(&l->frames, frame_leaf(stack));
	if (leaf == l->key_of_frame.len) {
		const struct text frame = intern_text(&l->frames, leaf);
		const bool wanted = l->wanted.len == 0 || patterns_match(&l->wanted, frame.ptr);

		VEC_PUSH(l->key_of_frame, wanted ? grouping_key(grouping, frame) : NONE);
	}
	return l->key_of_frame.at[leaf];
}

void
leaves_free(struct leaves *l)
{
	patterns_free(&l->wanted);
	intern_free(&l->frames);
	free(l->key_of_frame.at);
}
