/* cuRAND's host calls. They are part of every simulator, and most programs have no use for cuRAND's
 * header, so its few constants are restated here. */
#include "libraries/call.h"
#include "libraries/random_bits.h"

#include "base/alloc.h"
#include "machine/host.h"

#include <math.h>
#include <stdlib.h>

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

typedef enum {
    STATUS_SUCCESS = 0,
    STATUS_NOT_INITIALIZED = 101,
    STATUS_TYPE_ERROR = 103,
    STATUS_OUT_OF_RANGE = 104,
    STATUS_LENGTH_NOT_MULTIPLE = 105,
    STATUS_PREEXISTING_FAILURE = 202,
} Status;

enum { TYPE_DEFAULT = 100, TYPE_XORWOW = 101, TYPE_PHILOX = 161 };
enum { ORDER_BEST = 100, ORDER_DEFAULT, ORDER_SEEDED, ORDER_LEGACY, ORDER_DYNAMIC };

typedef struct {
    bool is_philox, is_on_host, is_seeded;
    uint64_t seed;
    uint64_t position; /* counts results; for XORWOW, two normal numbers are one */
    Xorwow streams[XORWOW_STREAMS];
} Generator;

static Generator *generator_of(const void *handle, const char *function) {
    const Handle *found = handle_find(handle, function);
    return found ? found->state : NULL;
}

static const char *lacking_generator(int type) {
    switch (type) {
    case 121: return "MRG32k3a";
    case 141: return "MTGP32";
    case 142: return "MT19937";
    default: return type >= 200 && type <= 204 ? "Sobol" : NULL;
    }
}

static Status create(Handle **handle, int type, bool is_on_host) {
    if (lacking_generator(type))
        finding_unsupported(calling_place(),
                            "the simulator's cuRAND has XORWOW and Philox, and lacks %s",
                            lacking_generator(type));
    if (type != TYPE_DEFAULT && type != TYPE_XORWOW && type != TYPE_PHILOX)
        return STATUS_TYPE_ERROR;
    if (!handle)
        return STATUS_NOT_INITIALIZED;
    Generator *generator = must_calloc(1, sizeof *generator);
    generator->is_philox = type == TYPE_PHILOX;
    generator->is_on_host = is_on_host;
    *handle = handle_create("cuRAND generator");
    (*handle)->state = generator;
    return STATUS_SUCCESS;
}

Status curandCreateGenerator(Handle **generator, int type) {
    return create(generator, type, false);
}

Status curandCreateGeneratorHost(Handle **generator, int type) {
    return create(generator, type, true);
}

static Status status_of(CallState state) {
    return state == CALL_NO_HANDLE ? STATUS_NOT_INITIALIZED
           : state == CALL_FAULTED ? STATUS_PREEXISTING_FAILURE
                                   : STATUS_SUCCESS;
}

Status curandDestroyGenerator(const void *handle) {
    Generator *generator = generator_of(handle, __func__);
    free(generator);
    return generator ? status_of(library_destroy(handle, __func__)) : STATUS_NOT_INITIALIZED;
}

Status curandSetStream(const void *handle, cudaStream_t stream) {
    return status_of(library_set_stream(handle, stream, __func__));
}

/* Seeding waits for the first use, which gives the same numbers. */
Status curandGenerateSeeds(const void *handle) {
    return generator_of(handle, __func__) ? STATUS_SUCCESS : STATUS_NOT_INITIALIZED;
}

/* A new seed keeps the position. */
Status curandSetPseudoRandomGeneratorSeed(const void *handle, unsigned long long seed) {
    Generator *generator = generator_of(handle, __func__);
    if (!generator)
        return STATUS_NOT_INITIALIZED;
    if (generator->is_philox && generator->is_seeded)
        finding_unsupported(calling_place(),
                            "the simulator's Philox cannot be seeded again once used");
    generator->seed = seed;
    generator->is_seeded = false;
    return STATUS_SUCCESS;
}

Status curandSetGeneratorOffset(const void *handle, unsigned long long offset) {
    Generator *generator = generator_of(handle, __func__);
    if (!generator)
        return STATUS_NOT_INITIALIZED;
    generator->position = offset;
    generator->is_seeded = false;
    return STATUS_SUCCESS;
}

Status curandSetGeneratorOrdering(const void *handle, int order) {
    Generator *generator = generator_of(handle, __func__);
    if (!generator)
        return STATUS_NOT_INITIALIZED;
    if ((order == ORDER_SEEDED && !generator->is_philox) ||
        (order == ORDER_DYNAMIC && !generator->is_on_host))
        finding_unsupported(calling_place(), "the simulator lacks CURAND_ORDERING_PSEUDO_%s",
                            order == ORDER_SEEDED ? "SEEDED" : "DYNAMIC");
    if (order != ORDER_BEST && order != ORDER_DEFAULT && order != ORDER_LEGACY)
        return STATUS_OUT_OF_RANGE;
    generator->is_seeded &= generator->is_philox; /* XORWOW's streams start afresh */
    return STATUS_SUCCESS;
}

typedef struct {
    enum { BITS, UNIFORM, NORMAL, LOG_NORMAL } shape;
    size_t bytes; /* of one result */
    double mean, deviation;
} Distribution;

