/* A struct of mixed types, with padding after `level`, `gain` and `is_valid`. */
#ifndef READINGS_H
#define READINGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    int8_t level;
    uint16_t counts[2];
    float gain;
    double value;
    uint64_t stamp;
    int32_t offset;
    bool is_valid;
} Reading;

/* Both arrays are in host memory. */
void advance(const Reading *in, Reading *out, size_t n);

#ifdef __cplusplus
}
#endif

#endif
