#include "cmd/cpuprof2folded/callframe.h"

/* A frame is stored as this, then its name, then its URL. */
struct header {
	int32_t line, column;
	uint32_t name_len;
};

static int32_t
position(int64_t n)
{
	return n >= 0 && n <= INT32_MAX ? (int32_t)n : NO_POSITION;
}

uint32_t
callframe_add(struct callframes *all, const struct frame *frame)
{
	const struct header h = { position(frame->line), position(frame->column), (uint32_t)frame->name.len };

	buf_set(&all->packed, (struct text){ (const char *)&h, sizeof(h) });
	buf_add(&all->packed, frame->name);
	buf_add(&all->packed, frame->path);
	return intern_add(&all->table, buf_text(&all->packed));
}

struct frame
callframe_get(const struct callframes *all, uint32_t id)
{
	const struct text packed = intern_text(&all->table, id);
	const struct text texts = text_from(packed, sizeof(struct header));
	struct header h;

	memcpy(&h, packed.ptr, sizeof(h));
	return (struct frame){ text_slice(texts, 0, h.name_len), text_from(texts, h.name_len), h.line, h.column, false };
}

void
callframe_member(struct callframes *all, struct json *j, int key, struct frame *frame)
{
	if (key == CALLFRAME_NAME) {
		buf_set(&all->name, json_string(j));
		frame->name = buf_text(&all->name);
	} else if (key == CALLFRAME_URL) {
		buf_set(&all->url, json_string(j));
		frame->path = buf_text(&all->url);
	} else {
		*(key == CALLFRAME_LINE ? &frame->line : &frame->column) = json_integer(j);
	}
}

uint32_t
callframe_read(struct callframes *all, struct json *j)
{
	static const struct text keys[] = { CALLFRAME_KEYS };
	struct frame frame = frame_named(TEXT(""));

	JSON_EACH_MEMBER (key, j, keys)
		callframe_member(all, j, key, &frame);
	return callframe_add(all, &frame);
}

void
callframes_free(struct callframes *all)
{
	intern_free(&all->table);
	free(all->name.at);
	free(all->url.at);
	free(all->packed.at);
}
