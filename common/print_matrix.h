/** @file
 * A matrix on the screen.
 */
#ifndef PRINT_MATRIX_H
#define PRINT_MATRIX_H

#ifdef __cplusplus
extern "C" {
#endif

/** Prints a row-major matrix under its name, indented, to six digits. */
void print_float_matrix(const char *name, const float *values, int rows, int cols);

#ifdef __cplusplus
}
#endif

#endif
