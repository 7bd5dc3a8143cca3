#include "common/base/intern.h"

#include "common/base/diag.h"
#include "common/base/text_order.h"

/* The largest table, whose ids leave room for NONE and a few other marks. */
#define SLOTS_MAX ((size_t)1 << 31)
#define SLOTS_KEPT 2048

static inline uint64_t
mix(uint64_t state, uint64_t word)
{
	state = (state ^ word) * 0x9e3779b97f4a7c15U;
	return state ^ state >> 32;
}

static inline uint32_t
hash_text(struct text t)
{
	uint64_t state = t.len, word = 0;

	if (t.len < sizeof(word)) {
		for (size_t i = 0; i < t.len; i++)
			word = word << 8 | (unsigned char)t.ptr[i];
	} else {
		for (size_t i = 0; i + sizeof(word) < t.len; i += sizeof(word))
			state = mix(state, scan_word(t.ptr + i));
		word = scan_word(t.ptr + t.len - sizeof(word));
	}
	return (uint32_t)mix(mix(state, word), 0);
}

uint32_t
intern_hash(struct text t)
{
	return hash_text(t);
}

static size_t
larger_size(size_t size)
{
	if (size >= SLOTS_MAX)
		die("out of memory");
	return size > 0 ? size * 2 : 64;
}

/* Returns the text's slot, or the free one where it belongs. */
static inline struct intern_slot *
text_slot(const struct intern *table, struct text t, uint32_t hash)
{
	for (size_t i = hash;; i++) {
		struct intern_slot *slot = &table->slots[i & (table->size - 1)];

		if (slot->id_plus_one == 0 ||
		    (slot->hash == hash &&
			text_equal(intern_text(table, slot->id_plus_one - 1), t)))
			return slot;
	}
}

static void
grow_texts(struct intern *table)
{
	const size_t size = larger_size(table->size);
	struct intern_slot *slots = mem_zeroed(size, sizeof(*slots));

	for (size_t old = 0; old < table->size; old++) {
		size_t i = table->slots[old].hash & (size - 1);

		if (table->slots[old].id_plus_one == 0)
			continue;
		while (slots[i].id_plus_one != 0)
			i = (i + 1) & (size - 1);
		slots[i] = table->slots[old];
	}
	free(table->slots);
	table->slots = slots;
	table->size = size;
}

uint32_t
intern_add(struct intern *table, struct text t)
{
	const uint32_t hash = hash_text(t);

	if (table->ends.len >= table->size / 2)
		grow_texts(table);
	struct intern_slot *slot = text_slot(table, t, hash);
	if (slot->id_plus_one == 0) {
		buf_add(&table->bytes, t);
		buf_add_byte(&table->bytes, '\0');
		VEC_PUSH(table->ends, table->bytes.len);
		*slot = (struct intern_slot){ hash, intern_count(table) };
	}
	return slot->id_plus_one - 1;
}

uint32_t
intern_find(const struct intern *table, struct text t)
{
	return table->size > 0 ? text_slot(table, t, hash_text(t))->id_plus_one - 1 : NONE;
}

size_t
intern_memory(const struct intern *table)
{
	return table->bytes.len + table->ends.len * sizeof(size_t) +
	    table->size * sizeof(*table->slots);
}

struct numbered {
	struct text text;
	uint32_t id;
};

static int
by_text(const void *a, const void *b)
{
	return text_compare(((const struct numbered *)a)->text, ((const struct numbered *)b)->text);
}

uint32_t *
intern_sorted(const struct intern *table)
{
	const uint32_t n = intern_count(table);
	struct numbered *all = mem_resize(NULL, n, sizeof(*all));
	uint32_t *ids = array_ids(n);

	for (uint32_t i = 0; i < n; i++)
		all[i] = (struct numbered){ intern_text(table, i), i };
	array_sort(all, n, sizeof(*all), by_text);
	for (uint32_t i = 0; i < n; i++)
		ids[i] = all[i].id;
	free(all);
	return ids;
}

void
intern_free(struct intern *table)
{
	free(table->bytes.at);
	free(table->ends.at);
	free(table->slots);
	*table = (struct intern){ 0 };
}

static inline uint32_t *
pair_slot(const struct pairs *table, struct pair p)
{
	for (size_t i = (size_t)mix(mix(0, (uint64_t)p.first << 32 | p.second), 0);; i++) {
		uint32_t *slot = &table->slots[i & (table->size - 1)];

		if (*slot == NONE ||
		    (table->at[*slot].first == p.first && table->at[*slot].second == p.second))
			return slot;
	}
}

uint32_t
pairs_add(struct pairs *table, uint32_t first, uint32_t second)
{
	const struct pair p = { first, second };

	if (table->len >= table->size / 2) {
		free(table->slots);
		table->size = larger_size(table->size);
		table->slots = array_ids(table->size);
		for (uint32_t id = 0; id < table->len; id++)
			*pair_slot(table, table->at[id]) = id;
	}
	uint32_t *slot = pair_slot(table, p);
	if (*slot == NONE) {
		*slot = (uint32_t)table->len;
		VEC_PUSH(*table, p);
	}
	return *slot;
}

uint32_t
pairs_find(const struct pairs *table, uint32_t first, uint32_t second)
{
	return table->size > 0 ? *pair_slot(table, (struct pair){ first, second }) : NONE;
}

void
pairs_clear(struct pairs *table)
{
	if (table->size > SLOTS_KEPT)
		pairs_free(table);
	else if (table->len > 0)
		memset(table->slots, 0xff, table->size * sizeof(*table->slots));
	table->len = 0;
}

void
pairs_free(struct pairs *table)
{
	free(table->at);
	free(table->slots);
	*table = (struct pairs){ 0 };
}
