/* What the macros of suite.h become. A grader's author needs only the two lists of options. */
#ifndef DECLARATION_H
#define DECLARATION_H

#include "fields.h"

#include <stdbool.h>

enum { MAX_PARAMETERS = 12 };

#define CASE_OPTIONS                                                                               \
    bool in_place;              /* the first output is the first input */                          \
    int shifts[MAX_PARAMETERS]; /* elements by which each array in turn is misaligned */           \
    bool gpu_only;              /* too slow for the simulator */                                   \
    bool drawn;                 /* the feedback shows which thread touched each element */         \
    bool timed;                 /* only estimated, from a sample of its blocks */                  \
    int variant;                /* for the grader's own functions */                               \
    const char *note;           /* shown after the call */

// NOLINTBEGIN(bugprone-macro-parentheses)
#define TASK_OPTIONS(Name)                                                                         \
    void (*fill)(Name * x);       /* changes the random inputs, or sets values */                  \
    void (*reference)(Name * x);  /* writes the outputs and x->result */                           \
    void (*mistakes)(Name * x);   /* after a wrong result; see could_be() */                       \
    void (*check)(const Name *x); /* sees the task's outputs, before they are compared */          \
    void (*rules)(const Name *x); /* sees them if rules_apply() */                                 \
    const char *name;             /* of the function, if not as it is called here */               \
    bool does_arithmetic;         /* every real output takes some, which kernels must do */        \
    bool may_call_libraries;      /* cuBLAS and cuSOLVER */                                        \
    bool follows_streams;         /* `rules` asks about the order and the time of the work */      \
    bool may_download;            /* the host may steer by values that it reads back */
// NOLINTEND(bugprone-macro-parentheses)

typedef struct {
    CASE_OPTIONS
} CaseOptions;

typedef struct {
    TASK_OPTIONS(void)
} TaskOptions;

enum { IS_INPUT = 1, IS_OUTPUT = 2, ON_HOST = 4, IS_RESULT = 8, IS_PINNED = 16 };

typedef struct {
    const char *name, *type;
    Kind kind;
    size_t bytes, offset; /* of an element; of the member */
    unsigned role;        /* 0 for a value */
    const char *constants;
    size_t dimensions[3], dimension_count; /* the first is a 1 that stands for none */
} Parameter;

static inline size_t parameter_length(const Parameter *parameter) {
    size_t length = 1;
    for (size_t i = 1; i <= parameter->dimension_count; i++)
        length *= parameter->dimensions[i];
    return length;
}

typedef struct {
    const char *function;
    const TaskOptions *options;
    size_t case_bytes;
    /* Fills in the parameters, with the result last if there is one, and returns their number. */
    size_t (*describe)(const void *x, Parameter *parameters);
    void (*call)(void *x);
} Declaration;

void try_declared(const Declaration *declared, const void *table, size_t count);

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression)
#define FOR_NUMBERS(X)                                                                             \
    X(signed char, KIND_SIGNED) X(short, KIND_SIGNED) X(int, KIND_SIGNED) X(long, KIND_SIGNED)     \
    X(long long, KIND_SIGNED) X(char, (char)-1 < 0 ? KIND_SIGNED : KIND_UNSIGNED)                  \
    X(unsigned char, KIND_UNSIGNED) X(unsigned short, KIND_UNSIGNED) X(unsigned, KIND_UNSIGNED)    \
    X(unsigned long, KIND_UNSIGNED) X(unsigned long long, KIND_UNSIGNED) X(bool, KIND_BOOL)        \
    X(float, KIND_REAL) X(double, KIND_REAL)
#define KIND_CASE(type, kind) type *: (kind), type(*)[]: (kind),
#define BYTES_CASE(type, kind) type(*)[]: sizeof(type),
#define KIND_AT(pointer) _Generic(pointer, FOR_NUMBERS(KIND_CASE) default: KIND_STRUCT)
#define NUMBER_BYTES_AT(pointer) _Generic(pointer, FOR_NUMBERS(BYTES_CASE) default: sizeof *(pointer))

/* EACH(f, between, context, a, b) gives f(context, a) between() f(context, b). */
#define EACH(f, between, context, ...)                                                             \
    THIRTEENTH(__VA_ARGS__, EACH_12, EACH_11, EACH_10, EACH_9, EACH_8, EACH_7, EACH_6, EACH_5,     \
               EACH_4, EACH_3, EACH_2, EACH_1, )(f, between, context, __VA_ARGS__)
#define THIRTEENTH(a, b, c, d, e, f, g, h, i, j, k, l, chosen, ...) chosen
#define EACH_1(f, s, c, a) f(c, a)
#define EACH_2(f, s, c, a, ...) f(c, a) s() EACH_1(f, s, c, __VA_ARGS__)
#define EACH_3(f, s, c, a, ...) f(c, a) s() EACH_2(f, s, c, __VA_ARGS__)
#define EACH_4(f, s, c, a, ...) f(c, a) s() EACH_3(f, s, c, __VA_ARGS__)
#define EACH_5(f, s, c, a, ...) f(c, a) s() EACH_4(f, s, c, __VA_ARGS__)
#define EACH_6(f, s, c, a, ...) f(c, a) s() EACH_5(f, s, c, __VA_ARGS__)
#define EACH_7(f, s, c, a, ...) f(c, a) s() EACH_6(f, s, c, __VA_ARGS__)
#define EACH_8(f, s, c, a, ...) f(c, a) s() EACH_7(f, s, c, __VA_ARGS__)
#define EACH_9(f, s, c, a, ...) f(c, a) s() EACH_8(f, s, c, __VA_ARGS__)
#define EACH_10(f, s, c, a, ...) f(c, a) s() EACH_9(f, s, c, __VA_ARGS__)
#define EACH_11(f, s, c, a, ...) f(c, a) s() EACH_10(f, s, c, __VA_ARGS__)
#define EACH_12(f, s, c, a, ...) f(c, a) s() EACH_11(f, s, c, __VA_ARGS__)
#define A_COMMA() ,
#define A_SPACE()

