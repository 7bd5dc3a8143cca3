/* The verdict for people: for a terminal, or in Markdown. */
#ifndef FOLDGATE_PAGE_H
#define FOLDGATE_PAGE_H

#include "common/cli/options.h"
#include "common/compare/changes.h"

void page_write(
    const struct changes *ch, const struct intern *keys, const struct options *o, bool markdown);

#endif
