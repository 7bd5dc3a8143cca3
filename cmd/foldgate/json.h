/* The verdict for programs. */
#ifndef FOLDGATE_JSON_H
#define FOLDGATE_JSON_H

#include "common/compare/changes.h"

void json_write_verdict(const struct changes *ch, const struct intern *keys);

#endif