/* IF_VOID(type, a, b) gives a for `void`, and otherwise b. */
#define IF_VOID(type, yes, no) THIRD_OF(PROBE_##type, yes, no, )
#define PROBE_void ,
#define THIRD_OF(...) THIRD(__VA_ARGS__)
#define THIRD(a, b, c, ...) c

#define FIELD(type, name)                                                                          \
    {#name, offsetof(type, name), sizeof(((type *)0)->name), KIND_AT(&((type *)0)->name),          \
     NUMBER_BYTES_AT(&((type *)0)->name)}
#define DESCRIBE_STRUCT(type, ...)                                                                 \
    __attribute__((constructor)) static void describe_fields_of_##type(void) {                     \
        const StructField fields[] = {EACH(FIELD, A_COMMA, type, __VA_ARGS__)};                    \
        describe_struct(#type, sizeof(type), fields, sizeof fields / sizeof *fields);              \
    }                                                                                              \
    _Static_assert(1, "")

/* A parameter is (VALUE, type, name, constants) or (ARRAY, type, name, const, role, dimensions...). */
#define OPENED(...) __VA_ARGS__
#define AS(stage, parameter) AS_OPENED(stage, OPENED parameter)
#define AS_OPENED(stage, ...) AS_FORM(stage, __VA_ARGS__)
#define AS_FORM(stage, form, ...) stage##_##form(__VA_ARGS__)
#define MEMBER_VALUE(type, name, ...) type name;
#define MEMBER_ARRAY(type, name, ...) type *name;
#define LOCAL_VALUE(type, name, ...) __attribute__((unused)) type name = given_->name;
#define LOCAL_ARRAY(...)
#define TYPE_VALUE(type, ...) type
#define TYPE_ARRAY(type, name, qualifier, ...) qualifier type *
#define ARGUMENT_VALUE(type, name, ...) given_->name
#define ARGUMENT_ARRAY(type, name, ...) given_->name
#define ENTRY_START(type, name)                                                                    \
    #name, #type, KIND_AT((type *)0), sizeof(type), offsetof(__typeof__(*given_), name)
#define ENTRY_VALUE(type, name, list)                                                              \
    *next_++ = (Parameter){ENTRY_START(type, name), .constants = (list)};
#define ENTRY_ARRAY(type, name, qualifier, role, ...)                                              \
    *next_++ = (Parameter){ENTRY_START(type, name), role, NULL, {1, __VA_ARGS__},                  \
                           sizeof((size_t[]){1, __VA_ARGS__}) / sizeof(size_t) - 1};

#define DECLARE_SIGNATURE(Name, returned, ...)                                                     \
    typedef struct {                                                                               \
        union { CaseOptions options_; struct { CASE_OPTIONS }; };                                  \
        EACH(AS, A_SPACE, MEMBER, __VA_ARGS__)                                                     \
        IF_VOID(returned, , returned result;)                                                      \
    } Name;                                                                                        \
    static inline size_t describe_##Name(const void *x_, Parameter *all_) {                        \
        const Name *given_ = x_;                                                                   \
        Parameter *next_ = all_;                                                                   \
        __attribute__((unused)) int variant = given_->variant;                                     \
        EACH(AS, A_SPACE, LOCAL, __VA_ARGS__)                                                      \
        EACH(AS, A_SPACE, ENTRY, __VA_ARGS__)                                                      \
        IF_VOID(returned, , (*next_++ = (Parameter){ENTRY_START(returned, result), .role = IS_RESULT});) \
        return (size_t)(next_ - all_);                                                             \
    }                                                                                              \
    typedef returned Name##_function_(EACH(AS, A_COMMA, TYPE, __VA_ARGS__));                       \
    static inline void call_##Name(Name *given_, Name##_function_ *f_) {                           \
        IF_VOID(returned, , given_->result =) f_(EACH(AS, A_COMMA, ARGUMENT, __VA_ARGS__));        \
    }                                                                                              \
    _Static_assert(1, "")

#define DECLARE_TASK(function, Name, ...)                                                          \
    _Static_assert(__builtin_types_compatible_p(__typeof__(function), Name##_function_),           \
                   "the SIGNATURE " #Name " differs from the prototype of " #function              \
                   ": compare the types and their order; only an input array is const");           \
    typedef Name function##_case_;                                                                 \
    static void function##_call_(void *x) { call_##Name(x, function); }                            \
    static const union { struct { TASK_OPTIONS(Name) } typed; TaskOptions any; }                   \
        function##_options_ = {{__VA_ARGS__}};                                                     \
    static const Declaration function##_declaration_ = {                                           \
        #function, &function##_options_.any, sizeof(Name), describe_##Name, function##_call_}

#define TRY_CASES(function, ...)                                                                   \
    do {                                                                                           \
        const function##_case_ cases_[] = {__VA_ARGS__};                                           \
        try_declared(&function##_declaration_, cases_, sizeof cases_ / sizeof *cases_);            \
    } while (0)
// NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression)
// clang-format on

#endif
