/* The sentences of a verdict, which the gate, the report and the graph share. All append. */
#ifndef COMMON_REPORT_VERDICT_H
#define COMMON_REPORT_VERDICT_H

#include "common/compare/changes.h"

extern const char *const verdict_names[];
extern const char *const quantity_names[];

/* What the verdict means, in a sentence. */
void verdict_add_meaning(struct buf *out, const struct changes *ch);
/* A sentence on how far the total's true change may lie from the measured one, or nothing. */
void verdict_add_interval(struct buf *out, const struct changes *ch);
/* A sentence on a growth that is in no function, or nothing. */
void verdict_add_alike(struct buf *out, const struct changes *ch);
/* A sentence on what the runs could have shown, or on what would settle the verdict; or nothing. */
void verdict_add_advice(struct buf *out, const struct changes *ch);
/* A sentence on the two parts of recordings of fixed length. The function names a key. */
void verdict_add_fixed_length(struct buf *out, const struct changes *ch,
    void (*add_key)(struct buf *out, const void *context, uint32_t key), const void *context);

#endif
