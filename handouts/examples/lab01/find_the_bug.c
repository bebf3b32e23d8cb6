/* The determinant of [[2, x], [x, 2]], from its Cholesky factor. It has three faults. */
#include "buffers.h"
#include "cusolver_calls.h"

#include <assert.h>
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    float x = argc > 1 ? strtof(argv[1], NULL) : 1;
    float matrix[4] = {2, x, x, 2};
    float *factor = device_array_from(matrix, 4, sizeof(float));
    int *verdict = device_array(1, sizeof(int));

    cusolverDnHandle_t handle = NULL;
    cublasFillMode_t uplo = CUBLAS_FILL_MODE_LOWER;
    int room = 0;
    assert(!cusolverDnCreate(&handle));
    assert(!cusolverDnSpotrf_bufferSize(handle, uplo, 2, factor, 2, &room));
    float *workspace = device_array(room, sizeof(float));
    assert(!cusolverDnSpotrf(handle, uplo, 2, factor, 2, workspace, room, verdict));
    assert(!cudaMemcpy(matrix, factor, sizeof matrix, cudaMemcpyDeviceToHost));

    float diagonal = matrix[0] * matrix[3];
    printf("The determinant is %g.\n", diagonal * diagonal);
    cudaFree(workspace);
    cudaFree(verdict);
    cudaFree(factor);
}
