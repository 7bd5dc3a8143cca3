#include "cmd/folded2svg/payload.h"

#include "cmd/folded2svg/label.h"
#include "cmd/folded2svg/xml.h"
#include "common/base/utf8.h"
#include "common/io/output.h"
#include "common/report/escape.h"

/* libxml2, which many renderers use, refuses a text node of 10 MB. A comment starts another. */
enum { TEXT_NODE_BYTES = 1 << 20 };

struct table {
	struct buf row;
	size_t unbroken;
};

/* Each key has the look of its first node. */
struct looks {
	struct intern rows;
	uint32_t *node_of_key;
	struct buf row;
};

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
	const enum unit unit = f->profile->header->unit;

	output_string("<metadata id=\"settings\">");
	buf_printf(&t->row, "%s\t%d\t%zu", unit <= UNIT_SAMPLES ? unit_names[unit] : "", inverted,
	    MAX(f->profile->n[BEFORE], 1));
	if (f->changes != NULL)
		buf_printf(&t->row, " %zu\t%.9g\t%d", MAX(f->profile->n[AFTER], 1),
		    f->changes->least, f->changes->method == METHOD_EXACT);
	end_row(t);
	output_string("</metadata>\n");
}

static void
write_items(struct table *t, const char *name, const struct heading_items *items)
{
	xml_markup("<metadata id=\"%s\">", name);
	for (size_t i = 0; i < items->len; i++) {
		add_field(&t->row, text_of(items->at[i].colour));
		add_field(&t->row, buf_text(&items->at[i].text));
		add_field(&t->row, buf_text(&items->at[i].target));
		buf_printf(&t->row, "%d", items->at[i].is_extra);
		end_row(t);
	}
	output_string("</metadata>\n");
}

static void
write_interned(struct table *t, const char *name, const struct intern *rows)
{
	xml_markup("<metadata id=\"%s\">", name);
	for (uint32_t i = 0; i < intern_count(rows); i++) {
		buf_add(&t->row, intern_text(rows, i));
		end_row(t);
	}
	output_string("</metadata>\n");
}

static uint32_t
look_of(struct looks *l, const struct flame *f, size_t node)
{
	const struct flame_node *n = &f->nodes.at[node];

	l->row.len = 0;
	add_field(&l->row, text_of(n->colour));
	escape_visible(&l->row, intern_text(&f->owners, n->owner), LABEL_BYTES_MAX);
	return intern_add(&l->rows, buf_text(&l->row));
}

/* Looks and paths are numbered as the sorted names use them, whatever order the lines had. */
static void
write_names(struct table *t, const struct flame *f, struct looks *looks)
{
	struct intern paths = { 0 };
	struct label l = { 0 };

	output_string("<metadata id=\"names\">");
	for (uint32_t rank = 0; rank < intern_count(&f->grouping->keys); rank++) {
		const uint32_t key = f->sorted_keys[rank];
		uint32_t stem = 0;

		label_set(&l, f, key);
		for (size_t i = 0; i < l.stem; i++)
			stem += !utf8_is_continuation(l.text.at[i]);
		add_field(&t->row, buf_text(&l.name));
		add_field(&t->row,
		    text_equal(buf_text(&l.text), buf_text(&l.name)) ? TEXT("")
								     : buf_text(&l.text));
		add_id(&t->row, stem, '\t');
		add_id(&t->row, look_of(looks, f, looks->node_of_key[key]), '\t');
		add_id(&t->row, intern_add(&paths, buf_text(&l.path)), '\t');
		buf_add(&t->row, buf_text(&l.position));
		if (l.former.len > 0) {
			buf_add_byte(&t->row, '\t');
			buf_add(&t->row, buf_text(&l.former));
		}
		end_row(t);
	}
	output_string("</metadata>\n");
	write_interned(t, "paths", &paths);
	intern_free(&paths);
	label_free(&l);
}

/* Every leaf has self weight, so a row ends before the tree turns back. */
static void
write_stacks(struct table *t, const struct flame *f, struct looks *looks)
{
	output_string("<metadata id=\"stacks\">");
	for (size_t node = 1; node < f->nodes.len; node++) {
		const uint32_t key = flame_key(f, node);
		const struct flame_node *n = &f->nodes.at[node],
					*usual = &f->nodes.at[looks->node_of_key[key]];
		const bool differs = n->owner != usual->owner || n->colour != usual->colour;
		struct count self[COLUMNS];

		tree_self(&f->profile->tree, n->source, self);
		const bool ends = has_weight(self) ||
		    (flame_has_come(f, node) && !count_is_zero(f->moves[node].self));

		if (t->row.len == 0)
			add_id(&t->row, n->depth - 1, ' ');
		if (differs)
			add_id(&t->row, f->rank_of_key[key], ':');
		add_id(&t->row, differs ? look_of(looks, f, node) : f->rank_of_key[key],
		    ends ? '\t' : ' ');
		if (!ends)
			continue;
		count_append(&t->row, self[BEFORE]);
		if (f->changes != NULL) {
			buf_add_byte(&t->row, '\t');
			count_append(&t->row, self[AFTER]);
		}
		end_row(t);
	}
	output_string("</metadata>\n");
}

static void
write_moves(struct table *t, const struct flame *f)
{
	output_string("<metadata id=\"moves\">");
	for (uint32_t node = 1; node < f->nodes.len && f->moves != NULL; node++) {
		if (!flame_has_come(f, node))
			continue;
		add_id(&t->row, node, '\t');
		count_append(&t->row, f->moves[node].self);
		buf_add_byte(&t->row, '\t');
		count_append(&t->row, f->moves[node].total);
		end_row(t);
	}
	output_string("</metadata>\n");
}

void
payload_write(const struct flame *f, const struct heading *h, bool inverted)
{
	struct table t = { 0 };
	struct looks looks = { .node_of_key =
				   mem_zeroed(intern_count(&f->grouping->keys), sizeof(uint32_t)) };

	for (uint32_t node = (uint32_t)f->nodes.len - 1; node > 0; node--)
		looks.node_of_key[flame_key(f, node)] = node;
	(void)look_of(&looks, f, 0);
	write_settings(&t, f, inverted);
	write_items(&t, "facts", &h->facts);
	write_items(&t, "verdict", &h->verdict);
	write_items(&t, "changes", &h->changes);
	write_items(&t, "legend", &h->legend);
	write_names(&t, f, &looks);
	write_stacks(&t, f, &looks);
	write_moves(&t, f);
	write_interned(&t, "looks", &looks.rows);
	intern_free(&looks.rows);
	free(looks.node_of_key);
	free(looks.row.at);
	free(t.row.at);
}
