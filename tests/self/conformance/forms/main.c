/* usage: forms [FORM]
 * Runs every form and prints a line for each: a hash of its results, or if it is approximate, its
 * bounds and first results. Given one form's text, prints that form's operands and results. */
#include "forms.h"

#include "cuda_check.h"

#include <inttypes.h>
#include <string.h>

static Samples samples;
static uint64_t results[KERNEL_FORMS][SAMPLES];

static uint32_t hash_of(const uint64_t values[SAMPLES]) {
    uint64_t hash = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        hash = (hash + values[i] + 1) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return (uint32_t)hash;
}

static void print_summary(const TestedForm *form, const uint64_t values[SAMPLES]) {
    if (!form->tolerance) {
        printf("%s\t%08" PRIx32 "\n", form->text, hash_of(values));
        return;
    }
    printf("%s\t~ %s:", form->text, form->tolerance);
    for (size_t i = 0; i < SHOWN_SAMPLES; i++)
        printf(" %" PRIx64, values[i]);
    putchar('\n');
}

static void print_samples(const TestedForm *form, const uint64_t values[SAMPLES]) {
    for (size_t i = 0; i < SAMPLES; i++) {
        for (size_t input = 0; input < INPUTS; input++)
            if (form->pools[input] >= 0)
                printf("%" PRIx64 " ", samples.values[form->pools[input]][input][i]);
        printf("-> %" PRIx64 "\n", values[i]);
    }
}

int main(int argc, char **argv) {
    const char *wanted = argc > 1 ? argv[1] : NULL;
    void *on_device[3] = {0}; /* the kernels' arguments */
    CUDA_CHECK(cudaMalloc(&on_device[0], sizeof samples));
    CUDA_CHECK(cudaMalloc(&on_device[1], sizeof results));
    CUDA_CHECK(cudaMalloc(&on_device[2], sizeof results[0]));
    fill_samples(&samples);
    CUDA_CHECK(cudaMemcpy(on_device[0], &samples, sizeof samples, cudaMemcpyHostToDevice));
    size_t printed = 0;
    for (size_t i = 0; i < FORM_COUNT; i++) {
        if (wanted && (printed > 0 || strcmp(wanted, FORMS[i].text) != 0))
            continue;
        if (wanted || i % KERNEL_FORMS == 0) {
            void *arguments[] = {&on_device[0], &on_device[1], &on_device[2]};
            CUDA_CHECK(cudaLaunchKernel((const void *)KERNELS[i / KERNEL_FORMS],
                                        (dim3){SAMPLES / BLOCK_THREADS, 1, 1},
                                        (dim3){BLOCK_THREADS, 1, 1}, arguments, 0, NULL));
            CUDA_CHECK(cudaMemcpy(results, on_device[1], sizeof results, cudaMemcpyDeviceToHost));
        }
        (wanted ? print_samples : print_summary)(&FORMS[i], results[i % KERNEL_FORMS]);
        printed++;
    }
    for (size_t i = 0; i < 3; i++)
        CUDA_CHECK(cudaFree(on_device[i]));
    if (printed == 0)
        fprintf(stderr, "forms.txt has no form '%s'\n", wanted);
    return printed > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
