/* From the bits of texels to the value that a fetch gives, rounded as on an H100. */
#include "machine/arithmetic.h"
#include "machine/textures.h"

#include <math.h>

static Width integer_width(const Texels *texels) {
    Type narrowest = texels->kind == CHANNEL_SIGNED ? TYPE_S8 : TYPE_U8;
    return width_of((Type)(narrowest + texels->channel_bytes / 2));
}

/* The integer that stands for 1. */
static double unit_of(Width width) {
    return (double)(width.sign ? width.sign - 1 : width.mask);
}

uint32_t border_bits(const Texture *texture, float colour) {
    const Texels *texels = &texture->texels;
    uint32_t bits = 0;
    memcpy(&bits, &colour, sizeof bits);
    if (texels->kind == CHANNEL_REAL && texels->channel_bytes == 2)
        return (uint32_t)real_result(colour, TYPE_F16, 0);
    if (!texture->has_unit_values)
        return bits;
    double clamped = fmin(fmax(colour, texels->kind == CHANNEL_SIGNED ? -1 : 0), 1);
    return (uint32_t)(int32_t)ceil(clamped * unit_of(integer_width(texels)) - 0.5);
}

static int exponent_of(double value, Type type) {
    int least = type == TYPE_F16 ? -14 : -126;
    return value == 0 || ilogb(value) < least ? least : ilogb(value);
}

/* The texels are cut four bits below the last digit of the largest. The sum is rounded to their
 * type, and at a tie away from zero. */
static uint32_t filtered_reals(const Blend *blend, Type type) {
    int fraction_bits = type == TYPE_F16 ? 10 : 23, top = exponent_of(0, type);
    uint32_t flags = type == TYPE_F32 ? FLAG_FTZ : 0;
    double values[1 << AXES], sum = -0.0;
    for (unsigned i = 0; i < blend->count; i++) {
        values[i] = real_value(blend->bits[i], type, flags);
        if (isfinite(values[i]) && exponent_of(values[i], type) > top)
            top = exponent_of(values[i], type);
    }
    double grain = ldexp(1, top - fraction_bits - 4);
    for (unsigned i = 0; i < blend->count; i++)
        sum += trunc(values[i] / grain) * grain * blend->weights[i] / WHOLE;
    if (isfinite(sum)) {
        grain = ldexp(1, exponent_of(sum, type) - fraction_bits);
        sum = round(sum / grain) * grain;
    }
    return (uint32_t)real_result(sum, TYPE_F32, FLAG_FTZ);
}

/* A filter makes integers of 16 bits. For signed bytes, shifts stand in for 32767 / 127. */
static int64_t filtered_integers(const Blend *blend, Width width) {
    int64_t sum = 0;
    for (unsigned i = 0; i < blend->count; i++)
        sum += (int64_t)extended(blend->bits[i], width) * blend->weights[i];
    if (width.bits == 8 && width.sign)
        return sum + (((sum >> 4) + (sum >> 12) + 4) >> 3);
    return (sum * (width.bits == 8 ? UINT16_MAX / UINT8_MAX : 1) + WHOLE / 2) >> 8;
}

static uint32_t scaled_integers(const Texture *texture, const Blend *blend) {
    Width width = integer_width(&texture->texels);
    double value = (double)(int64_t)extended(blend->bits[0], width) / unit_of(width);
    if (texture->filters)
        value = (double)filtered_integers(blend, width) / (width.sign ? INT16_MAX : UINT16_MAX);
    return (uint32_t)f32_bits((float)fmax(-1, value));
}

uint32_t blended(const Texture *texture, const Blend *blend) {
    const Texels *texels = &texture->texels;
    if (texture->has_unit_values)
        return scaled_integers(texture, blend);
    if (texels->kind != CHANNEL_REAL)
        return (uint32_t)extended(blend->bits[0], integer_width(texels));
    if (texels->channel_bytes == 2)
        return filtered_reals(blend, TYPE_F16);
    return texture->filters ? filtered_reals(blend, TYPE_F32) : blend->bits[0];
}
