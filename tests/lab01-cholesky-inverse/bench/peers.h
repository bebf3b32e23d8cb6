/* NVIDIA's ways to invert, with the signatures of the challenges. */
#ifndef PEERS_H
#define PEERS_H

#include "cholesky_inverse.h"

typedef __typeof__(spd_inverse_fast) InvertLarge;
typedef __typeof__(spd_inverse_batched) InvertMany;

/* Makes the workspace and the arrays of pointers, so that no library is timed on that. */
void prepare_peers(cusolverDnHandle_t solver, cublasHandle_t blas, float *a, float *inverse, int n,
                   int count);

InvertLarge invert_by_potrs, invert_by_potri;
InvertMany invert_by_matinv, invert_by_trsm;

#endif
