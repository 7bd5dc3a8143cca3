#include "cmd/cpuprof2folded/callframe.h"

/* A frame is stored as this, then its name. */
struct header {
	int32_t line, column;
	uint32_t url;
};

static int32_t
position(int64_t n)
{
	return n >= 0 && n <= INT32_MAX ? (int32_t)n : NO_POSITION;
}

static uint32_t
url_id(struct callframes *all, struct text url)
{
	if (intern_count(&all->urls) == 0 ||
	    !text_equal(intern_text(&all->urls, all->last_url), url))
		all->last_url = intern_add(&all->urls, url);
	return all->last_url;
}

/* Leaves room for the header. */
static void
pack_name(struct callframes *all, struct text name)
{
	VEC_RESERVE(all->packed, sizeof(struct header));
	all->packed.len = sizeof(struct header);
	buf_add(&all->packed, name);
}

static uint32_t
add_packed(struct callframes *all, const struct header *h)
{
	memcpy(all->packed.at, h, sizeof(*h));
	return intern_add(&all->table, buf_text(&all->packed));
}

uint32_t
callframe_add(struct callframes *all, const struct frame *frame)
{
	pack_name(all, frame->name);
	return add_packed(all,
	    &(const struct header){
		position(frame->line), position(frame->column), url_id(all, frame->path) });
}

struct frame
callframe_get(const struct callframes *all, uint32_t id)
{
	const struct text packed = intern_text(&all->table, id);
	struct header h;

	memcpy(&h, packed.ptr, sizeof(h));
	return (struct frame){ text_from(packed, sizeof(h)), intern_text(&all->urls, h.url), h.line,
		h.column, false };
}

static inline __attribute__((always_inline)) void
read_member(struct callframes *all, struct json *j, int key, struct header *h)
{
	if (key == CALLFRAME_NAME)
		pack_name(all, json_string(j));
	else if (key == CALLFRAME_URL)
		h->url = url_id(all, json_string(j));
	else
		*(key == CALLFRAME_LINE ? &h->line : &h->column) = position(json_integer(j));
}

uint32_t
callframe_amend(struct callframes *all, struct json *j, int key, uint32_t id)
{
	struct header h;

	buf_set(&all->packed, intern_text(&all->table, id));
	memcpy(&h, all->packed.at, sizeof(h));
	read_member(all, j, key, &h);
	return add_packed(all, &h);
}

uint32_t
callframe_read(struct callframes *all, struct json *j)
{
	static const struct text keys[] = { CALLFRAME_KEYS };
	struct header h = { NO_POSITION, NO_POSITION, NONE };

	pack_name(all, TEXT(""));
	JSON_EACH_MEMBER (key, j, keys)
		read_member(all, j, key, &h);
	if (h.url == NONE)
		h.url = intern_add(&all->urls, TEXT(""));
	return add_packed(all, &h);
}

void
callframes_free(struct callframes *all)
{
	intern_free(&all->table);
	intern_free(&all->urls);
	free(all->packed.at);
}
