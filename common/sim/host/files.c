/* Given a guarded page, a system call fails where an instruction would fault. So the usual ways to
 * read and write a file announce themselves. Each is weak, since a program may use its name. */
#undef _FORTIFY_SOURCE
#include "host/guards.h"

#include <stdio.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

/* gcc takes a const pointer to a buffer for a read of it. */
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

/* glibc's other names for the same functions. */
ssize_t __read(int file, void *to, size_t bytes);
ssize_t __write(int file, const void *from, size_t bytes);
ssize_t __pread64(int file, void *to, size_t bytes, off_t offset);
ssize_t __pwrite64(int file, const void *from, size_t bytes, off_t offset);
size_t _IO_fread(void *to, size_t size, size_t count, FILE *file);
size_t _IO_fwrite(const void *from, size_t size, size_t count, FILE *file);

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
__attribute__((weak)) ssize_t read(int file, void *to, size_t bytes) {
    guards_announce(to, bytes, HOST_WRITES);
    return __read(file, to, bytes);
}

__attribute__((weak)) ssize_t write(int file, const void *from, size_t bytes) {
    guards_announce(from, bytes, HOST_MOVES);
    return __write(file, from, bytes);
}

/* C++'s streams write with this one. */
__attribute__((weak)) ssize_t writev(int file, const struct iovec *pieces, int count) {
    for (int i = 0; i < count; i++)
        guards_announce(pieces[i].iov_base, pieces[i].iov_len, HOST_MOVES);
    return syscall(SYS_writev, file, pieces, count);
}

__attribute__((weak)) ssize_t pread(int file, void *to, size_t bytes, off_t offset) {
    guards_announce(to, bytes, HOST_WRITES);
    return __pread64(file, to, bytes, offset);
}

__attribute__((weak)) ssize_t pwrite(int file, const void *from, size_t bytes, off_t offset) {
    guards_announce(from, bytes, HOST_MOVES);
    return __pwrite64(file, from, bytes, offset);
}

__attribute__((weak)) size_t fread(void *to, size_t size, size_t count, FILE *file) {
    guards_announce(to, size * count, HOST_WRITES);
    return _IO_fread(to, size, count, file);
}

__attribute__((weak)) size_t fwrite(const void *from, size_t size, size_t count, FILE *file) {
    guards_announce(from, size * count, HOST_MOVES);
    return _IO_fwrite(from, size, count, file);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
