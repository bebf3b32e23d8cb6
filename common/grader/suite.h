/** @file
 * What a task's grader is written with. It is a Criterion suite, and the task runs in another
 * process. The grader declares the function, says what it should compute, and tries it:
 *
 *     SIGNATURE(Scaling, void, VALUE(float, factor), IN(float, a, n), OUT(float, out, n),
 *               VALUE(size_t, n));
 *
 *     static void scale(Scaling *x) {
 *         for (size_t i = 0; i < x->n; i++)
 *             x->out[i] = x->factor * x->a[i];
 *     }
 *
 *     TASK(vector_scale, Scaling, .reference = scale);
 *
 *     Test(scale, plain_whole_blocks) {
 *         TRY(vector_scale, {.factor = 3, .n = 256}, {.factor = -2, .n = 1024});
 *     }
 *
 * A test whose name starts with `plain` counts towards that share of the points, one that starts
 * with `rule` towards `rules`, and any other towards `awkward`. A failed cr_expect() or cr_assert()
 * counts as a wrong result.
 */
#ifndef SUITE_H
#define SUITE_H

#include "declaration.h"
#include "rules.h"

#include <criterion/criterion.h>

/** Lists a struct's members, so that arrays of it can be filled, compared and shown. */
#define FIELDS(type, ...) DESCRIBE_STRUCT(type, __VA_ARGS__)

/** Makes `Name` a struct with a member for each parameter, `result` for what is returned, and the
 * members of CASE_OPTIONS. Up to 12 parameters follow, in order, each one of those below. */
#define SIGNATURE(Name, returned, ...) DECLARE_SIGNATURE(Name, returned, __VA_ARGS__)

/** A number or a struct that the case gives; ENUM lists its constants, from 0, to show them. */
#define VALUE(type, name) (VALUE, type, name, NULL)
#define ENUM(type, name, ...) (VALUE, type, name, #__VA_ARGS__)

/** An array in device memory, with its length, or its rows and columns, in terms of the values and
 * of `variant`. With neither it is one element. Inputs are const, random, and must come back
 * unchanged; outputs start as garbage. An array of 2³¹ elements or more holds no values: a few
 * blocks are run, to see that they reach far enough. For that, make it VAST. */
#define IN(type, name, ...) (ARRAY, type, name, const, IS_INPUT, __VA_ARGS__)
#define OUT(type, name, ...) (ARRAY, type, name, , IS_OUTPUT, __VA_ARGS__)
#define INOUT(type, name, ...) (ARRAY, type, name, , IS_INPUT | IS_OUTPUT, __VA_ARGS__)
#define VAST (((size_t)1 << 33) + 1001)

/** The same in host memory. A task with an output there must free what it allocates, and notice a
 * failed call. */
#define HOST_IN(type, name, ...) (ARRAY, type, name, const, ON_HOST | IS_INPUT, __VA_ARGS__)
#define HOST_OUT(type, name, ...) (ARRAY, type, name, , ON_HOST | IS_OUTPUT, __VA_ARGS__)
#define HOST_INOUT(type, name, ...)                                                                \
    (ARRAY, type, name, , ON_HOST | IS_INPUT | IS_OUTPUT, __VA_ARGS__)

/** The same in pinned host memory, which no work may still be using when the task returns. */
#define PINNED_IN(type, name, ...)                                                                 \
    (ARRAY, type, name, const, ON_HOST | IS_PINNED | IS_INPUT, __VA_ARGS__)
#define PINNED_INOUT(type, name, ...)                                                              \
    (ARRAY, type, name, , ON_HOST | IS_PINNED | IS_INPUT | IS_OUTPUT, __VA_ARGS__)

/** Ties a function to its signature. `function` may be one of the grader's own that calls the
 * task's. After them come, by name, the members of TASK_OPTIONS. */
#define TASK(function, Name, ...) DECLARE_TASK(function, Name, __VA_ARGS__)

/** Calls the task with each case in turn, in one process: twice, with fresh values, and the second
 * time with its blocks in reverse order. List the smallest first. */
#define TRY(function, ...) TRY_CASES(function, __VA_ARGS__)

/** For `fill`: the seed picks these. The first is from 0.5 to 2 in size and of either sign, as the
 * reals of an input are, so that every term of a sum shows. */
double random_real(void);
uint64_t random_bits(void);

/** For `fill`: whether this is the second of TRY's two calls. */
bool is_second_call(void);

/** Zeroed memory that lasts for this call of the task. */
void *scratch_array(size_t count, size_t size);

/** For `reference`: how far each number of an output, or of `&x->result`, may be off. They start at
 * 0. INFINITY leaves a number unspecified. `output` may point inside an array, as in
 * `*tolerances_of(&x->out[i].mass) = 1e-6`. */
double *tolerances_of(const void *output);

/** For `mistakes`: the outputs now hold what this mistake gives. They are then put back. */
void could_be(const char *cause);

/** For `check` and `rules`: what the task was given for one of x's arrays. */
const void *as_given(const void *array);

/** For `rules`: what the launches that did the work have done to the output of one element. */
SimWatch result_updates(void);

#endif
