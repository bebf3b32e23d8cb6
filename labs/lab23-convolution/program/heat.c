#include "heat.h"

#include "answer_check.h"
#include "buffers.h"
#include "convolution.h"
#include "cuda_check.h"
#include "lab_program.h"

#include <string.h>

enum { N = 17, POINTS = N * N * N, STEPS = 8 };

/* They add up to 1, so no heat is made or lost inside. */
static const float CENTRE = 0.25F, SIDE = 0.125F;

/* Each step reads one grid and writes the other. An even number of them ends in the first. */
static void take_steps(void *context) {
    float **grids = context;
    for (int step = 0; step < STEPS; step++)
        stencil_step(grids[step % 2], grids[1 - step % 2], N, N, N, CENTRE, SIDE);
}

static void step_on_host(float grid[N][N][N]) {
    static float old[N][N][N];
    memcpy(old, grid, sizeof old);
    for (int z = 1; z < N - 1; z++)
        for (int y = 1; y < N - 1; y++)
            for (int x = 1; x < N - 1; x++)
                grid[z][y][x] = CENTRE * old[z][y][x] +
                                SIDE * (old[z][y][x - 1] + old[z][y][x + 1] + old[z][y - 1][x] +
                                        old[z][y + 1][x] + old[z - 1][y][x] + old[z + 1][y][x]);
}

bool spread_heat(void) {
    static float due[N][N][N], got[N][N][N];
    due[N / 2][N / 2][N / 2] = 1000;
    float *grids[] = {device_array_from(due, POINTS, sizeof(float)),
                      device_array(POINTS, sizeof(float))};
    printf("\nstencil_step, %d times, on 1000 degrees in the middle of a cold cube:\n", STEPS);
    ProgramStep step = {"stencil_step", take_steps, grids, TIMER_EVENTS,
                        .bytes = 2.0 * STEPS * sizeof got};
    AnswerCheck check = {0};
    if (program_step_run(&step)) {
        CUDA_CHECK(cudaMemcpy(got, grids[0], sizeof got, cudaMemcpyDeviceToHost));
        for (int i = 0; i < STEPS; i++)
            step_on_host(due);
        for (int i = 0; i < POINTS; i++) {
            int z = i / (N * N), y = i / N % N, x = i % N;
            answer_compare(&check, got[z][y][x], due[z][y][x], 1e-3, "(%d, %d, %d)", x, y, z);
        }
        printf("  along x:");
        for (int x = N / 2 - 5; x <= N / 2 + 5; x++)
            printf(" %.1f", got[N / 2][N / 2][x]);
        putchar('\n');
        answer_report(&check);
        program_step_print_cost(&step);
    }
    CUDA_CHECK(cudaFree(grids[0]));
    CUDA_CHECK(cudaFree(grids[1]));
    return check.wrong == 0;
}
