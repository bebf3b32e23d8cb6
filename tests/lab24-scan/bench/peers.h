#ifndef PEERS_H
#define PEERS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

void scan_by_cub(const unsigned *in, unsigned *out, size_t n);

#ifdef __cplusplus
}
#endif

#endif
