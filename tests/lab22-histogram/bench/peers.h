#ifndef PEERS_H
#define PEERS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

void histogram_by_cub(const unsigned char *bytes, size_t n, unsigned *counts);

#ifdef __cplusplus
}
#endif

#endif
