/* Finds the files of two builds that hold the same functions, whatever their paths are. */
#ifndef COMMON_MATCH_FILE_CONTENTS_H
#define COMMON_MATCH_FILE_CONTENTS_H

#include "common/match/function.h"

/*
 * Takes the number of stable names, and of files on each side. Returns, for each file of the first
 * side, its like on the second, or NONE. The caller frees the array.
 */
uint32_t *file_contents_match(
    const struct function *all, size_t n, size_t names, const size_t *files);

#endif
