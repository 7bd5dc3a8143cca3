/* Spells the frames of machine code, which have a symbol and a module in place of a source file. */
#ifndef COMMON_CONVERT_NATIVE_H
#define COMMON_CONVERT_NATIVE_H

#include "common/convert/converter.h"

extern const char *const native_addresses_names[];

/* An entry in a tool's options. */
#define NATIVE_ADDRESSES_OPTION \
	{ \
		CONVERTER_KEY_ADDRESSES, "addresses", "WHAT", \
		    "of frames with no symbol (default drop)", native_addresses_names \
	}

/* What is not known is empty. The address is hexadecimal, without "0x". */
struct native_frame {
	struct text address, symbol, module;
	struct text source; /* "FILE:LINE". */
};

/* Whether a thread is Linux's idle task. Its id may be empty. */
bool native_is_idle_task(struct text command, struct text id);
/* Whether Linux enters an interrupt by this function. In one, the idle task is not idle. */
bool native_is_interrupt(struct text symbol);
/* Whether a module is a map or a dump of a virtual machine's code. Each run names it anew. */
bool native_is_jit(struct text module);
/* Drops a final "+0x1f". */
struct text native_without_offset(struct text t);
/* Reads "SYMBOL+0xOFFSET (MODULE)" as Linux's tools write it, with or without each part. */
struct native_frame native_parse(struct text t);
/*
 * "symbol (module)". With no symbol it is "(unknown) (module)", or if kept, "module+0xADDRESS".
 * With a source it is "symbol (FILE:LINE)", or "symbol (module!FILE:LINE)" to keep its owner.
 */
uint32_t native_label(struct stacks *s, const struct native_frame *f);

#endif
