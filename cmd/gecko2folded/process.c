#include "cmd/gecko2folded/process.h"

#include "common/frame/path.h"
#include "common/io/byte_stream.h"

static void
read_categories(struct process *p, struct json *j)
{
	enum { NAME, COLOR };
	static const struct text keys[] = { JSON_NAME("name"), JSON_NAME("color") };
	struct buf name = { 0 };

	strings_free(&p->categories);
	p->first_grey = NONE;
	JSON_EACH_ITEM (j) {
		name.len = 0;
		JSON_EACH_MEMBER (key, j, keys) {
			const struct text value = json_string(j);

			if (key == NAME) {
				buf_set(&name, value);
			} else if (p->first_grey == NONE && TEXT_IS(value, "grey")) {
				p->first_grey = (uint32_t)strings_count(&p->categories);
			}
		}
		strings_add(&p->categories, j, buf_text(&name));
	}
	free(name.at);
}

static void
read_units(struct process *p, struct json *j)
{
	static const struct text keys[] = { JSON_NAME("time"), JSON_NAME("threadCPUDelta") };

	JSON_EACH_MEMBER (key, j, keys) {
		const struct text unit = json_string(j);

		if (key == 0)
			p->times_are_bytes = TEXT_IS(unit, "bytes");
		else if (TEXT_IS(unit, "\xc2\xb5s") || TEXT_IS(unit, "\xce\xbcs") ||
		    TEXT_IS(unit, "us"))
			p->cpu_unit = CPU_US;
		else
			p->cpu_unit = TEXT_IS(unit, "ns") ? CPU_NS : CPU_CYCLES;
	}
}

void
process_read_meta(struct process *p, struct json *j)
{
	enum { VERSION, PROCESSED_VERSION, CATEGORIES, UNITS, IMPORTED, INTERVAL, START };
	static const struct text keys[] = { JSON_NAME("version"),
		JSON_NAME("preprocessedProfileVersion"), JSON_NAME("categories"),
		JSON_NAME("sampleUnits"), JSON_NAME("importedFrom"), JSON_NAME("interval"),
		JSON_NAME("startTime") };

	p->has_meta = true;
	JSON_EACH_MEMBER (key, j, keys) {
		if (key == CATEGORIES) {
			read_categories(p, j);
		} else if (key == UNITS) {
			read_units(p, j);
		} else if (key == IMPORTED) {
			p->imported = true;
			json_skip(j);
		} else if (json_is_or_skip(j, JSON_NUMBER)) {
			p->has_version |= key == VERSION;
			if (key >= INTERVAL)
				*(key == START ? &p->start : &p->interval) = json_real(j);
			else
				*(key == VERSION ? &p->version : &p->processed_version) =
				    json_scaled(j, 0);
		}
	}
}

/* Addresses need all 64 bits. One that has been through a double, or is -1, may not be digits. */
static uint64_t
read_address(struct json *j)
{
	uint64_t address = 0;

	return text_to_unsigned(json_scalar(j), 10, &address) ? address : 0;
}

static int
by_start(const void *a, const void *b)
{
	return ORDER(((const struct lib *)a)->start, ((const struct lib *)b)->start);
}

static void
read_lib_array(struct process *p, struct json *j)
{
	enum { START, END, OFFSET, NAME, DEBUG_NAME, BREAKPAD_ID };
	static const struct text keys[] = { JSON_NAME("start"), JSON_NAME("end"),
		JSON_NAME("offset"), JSON_NAME("name"), JSON_NAME("debugName"),
		JSON_NAME("breakpadId") };

	JSON_EACH_ITEM (j) {
		struct lib lib = { 0 };

		JSON_EACH_MEMBER (key, j, keys) {
			if (key <= OFFSET)
				*(key == START       ? &lib.start
					: key == END ? &lib.end
						     : &lib.offset) = read_address(j);
			else
				buf_set(key == NAME         ? &lib.name
					: key == DEBUG_NAME ? &lib.debug_name
							    : &lib.breakpad_id,
				    path_base(json_string(j)));
		}
		VEC_PUSH(p->libs, lib);
	}
}

void
process_read_libs(struct process *p, struct json *j)
{
	p->has_libs = true;
	VEC_FREE(p->by_address);
	/* In version 3 the array is itself a string of JSON. */
	if (json_peek(j) == JSON_STRING) {
		struct json inner;

		json_open(&inner, bytes_of_text(j->name, json_string(j)));
		read_lib_array(p, &inner);
		json_close(&inner);
	} else {
		read_lib_array(p, j);
	}
	for (size_t i = 0; i < p->libs.len; i++)
		if (p->libs.at[i].start < p->libs.at[i].end)
			VEC_PUSH(p->by_address, p->libs.at[i]);
	VEC_SORT(p->by_address, by_start);
}

static bool
starts_by(const void *lib, const void *address)
{
	return ((const struct lib *)lib)->start <= *(const uint64_t *)address;
}

const struct lib *
process_lib_at(const struct process *p, uint64_t address)
{
	const size_t n = VEC_SEARCH(p->by_address, &address, starts_by);

	return n > 0 && address < p->by_address.at[n - 1].end ? &p->by_address.at[n - 1] : NULL;
}

void
process_free(struct process *p)
{
	for (size_t i = 0; i < p->libs.len; i++) {
		free(p->libs.at[i].name.at);
		free(p->libs.at[i].debug_name.at);
		free(p->libs.at[i].breakpad_id.at);
	}
	free(p->libs.at);
	free(p->by_address.at);
	strings_free(&p->categories);
}
