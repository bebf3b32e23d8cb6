#ifndef PEERS_H
#define PEERS_H

#include "vector_calculator.h"

#ifdef __cplusplus
extern "C" {
#endif

/* It adds, whatever `op` is. */
void add_by_cub(VectorOp op, const float *a, const float *b, float *out, size_t n);

#ifdef __cplusplus
}
#endif

#endif
