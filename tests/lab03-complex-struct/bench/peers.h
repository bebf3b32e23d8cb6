#ifndef PEERS_H
#define PEERS_H

#include "complex_struct.h"

#ifdef __cplusplus
extern "C" {
#endif

void multiply_by_cub(const Complex *a, const Complex *b, Complex *out, size_t n);

#ifdef __cplusplus
}
#endif

#endif
