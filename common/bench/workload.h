/** @file
 * A contest's arrays and check, made from the grader's SIGNATURE and reference. Those stand in a
 * header of tests/LAB/shared/, as static inline functions. The benchmark adds a case for each size:
 *
 *     static Scaling scaling(size_t n) {
 *         return (Scaling){.factor = 3, .n = n};
 *     }
 *
 *     WORKLOAD(scaling, Scaling, .reference = scale);
 *
 * Its contest then has OF_WORKLOAD(scaling), and steps that are called by `call_scaling`. The bytes
 * that count are those of the arrays.
 */
#ifndef WORKLOAD_H
#define WORKLOAD_H

#include "bench.h"
#include "suite.h"

#include <string.h>

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
#define WORKLOAD_OPTIONS(Name)                                                                     \
    void (*fill)(Name *x);                                                                         \
    void (*reference)(Name *x);   /* it may use tolerances_of(), as in the grader */               \
    double (*flops)(size_t size); /* the least that any method must do, if they are to count */    \
    bool is_elementwise;          /* so the host need hold and compute only one PERIOD */

#define WORKLOAD(name, Name, ...)                                                                  \
    static void *name##_case_(size_t size) {                                                       \
        return memcpy(new_on_host(1, sizeof(Name)), (Name[]){name(size)}, sizeof(Name));           \
    }                                                                                              \
    static Work name##_prepare_(size_t size) {                                                     \
        union { struct { WORKLOAD_OPTIONS(Name) } typed; Workload any; } all = {{__VA_ARGS__}};    \
        return prepare_workload(all.any, size, name##_case_, sizeof(Name), describe_##Name);       \
    }                                                                                              \
    static void call_##name(Function f) { call_##Name(workload_call, (Name##_function_ *)f); }     \
    _Static_assert(1, "")

#define OF_WORKLOAD(name)                                                                          \
    .prepare = name##_prepare_, .error = workload_error, .is_right = is_workload_right
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

typedef struct {
    WORKLOAD_OPTIONS(void)
} Workload;

extern void *workload_call;
Work prepare_workload(Workload workload, size_t size, void *(*case_of)(size_t size),
                      size_t case_bytes, size_t (*describe)(const void *x, Parameter *parameters));
double workload_error(void);
bool is_workload_right(void);

#endif
