#ifndef PEERS_H
#define PEERS_H

#ifdef __cplusplus
extern "C" {
#endif

/* There only if cuSPARSE is. Each sets up when the matrix changes, in a call that is never timed.
 */
void spmv_by_cusparse(int rows, int cols, int entries, const int *row_start, const int *column,
                      const float *value, const float *x, float *y);

/* This one also studies the rows then, which a task may not. */
void spmv_by_prepared_cusparse(int rows, int cols, int entries, const int *row_start,
                               const int *column, const float *value, const float *x, float *y);

#ifdef __cplusplus
}
#endif

#endif
