#include "cmd/gecko2folded/symbols.h"

#include "common/base/diag.h"
#include "common/frame/path.h"
#include "common/io/input.h"
#include "common/io/paths.h"

enum { UUID_DIGITS = 32 };

/* One library's part of the file. */
struct entry {
	struct ids symbol_names;
	VEC(struct pair) known; /* An offset, and an index into symbol_names. */
};

/* Makes one key of a Breakpad id and its dashed, lower-case form, which omits an age of 0. */
static struct text
id_key(struct buf *key, struct text id)
{
	key->len = 0;
	for (size_t i = 0; i < id.len; i++)
		if (id.ptr[i] != '-')
			buf_add_byte(key, (char)(id.ptr[i] | ' '));
	if (key->len == UUID_DIGITS)
		buf_add_byte(key, '0');
	return buf_text(key);
}

static uint32_t
read_index(struct json *j)
{
	const int64_t n = json_integer(j);

	if (n < 0 || n >= NONE)
		json_fail(j, "an index or an address is out of range");
	return (uint32_t)n;
}

static void
read_symbol_table(struct entry *e, struct json *j)
{
	static const struct text keys[] = { JSON_NAME("symbol") };

	JSON_EACH_ITEM (j) {
		VEC_PUSH(e->symbol_names, NONE);
		JSON_EACH_MEMBER (key, j, keys)
			VEC_LAST(e->symbol_names) = read_index(j);
	}
}

static void
read_known_addresses(struct entry *e, struct json *j)
{
	JSON_EACH_ITEM (j) {
		struct pair known;

		json_enter(j, JSON_ARRAY);
		known.first = read_index(j);
		known.second = read_index(j);
		while (json_item(j))
			json_skip(j);
		VEC_PUSH(e->known, known);
	}
}

static void
name_entry(struct symbols *s, struct text key, uint32_t entry)
{
	if (intern_add(&s->libs, key) == s->entry_of_lib.len)
		VEC_PUSH(s->entry_of_lib, entry);
}

static void
read_entry(struct symbols *s, struct json *j, uint32_t entry)
{
	enum { DEBUG_NAME, DEBUG_ID, SYMBOL_TABLE, KNOWN_ADDRESSES };
	static const struct text keys[] = { JSON_NAME("debug_name"), JSON_NAME("debug_id"),
		JSON_NAME("symbol_table"), JSON_NAME("known_addresses") };
	struct entry e = { 0 };

	JSON_EACH_MEMBER (key, j, keys) {
		if (key == DEBUG_NAME)
			name_entry(s, json_string(j), entry);
		else if (key == DEBUG_ID)
			name_entry(s, id_key(&s->key, json_string(j)), entry);
		else if (key == SYMBOL_TABLE)
			read_symbol_table(&e, j);
		else
			read_known_addresses(&e, j);
	}
	for (size_t i = 0; i < e.known.len; i++) {
		if (e.known.at[i].second >= e.symbol_names.len)
			json_fail(j, "a known address has an index that names no symbol");
		if (pairs_add(&s->addresses, entry, e.known.at[i].first) == s->name_of_address.len)
			VEC_PUSH(s->name_of_address, e.symbol_names.at[e.known.at[i].second]);
	}
	free(e.symbol_names.at);
	free(e.known.at);
}

void
symbols_load(struct symbols *s, struct text path)
{
	enum { STRING_TABLE, DATA };
	static const struct text keys[] = { JSON_NAME("string_table"), JSON_NAME("data") };
	bool seen[LENGTH(keys)] = { false };
	uint32_t entries = 0;
	struct json j;

	s->path = text_copy(path);
	json_open(&j, input_open(s->path));
	JSON_EACH_MEMBER (key, &j, keys) {
		seen[key] = true;
		if (key == STRING_TABLE)
			strings_read(&s->names, &j);
		else
			JSON_EACH_ITEM (&j)
				read_entry(s, &j, entries++);
	}
	if (!seen[STRING_TABLE] || !seen[DATA])
		json_fail(
		    &j, "not samply's symbols: the JSON has no \"string_table\" and \"data\"");
	for (size_t i = 0; i < s->name_of_address.len; i++)
		if (s->name_of_address.at[i] >= strings_count(&s->names))
			json_fail(&j, "a symbol has an index that names no string");
	json_close(&j);
}

void
symbols_load_beside(struct symbols *s, const char *profile)
{
	const struct text path = text_of(profile), base = path_base(path);
	const size_t dot = text_find_last(base, TEXT("."));
	struct buf beside = { 0 };

	buf_add(&beside, text_slice(path, 0, path.len - base.len + MIN(dot, base.len)));
	buf_add_string(&beside, ".syms.json");
	if (strcmp(profile, "-") != 0 && paths_is_regular(buf_string(&beside)))
		symbols_load(s, buf_text(&beside));
	free(beside.at);
}

struct text
symbols_find(struct symbols *s, const struct lib *lib, uint64_t offset)
{
	const struct text key = lib->breakpad_id.len > 0
	    ? id_key(&s->key, buf_text(&lib->breakpad_id))
	    : buf_text(&lib->debug_name);
	const uint32_t known_lib = offset < NONE ? intern_find(&s->libs, key) : NONE;
	const uint32_t address = known_lib != NONE
	    ? pairs_find(&s->addresses, s->entry_of_lib.at[known_lib], (uint32_t)offset)
	    : NONE;

	if (address == NONE)
		return TEXT("");
	s->matched = true;
	return strings_at(&s->names, s->name_of_address.at[address]);
}

void
symbols_close(struct symbols *s, bool sought)
{
	if (s->path != NULL && sought && !s->matched)
		diag_warn("%s: these symbols match no address in the profile", s->path);
	free(s->path);
	strings_free(&s->names);
	intern_free(&s->libs);
	pairs_free(&s->addresses);
	free(s->entry_of_lib.at);
	free(s->name_of_address.at);
	free(s->key.at);
}
