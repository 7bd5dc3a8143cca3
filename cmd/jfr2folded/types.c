#include "cmd/jfr2folded/types.h"

/* Real values are three deep: a stack, its array of frames, and their fields. */
enum { NESTING_MAX = 16 };

static const struct primitive {
	const char *names;
	enum encoding encoding;
	uint32_t size;
} primitives[] = {
	{ "java.lang.String", ENCODING_STRING, 0 },
	{ "char|short|int|long", ENCODING_VARINT, 0 },
	{ "boolean|byte", ENCODING_FIXED, 1 },
	{ "float", ENCODING_FIXED, 4 },
	{ "double", ENCODING_FIXED, 8 },
};

/* The attributes that matter, of an element of the metadata's tree. */
struct element {
	uint32_t name, id, type; /* Words, or NONE. */
	bool is_array, pooled;
};

static uint32_t
take_word(struct cursor *c, const struct ids *words)
{
	const uint64_t index = cursor_varint(c);

	if (index >= words->len)
		cursor_fail(c, "the metadata lacks a string that it uses");
	return words->at[index];
}

static struct element
take_attributes(const struct types *t, struct cursor *c, const struct ids *words)
{
	struct element e = { NONE, NONE, NONE, false, false };

	for (uint32_t n = cursor_count(c); n > 0; n--) {
		const struct text key = intern_text(&t->words, take_word(c, words));
		const uint32_t value = take_word(c, words);

		e.name = TEXT_IS(key, "name") ? value : e.name;
		e.id = TEXT_IS(key, "id") ? value : e.id;
		e.type = TEXT_IS(key, "class") ? value : e.type;
		e.is_array |=
		    TEXT_IS(key, "dimension") && TEXT_IS(intern_text(&t->words, value), "1");
		e.pooled |=
		    TEXT_IS(key, "constantPool") && TEXT_IS(intern_text(&t->words, value), "true");
	}
	return e;
}

/* Finds or makes the type of a class or a field. */
static uint32_t
type_of(struct types *t, const struct cursor *c, uint32_t name, uint32_t id_word)
{
	uint64_t id = 0;

	if (name == NONE || id_word == NONE ||
	    !text_to_unsigned(intern_text(&t->words, id_word), 10, &id))
		cursor_fail(c, "a type or a field lacks its name or its id");
	const uint32_t type = pairs_add(&t->ids, (uint32_t)(id >> 32), (uint32_t)id);

	if (type == t->all.len)
		VEC_PUSH(t->all, (struct type){ .name = NONE });
	return type;
}

static struct type
new_type(const struct types *t, uint32_t name)
{
	for (const struct primitive *p = primitives; p < primitives + LENGTH(primitives); p++)
		if (text_listed(p->names, intern_text(&t->words, name), text_equal))
			return (struct type){ name, p->encoding, p->size, 0, 0 };
	return (struct type){ name, ENCODING_FIELDS, 0, (uint32_t)t->fields.len, 0 };
}

void
types_read(struct types *t, struct cursor *c)
{
	struct ids words = { 0 };
	struct buf word = { 0 };
	uint32_t owner = NONE;

	/* Its start, its duration and its id. */
	for (int i = 0; i < 3; i++)
		(void)cursor_varint(c);
	for (uint32_t n = cursor_count(c); n > 0; n--) {
		word.len = 0;
		if (!cursor_string(c, &word))
			cursor_fail(c, "the metadata has a string from a pool");
		VEC_PUSH(words, intern_add(&t->words, buf_text(&word)));
	}
	/* An element comes before its children, so a field is of the class that came last. */
	for (uint64_t left = 1; left > 0; left += (uint64_t)cursor_count(c) - 1) {
		const struct text tag = intern_text(&t->words, take_word(c, &words));
		const struct element e = take_attributes(t, c, &words);

		if (TEXT_IS(tag, "class")) {
			owner = type_of(t, c, e.name, e.id);
			t->all.at[owner] = new_type(t, e.name);
		} else if (TEXT_IS(tag, "field") && owner != NONE &&
		    t->all.at[owner].encoding == ENCODING_FIELDS) {
			const uint32_t type = type_of(t, c, e.name, e.type);

			VEC_PUSH(t->fields, (struct field){ e.name, type, e.is_array, e.pooled });
			t->all.at[owner].fields++;
		}
	}
	free(words.at);
	free(word.at);
}

uint32_t
types_by_id(const struct types *t, uint64_t id)
{
	const uint32_t type = pairs_find(&t->ids, (uint32_t)(id >> 32), (uint32_t)id);

	return type != NONE && t->all.at[type].name != NONE ? type : NONE;
}

uint32_t
types_by_name(const struct types *t, const char *name)
{
	const uint32_t word = intern_find(&t->words, text_of(name));

	for (uint32_t type = 0; type < t->all.len && word != NONE; type++)
		if (t->all.at[type].name == word)
			return type;
	return NONE;
}

/* Every step takes a byte or goes deeper, so no metadata can make it spin. */
void
types_skip_field(const struct types *t, struct cursor *c, const struct field *f)
{
	struct level {
		const struct field *field, *last;
		uint32_t left; /* Values of the field. */
	} levels[NESTING_MAX], *top = levels;

	*top = (struct level){ f, f, f->is_array ? cursor_count(c) : 1 };
	while (top > levels || top->left > 0) {
		if (top->left == 0 && top->field == top->last) {
			top--;
			continue;
		}
		if (top->left == 0) {
			top->left = (++top->field)->is_array ? cursor_count(c) : 1;
			continue;
		}
		const struct type *type = &t->all.at[top->field->type];

		top->left--;
		if (top->field->pooled || type->encoding == ENCODING_VARINT) {
			(void)cursor_varint(c);
		} else if (type->encoding == ENCODING_FIXED) {
			(void)cursor_take(c, type->size);
		} else if (type->encoding == ENCODING_STRING) {
			if (!cursor_string(c, NULL))
				(void)cursor_varint(c);
		} else if (type->fields == 0 || top == levels + NESTING_MAX - 1) {
			cursor_fail(c, "a value's type is empty, or holds itself");
		} else {
			f = &t->fields.at[type->first_field];
			*++top = (struct level){ f, f + type->fields - 1,
				f->is_array ? cursor_count(c) : 1 };
		}
	}
}

void
types_free(struct types *t)
{
	intern_free(&t->words);
	pairs_free(&t->ids);
	VEC_FREE(t->all);
	VEC_FREE(t->fields);
}
