/* Transposing a square matrix. The results must be exact. */
#include "../shared/transposing.h"
#include "peers.h"
#include "workload.h"

#pragma weak transpose_naive
#pragma weak transpose_tiled
#pragma weak transpose_fast
#pragma weak transpose_by_cublas
#pragma weak copy_matrix

static Transposing square(size_t n) {
    return (Transposing){SHAPE((int)n, (int)n)};
}

WORKLOAD(square, Transposing, .reference = transpose);

static const Contest contests[] = {
    {"lab21-transpose", "lab21-transpose", "Transposing n x n floats", "n",
     .sizes = {1024, 2048, 4096, 8192}, .simulator_size = 256, .largest = 32768,
     .measure = SHOW_BYTES, OF_WORKLOAD(square),
     .steps = {{STEP(transpose_naive, "naive.cu", call_square)},
               {STEP(transpose_tiled, "tiled.cu", call_square)},
               {STEP(transpose_fast, "fast.cu", call_square)},
               {LIBRARY("cublasSgeam", transpose_by_cublas, call_square)},
               {LIBRARY("a device copy", copy_matrix, call_square), .is_yardstick = true}}},
};

CONTESTS(contests)
