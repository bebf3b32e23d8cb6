#ifndef PEERS_H
#define PEERS_H

#ifdef __cplusplus
extern "C" {
#endif

/* cublasSgemm in its default mode, which is float arithmetic. */
void multiply_by_cublas(const float *a, const float *b, float *c, int n, int m, int p);

#ifdef __cplusplus
}
#endif

#endif
