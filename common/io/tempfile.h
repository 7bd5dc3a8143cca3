/* The file named by -o, which is replaced whole or not at all. */
#ifndef COMMON_IO_TEMPFILE_H
#define COMMON_IO_TEMPFILE_H

/*
 * Returns a descriptor to write to: a temporary file beside the path, which an error or a fatal
 * signal removes, or the path itself when it is a device or a FIFO.
 */
int tempfile_open(const char *path);
/* Puts the temporary file, if there is one, in its place. Close the descriptor first. */
void tempfile_commit(const char *path);
/* Like mkstemp, but the file has no name by the time that any signal can end the process. */
int tempfile_scratch(char *template);

#endif
