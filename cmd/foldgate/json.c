#include "cmd/foldgate/json.h"

#include <math.h>
#include <stdio.h>

#include "common/codec/json_writer.h"
#include "common/report/verdict.h"

static void
put_real(struct json_writer *w, const char *key, double value, int digits)
{
	char text[32];

	(void)snprintf(text, sizeof(text), "%.*g", digits, value);
	json_put_raw(w, key, isinf(value) ? "null" : text);
}

static void
put_finding(struct json_writer *w, const struct changes *ch, const struct intern *keys,
    const struct finding *f)
{
	struct ids path = { 0 };

	json_begin(w, NULL, '{');
	json_put_text(w, "key", f->key);
	json_put_count(w, "before", f->mean[BEFORE]);
	json_put_count(w, "after", f->mean[AFTER]);
	put_real(w, "p", f->result.p, 6);
	json_put_text(w, "weight", text_of(quantity_names[f->quantity]));
	json_begin(w, "path", '[');
	tree_labels(&ch->comparison->profile->tree, f->node, &path);
	for (size_t i = 0; i < path.len; i++)
		json_put_text(w, NULL, intern_text(keys, path.at[i]));
	json_end(w, ']');
	json_end(w, '}');
	free(path.at);
}

/* Suspects are what is not confirmed beside what is. Alone, they are the findings. */
static void
put_findings(
    struct json_writer *w, const struct changes *ch, const struct intern *keys, bool suspects)
{
	json_begin(w, suspects ? "suspects" : "findings", '[');
	for (const struct finding *f = ch->grown.at; f < VEC_END(ch->grown); f++)
		if ((ch->verdict == VERDICT_REGRESSION && !f->is_confirmed) == suspects)
			put_finding(w, ch, keys, f);
	json_end(w, ']');
}

static void
put_total(struct json_writer *w, const struct changes *ch)
{
	json_begin(w, "total", '{');
	json_put_count(w, "before", ch->whole[BEFORE]);
	json_put_count(w, "after", ch->whole[AFTER]);
	put_real(w, "low_percent", 100 * ch->total.low, 4);
	put_real(w, "high_percent", 100 * ch->total.high, 4);
	if (ch->total.is_cpu_time)
		put_real(w, "cpu_percent", 100 * ch->total.change, 4);
	json_end(w, '}');
}

void
json_write_verdict(const struct changes *ch, const struct intern *keys)
{
	const struct comparison *c = ch->comparison;
	struct json_writer w = { 0 };

	json_begin(&w, NULL, '{');
	json_put_text(&w, "verdict", text_of(verdict_names[ch->verdict]));
	put_total(&w, ch);
	put_findings(&w, ch, keys, false);
	put_findings(&w, ch, keys, true);
	json_begin(&w, "renamed", '[');
	for (size_t i = 0; i < c->renames.len; i++) {
		json_begin(&w, NULL, '{');
		json_put_text(&w, "from", intern_text(&c->names, c->renames.at[i].name[BEFORE]));
		json_put_text(&w, "to", intern_text(&c->names, c->renames.at[i].name[AFTER]));
		json_end(&w, '}');
	}
	json_end(&w, ']');
	put_real(&w, "detectable_percent", ch->detectable, 4);
	json_end(&w, '}');
}
