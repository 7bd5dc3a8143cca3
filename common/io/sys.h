/* System calls, retried when interrupted. On failure they exit, naming the file. */
#ifndef COMMON_IO_SYS_H
#define COMMON_IO_SYS_H

#include "common/base/text.h"

/* Keeps closed standard descriptors from being reused for files, while leaving them unusable. */
void sys_guard_descriptors(void);
/* Returns 0 only at the end of the file. */
size_t sys_read(int fd, const char *name, char *out, size_t size);
void sys_write(int fd, const char *name, struct text bytes);
void sys_close(int fd, const char *name);
/* Enlarges a pipe's buffer, where the system can, so that its two ends seldom wait. */
void sys_widen_pipe(int fd);

#endif
