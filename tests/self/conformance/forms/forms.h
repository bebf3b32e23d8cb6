/* What the generated kernels and the program that runs them share. */
#ifndef FORMS_H
#define FORMS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each form runs on SAMPLES threads. An approximate one shows the first SHOWN_SAMPLES results,
 * among which is every edge value of its first operand. */
enum { SAMPLES = 4096, SHOWN_SAMPLES = 80, INPUTS = 4, BLOCK_THREADS = 256, KERNEL_FORMS = 32 };

/* The kinds of value that an operand can be given, with their widths in bits; see forms.txt. */
// clang-format off
#define POOLS(X)                                                                                   \
    X(pred, 1) X(b16, 16) X(b32, 32) X(b64, 64)                                                    \
    X(f16, 16) X(bf16, 16) X(f16x2, 32) X(bf16x2, 32) X(f32, 32) X(f64, 64)                        \
    X(angle, 32) X(count, 32) X(lane, 32) X(few32, 32) X(few64, 64) X(members, 32)
// clang-format on

#define POOL_CONSTANT(name, bits) POOL_##name,
typedef enum { POOLS(POOL_CONSTANT) POOL_COUNT } Pool;

typedef struct {
    uint64_t values[POOL_COUNT][INPUTS][SAMPLES];
} Samples;

typedef struct {
    const char *text;
    const char *tolerance; /* the result's type and the bounds; NULL if the form is exact */
    int pools[INPUTS];     /* -1 for an absent operand */
} TestedForm;

/* Kernel k computes the forms from k * KERNEL_FORMS on. */
typedef void FormKernel(const Samples *samples, uint64_t *results, uint64_t *cells);

extern const TestedForm FORMS[];
extern FormKernel *const KERNELS[];
extern const size_t FORM_COUNT;

void fill_samples(Samples *samples);

#ifdef __cplusplus
}
#endif

#endif
