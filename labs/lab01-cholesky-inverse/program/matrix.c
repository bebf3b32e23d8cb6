#include "matrix.h"

#include "arguments.h"
#include "buffers.h"
#include "number_file.h"
#include "random.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

Matrix matrix_example(void) {
    static const float example[] = {2, 1, 1, 2};
    float *values = host_array(4, sizeof(float));
    memcpy(values, example, sizeof example);
    return (Matrix){.values = values, .n = 2};
}

Matrix matrix_generate(int n) {
    size_t order = (size_t)n;
    float *values = host_array(order * order, sizeof(float));
    Random random = {1};
    for (size_t row = 0; row < order; row++) {
        for (size_t col = 0; col < row; col++)
            values[row * order + col] = values[col * order + row] =
                (float)random_between(&random, -1, 1);
        /* A diagonal that outweighs the rest of its row makes the matrix positive definite. */
        values[row * order + row] = (float)random_between(&random, n, n + 1);
    }
    return (Matrix){.values = values, .n = n};
}

/* A matrix that was computed may be symmetric only up to rounding. That much is evened out. */
static void require_symmetry(const char *path, NumberTable *table) {
    size_t n = table->rows;
    float *a = table->values;
    for (size_t row = 1; row < n; row++) {
        for (size_t col = 0; col < row; col++) {
            double below = a[row * n + col], above = a[col * n + row];
            double scale = sqrt(fabs((double)a[row * n + row] * a[col * n + col]));
            if (fabs(below - above) > FLT_EPSILON * scale)
                refuse_input("%s:%zu: column %zu: the matrix is not symmetric: %.8g here, but %.8g "
                             "on line %zu, column %zu",
                             path, table->lines[row], col + 1, below, above, table->lines[col],
                             row + 1);
            a[row * n + col] = a[col * n + row];
        }
    }
}

Matrix matrix_load(const char *path) {
    NumberTable table = number_file_load(path, (size_t)MAX_FILE_ORDER * MAX_FILE_ORDER);
    if (table.rows != table.cols) {
        const char *advice = "";
        if (table.cols == table.rows + 1)
            advice = "; if the first column numbers the rows, remove it";
        else if (table.rows == table.cols + 1)
            advice = "; if the first row numbers the columns or gives the size, remove it";
        refuse_input("%s:%zu: the matrix that starts here is not square: it is %zu x %zu%s", path,
                     table.lines[0], table.rows, table.cols, advice);
    }
    require_symmetry(path, &table);
    return (Matrix){table.values, (int)table.rows, path, table.lines};
}

void matrix_free(Matrix *matrix) {
    free(matrix->values);
    free(matrix->lines);
}
