/* What the graders of the scalar products share. */
#ifndef DOT_H
#define DOT_H

#include "grader.h"

// clang-format off
/* n, blocks, threads, the result's storage, and whether the vectors are lengthened beyond an int */
#define DOT_CASES(...)                                                                             \
    {PLAIN, {64, 2, 32, __VA_ARGS__}},                                                             \
    {PLAIN, {1024, 4, 64, __VA_ARGS__}},                                                           \
    {PLAIN | LARGE, {8192, 16, 256, __VA_ARGS__}},                                                 \
    {AWKWARD, {0, 2, 32, __VA_ARGS__}},                                                            \
    {AWKWARD, {1, 1, 1, __VA_ARGS__}},                                                             \
    {AWKWARD, {5, 3, 7, __VA_ARGS__}},                                                             \
    {AWKWARD, {50, 9, 1, __VA_ARGS__}},                                                            \
    {AWKWARD | PROBE, {1001, 5, 33, __VA_ARGS__}},                                                 \
    {AWKWARD | LARGE, {1201, 67, 6, __VA_ARGS__}},                                                 \
    {AWKWARD | LARGE, {3001, 2, 1000, __VA_ARGS__}},                                               \
    {AWKWARD | LARGE, {2500, 3, 1024, __VA_ARGS__}},                                               \
    {AWKWARD | LARGE | GPU_ONLY, {1000003, 1000, 100, __VA_ARGS__}},                               \
    {AWKWARD | LARGE | GPU_ONLY, {5003, 1001, 256, __VA_ARGS__, true}}
// clang-format on

typedef struct {
    size_t n;
    size_t zeros; /* of the n terms, those that only lengthen the vectors */
    int blocks, threads;
    Array *v, *w, *result;
    const SimWatch *updates;
} Dot;

/* `v` and `w` are left out unless `with_vectors`. */
Dot new_dot(const int *sizes, Storage result, bool with_vectors);
void expect_dot(Dot dot);

typedef enum { BY_ATOMIC = 1, BY_LOCK = 2 } Finish;

/* The given grid, the three stages, and one of the `finishes`. */
void require_stages(Dot dot, unsigned finishes);

#endif
