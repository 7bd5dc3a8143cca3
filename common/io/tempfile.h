/* The file named by -o, which is replaced whole or not at all. */
#ifndef COMMON_IO_TEMPFILE_H
#define COMMON_IO_TEMPFILE_H

/*
 * Returns a descriptor to write to: a temporary file beside the path, which an error or a fatal
 * signal removes, or the path itself when it is a device, a FIFO or an open descriptor.
 */
int tempfile_open(const char *path);
/* Closes any descriptor, and puts the temporary file, if there is one, in its place. */
void tempfile_close(int fd, const char *path);

#endif