/* The bits for the result at a position: 32 of them, or 53 for a double. */
TAKES_NO_TURN static uint64_t draw(Generator *generator, uint64_t position, size_t bytes) {
    if (generator->is_philox)
        return philox_word(generator->seed, position);
    Xorwow *stream = &generator->streams[position % XORWOW_STREAMS];
    uint64_t bits = xorwow_next(stream);
    return bytes == sizeof(double) ? bits ^ (uint64_t)xorwow_next(stream) << (53 - 32) : bits;
}

/* Above 0, and at most 1. */
TAKES_NO_TURN static double fraction(uint64_t bits, size_t bytes) {
    return bytes == sizeof(float) ? (float)bits * 0x1p-32F + 0x1p-33F
                                  : (double)bits * 0x1p-53 + 0x1p-54;
}

/* Box and Muller's pair of normal numbers, from the two draws at an even `index`. */
TAKES_NO_TURN static void draw_normals(Generator *generator, uint64_t index, size_t bytes,
                                       double pair[2]) {
    uint64_t first = generator->is_philox ? index : index / 2;
    uint64_t second = generator->is_philox ? index + 1 : first;
    double radius = sqrt(-2 * log(fraction(draw(generator, first, bytes), bytes)));
    double angle = 2 * M_PI * fraction(draw(generator, second, bytes), bytes);
    pair[0] = radius * sin(angle);
    pair[1] = radius * cos(angle);
}

static void fill(Generator *generator, Distribution of, void *results, size_t count) {
    const Call elements = {.element_bytes = of.bytes};
    if (!generator->is_philox && !generator->is_seeded)
        xorwow_seed(generator->streams, generator->seed, generator->position);
    generator->is_seeded = true;
    unsigned each = of.shape >= NORMAL && !generator->is_philox ? 2 : 1;
    double pair[2];
    for (size_t i = 0; i < count; i++) {
        uint64_t index = generator->position * each + i;
        if (of.shape == BITS) {
            ((uint32_t *)results)[i] = (uint32_t)draw(generator, index, of.bytes);
        } else if (of.shape == UNIFORM) {
            set_element(&elements, results, (int64_t)i,
                        fraction(draw(generator, index, of.bytes), of.bytes));
        } else {
            if (i == 0 || index % 2 == 0)
                draw_normals(generator, index - index % 2, of.bytes, pair);
            double value = of.mean + of.deviation * pair[index % 2];
            set_element(&elements, results, (int64_t)i, of.shape == NORMAL ? value : exp(value));
        }
    }
    generator->position += count / each;
}

static void fill_on_host(const char *function, Generator *generator, Distribution of, void *output,
                         size_t count) {
    Span span = find_span(output, count * of.bytes, function, "the output");
    if (span.kind == SPAN_DEVICE && finding_begin(FINDING_DEVICE_POINTER, calling_place(),
                                                  "the output of %s is in device memory", function))
        finding_end("A generator from curandCreateGeneratorHost fills the host's memory.");
    if (span.kind == SPAN_DEVICE || span.kind == SPAN_BAD)
        return;
    void *results = must_calloc(count, of.bytes);
    fill(generator, of, results, count);
    host_write(output, results, count * of.bytes);
    free(results);
}

static Status generate(const char *function, const void *handle, void *output, size_t count,
                       Distribution of) {
    Generator *generator = generator_of(handle, function);
    if (!generator)
        return STATUS_NOT_INITIALIZED;
    if (of.shape >= NORMAL && count % 2 && !generator->is_philox)
        return STATUS_LENGTH_NOT_MULTIPLE;
    if (generator->is_philox && of.bytes == sizeof(double))
        finding_unsupported(calling_place(), "the simulator's Philox lacks %s", function);
    if (count == 0)
        return STATUS_SUCCESS;
    if (generator->is_on_host) {
        fill_on_host(function, generator, of, output, count);
        return STATUS_SUCCESS;
    }
    /* XORWOW stores a pair of normal floats at once, which must be aligned for that. */
    size_t each = of.shape >= NORMAL && !generator->is_philox && of.bytes == sizeof(float) ? 2 : 1;
    Call call = call_begin(function, handle, each * of.bytes);
    Matrix column = whole("the output", output, (int64_t)(count / each), 1, (int64_t)count);
    void *results = call_writes(&call, column, false);
    if (is_good(&call))
        fill(generator, of, results, count);
    return status_of(call_end(&call));
}

Status curandGenerate(const void *handle, unsigned *output, size_t count) {
    return generate(__func__, handle, output, count, (Distribution){BITS, sizeof *output, 0, 0});
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define ROUTINES(suffix, real)                                                                     \
    Status curandGenerateUniform##suffix(const void *handle, real *output, size_t count) {         \
        return generate(__func__, handle, output, count,                                           \
                        (Distribution){UNIFORM, sizeof(real), 0, 0});                              \
    }                                                                                              \
    Status curandGenerateNormal##suffix(const void *handle, real *output, size_t count, real mean, \
                                        real deviation) {                                          \
        return generate(__func__, handle, output, count,                                           \
                        (Distribution){NORMAL, sizeof(real), mean, deviation});                    \
    }                                                                                              \
    Status curandGenerateLogNormal##suffix(const void *handle, real *output, size_t count,         \
                                           real mean, real deviation) {                            \
        return generate(__func__, handle, output, count,                                           \
                        (Distribution){LOG_NORMAL, sizeof(real), mean, deviation});                \
    }
// NOLINTEND(bugprone-macro-parentheses)

ROUTINES(, float)
ROUTINES(Double, double)
