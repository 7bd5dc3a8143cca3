#include "cmd/folded2svg/payload.h"

#include "cmd/folded2svg/label.h"
#include "cmd/folded2svg/xml.h"
#include "common/base/utf8.h"
#include "common/io/output.h"

/* libxml2, which many renderers use, refuses a text node of 10 MB. A comment starts another. */
enum { TEXT_NODE_BYTES = 1 << 20 };

struct table {
	struct buf row;
	size_t unbroken;
};

static void
begin_table(const char *name)
{
	xml_markup("<metadata id=\"%s\">", name);
}

static void
end_table(void)
{
	output_string("</metadata>\n");
}

static void
end_row(struct table *t)
{
	buf_add_byte(&t->row, '\n');
	xml_text(buf_text(&t->row));
	t->unbroken += t->row.len;
	t->row.len = 0;
	if (t->unbroken > TEXT_NODE_BYTES) {
		output_string("<!---->");
		t->unbroken = 0;
	}
}

static void
add_id(struct buf *out, uint32_t id, char after)
{
	char digits[8];
	size_t start = sizeof(digits);

	digits[--start] = after;
	do {
		digits[--start] = "0123456789abcdefghijklmnopqrstuvwxyz"[id % 36];
	} while ((id /= 36) > 0);
	buf_add(out, (struct text){ digits + start, sizeof(digits) - start });
}

static void
add_field(struct buf *out, struct text t)
{
	buf_add(out, t);
	buf_add_byte(out, '\t');
}

static void
write_settings(struct table *t, const struct flame *f, bool inverted)
{
	const enum unit unit = f->header->unit;

	begin_table("settings");
	buf_printf(&t->row, "%s\t%d\t%d", unit <= UNIT_SAMPLES ? unit_names[unit] : "",
	    f->diff ? 2 : 1, inverted);
	for (size_t i = 0; i < CHANGE_STEPS; i++)
		buf_printf(&t->row, "\t%u", flame_change_steps[i]);
	end_row(t);
	end_table();
}

static void
write_items(struct table *t, const char *name, const struct heading_items *items)
{
	begin_table(name);
	for (size_t i = 0; i < items->len; i++) {
		add_field(&t->row, text_of(items->at[i].colour.name));
		buf_add(&t->row, buf_text(&items->at[i].text));
		end_row(t);
	}
	end_table();
}

static void
write_interned(struct table *t, const char *name, const struct intern *rows)
{
	begin_table(name);
	for (uint32_t i = 0; i < intern_count(rows); i++) {
		buf_add(&t->row, intern_text(rows, i));
		end_row(t);
	}
	end_table();
}

/* Owners and paths are numbered as the sorted names use them, whatever order the lines had. */
static void
write_names(struct table *t, const struct flame *f)
{
	const struct grouping *g = &f->model->grouping;
	struct intern owners = { 0 }, paths = { 0 };
	struct label l = { 0 };
	struct buf owner = { 0 };

	begin_table("names");
	for (uint32_t rank = 0; rank < intern_count(&g->keys); rank++) {
		const uint32_t key = f->sorted_keys[rank];
		uint32_t stem = 0;

		label_set(&l, intern_text(&g->keys, key), g->level);
		for (size_t i = 0; i < l.stem; i++)
			stem += !utf8_is_continuation(l.text.at[i]);
		owner.len = 0;
		add_field(&owner, text_of(owners_colour(&f->owners, f->owners.of_key[key]).name));
		owners_add_name(&owner, &f->owners, f->owners.of_key[key]);
		add_field(&t->row, text_slice(buf_text(&l.text), 0, l.name_len));
		add_field(&t->row, text_from(buf_text(&l.text), l.name_len));
		add_id(&t->row, stem, '\t');
		add_id(&t->row, intern_add(&owners, buf_text(&owner)), '\t');
		add_id(&t->row, intern_add(&paths, buf_text(&l.path)), '\t');
		buf_add(&t->row, buf_text(&l.position));
		end_row(t);
	}
	end_table();
	write_interned(t, "owners", &owners);
	write_interned(t, "paths", &paths);
	intern_free(&owners);
	intern_free(&paths);
	label_free(&l);
	free(owner.at);
}

/* Every leaf has self weight, so a row ends before the tree turns back. */
static void
write_stacks(struct table *t, const struct flame *f)
{
	begin_table("stacks");
	for (size_t node = 1; node < f->nodes.len; node++) {
		struct count self[COLUMNS];

		flame_self(f, node, self);
		if (t->row.len == 0)
			add_id(&t->row, f->nodes.at[node].depth - 1, ' ');
		add_id(&t->row, f->rank_of_key[flame_key(f, node)], has_weight(self) ? '\t' : ' ');
		if (!has_weight(self))
			continue;
		count_append(&t->row, self[BEFORE]);
		if (f->diff) {
			buf_add_byte(&t->row, '\t');
			count_append(&t->row, self[AFTER]);
		}
		end_row(t);
	}
	end_table();
}

void
payload_write(const struct flame *f, const struct heading *h, bool inverted)
{
	struct table t = { 0 };

	write_settings(&t, f, inverted);
	write_items(&t, "facts", &h->facts);
	write_items(&t, "legend", &h->legend);
	write_names(&t, f);
	write_stacks(&t, f);
	free(t.row.at);
}
