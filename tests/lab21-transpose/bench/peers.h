#ifndef PEERS_H
#define PEERS_H

void transpose_by_cublas(const float *in, float *out, int rows, int cols);
void copy_matrix(const float *in, float *out, int rows, int cols);

#endif
