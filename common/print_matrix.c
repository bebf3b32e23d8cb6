#include "print_matrix.h"

#include <stdio.h>

void print_float_matrix(const char *name, const float *values, int rows, int cols) {
    printf("  %s =\n", name);
    for (int row = 0; row < rows; row++) {
        printf("  ");
        for (int col = 0; col < cols; col++)
            printf(" %12.6g", values[(size_t)row * cols + col]);
        printf("\n");
    }
}
