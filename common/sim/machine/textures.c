/* Fetching from a texture. Each texel that counts is read as a load from global memory. */
#include "machine/textures.h"

#include "base/alloc.h"
#include "machine/arithmetic.h"
#include "machine/transfer.h"

#include <math.h>

/* A filter's weights are fractions of this. */
enum { WHOLE = 256 };

enum { OUTSIDE = -1 };

static Texture *textures;
static size_t texture_count;
static Table texture_numbers;

void texture_add(uint64_t object, const Texture *texture) {
    *APPEND(textures, texture_count) = *texture;
    table_put(&texture_numbers, object, texture_count);
}

Texture *texture_find(uint64_t object) {
    uint64_t number = table_get(&texture_numbers, object);
    return number ? &textures[number - 1] : NULL;
}

/* Along one axis: the texels on either side of a coordinate, and the weight of the second. */
typedef struct {
    int64_t texels[2];
    unsigned weight;
} Neighbours;

static int64_t texel_at(int64_t index, int64_t size, Edge edge) {
    if (edge == EDGE_WRAP)
        return (index % size + size) % size;
    if (edge == EDGE_MIRROR) {
        int64_t there_and_back = texel_at(index, 2 * size, EDGE_WRAP);
        return there_and_back < size ? there_and_back : 2 * size - 1 - there_and_back;
    }
    if (index >= 0 && index < size)
        return index;
    return edge == EDGE_BORDER ? OUTSIDE : index < 0 ? 0 : size - 1;
}

static Neighbours neighbours(const Texture *texture, unsigned axis, float coordinate) {
    int64_t size = texture->texels.sizes[axis];
    Edge edge = texture->edges[axis];
    double place = isnan(coordinate) ? 0 : fmax(-0x1p30, fmin(coordinate, 0x1p30));
    if (texture->has_unit_coordinates)
        place *= (double)size;
    if (texture->filters)
        place = floor((place - 0.5) * WHOLE + 0.5) / WHOLE;
    int64_t first = (int64_t)floor(place);
    return (Neighbours){{texel_at(first, size, edge), texel_at(first + 1, size, edge)},
                        texture->filters ? (unsigned)((place - floor(place)) * WHOLE) : 0};
}

static void locate(const Cursor *cursor, const Texture *texture, unsigned lane,
                   const Lanes *const given[AXES], Neighbours around[AXES]) {
    Form form = cursor->op->form;
    bool has_layers = form.mode >= MODE_LAYERS_1D;
    unsigned axes = 1U + form.mode - (has_layers ? MODE_LAYERS_1D : MODE_1D);
    memset(around, 0, AXES * sizeof *around);
    if (has_layers)
        around[2].texels[0] =
            texel_at((uint32_t)given[0]->at[lane], texture->texels.sizes[2], EDGE_CLAMP);
    for (unsigned axis = 0; axis < axes; axis++) {
        uint64_t bits = given[has_layers + axis]->at[lane];
        if (form.source_type == TYPE_F32)
            around[axis] = neighbours(texture, axis, as_f32(bits));
        else
            around[axis].texels[0] =
                texel_at((int32_t)bits, texture->texels.sizes[axis], EDGE_BORDER);
    }
}

static unsigned weight_of(const Neighbours around[AXES], unsigned corner) {
    unsigned weight = WHOLE;
    for (unsigned axis = 0; axis < AXES; axis++) {
        unsigned far = (weight * around[axis].weight + WHOLE / 2) / WHOLE;
        weight = corner >> axis & 1 ? far : weight - far;
    }
    return weight;
}

static bool find_texel(const Texels *texels, const Neighbours around[AXES], unsigned corner,
                       uint64_t *address) {
    int64_t x = around[0].texels[corner & 1], y = around[1].texels[corner >> 1 & 1];
    int64_t z = around[2].texels[corner >> 2];
    *address = texels->address + (uint64_t)(z * texels->sizes[1] + y) * texels->pitch +
               (uint64_t)x * texels->channels * texels->channel_bytes;
    return x != OUTSIDE && y != OUTSIDE && z != OUTSIDE;
}

/* The word that a fetch gives for one channel of one texel. */
static uint32_t converted(const Texture *texture, uint64_t bits) {
    const Texels *texels = &texture->texels;
    if (texels->kind == CHANNEL_REAL)
        return (uint32_t)(texels->channel_bytes == 2
                              ? f32_bits((float)real_value(bits, TYPE_F16, 0))
                              : bits);
    Type narrowest = texels->kind == CHANNEL_SIGNED ? TYPE_S8 : TYPE_U8;
    Width width = width_of((Type)(narrowest + texels->channel_bytes / 2));
    int64_t value = (int64_t)extended(bits, width);
    if (!texture->has_unit_values)
        return (uint32_t)value;
    return (uint32_t)f32_bits(fmaxf(-1, (float)value / (float)(width.mask - width.sign)));
}

/* The results of the lanes that fetch from one texture. */
typedef struct {
    Lanes words[CHANNELS];
    double sums[CHANNELS][WARP_SIZE];
    Taint taints[CHANNELS];
    Neighbours around[WARP_SIZE][AXES];
} Fetch;

static void add_corner(const Cursor *cursor, const Texture *texture, unsigned corner,
                       Fetch *fetch) {
    const Texels *texels = &texture->texels;
    Transfer transfer = {0};
    unsigned weights[WARP_SIZE];
    LaneMask counting = 0, inside = 0;
    FOR_EACH_LANE (lane, cursor->lanes) {
        uint64_t *address = &transfer.registers[TRANSFER_ADDRESS].at[lane];
        weights[lane] = weight_of(fetch->around[lane], corner);
        counting |= weights[lane] ? lane_bit(lane) : 0;
        inside |= find_texel(texels, fetch->around[lane], corner, address) ? lane_bit(lane) : 0;
    }
    if (counting & inside)
        run_transfer(cursor, &transfer, OP_LD, counting & inside, texels->channel_bytes,
                     texels->channels);
    for (unsigned channel = 0; channel < texels->channels; channel++) {
        FOR_EACH_LANE (lane, counting) {
            uint32_t word = inside & lane_bit(lane)
                                ? converted(texture, transfer.registers[channel].at[lane])
                                : texture->border[channel];
            fetch->words[channel].at[lane] = word;
            fetch->sums[channel][lane] += (double)as_f32(word) * weights[lane] / WHOLE;
            taint_lane(&fetch->taints[channel], lane, tag_of_lane(transfer.taints[channel], lane));
        }
    }
}

static void fetch_from(const Cursor *cursor, const Texture *texture, Fetch *fetch) {
    Lanes scratch[AXES];
    const Lanes *given[AXES];
    for (unsigned axis = 0; axis < AXES; axis++) {
        require_defined(cursor, cursor->op->sources[1 + axis], USE_ADDRESS);
        given[axis] = read_operand(cursor, cursor->op->sources[1 + axis], &scratch[axis]);
    }
    FOR_EACH_LANE (lane, cursor->lanes)
        locate(cursor, texture, lane, given, fetch->around[lane]);
    for (unsigned corner = 0; corner < (texture->filters ? 1U << AXES : 1); corner++)
        add_corner(cursor, texture, corner, fetch);
    for (unsigned channel = 0; texture->filters && channel < CHANNELS; channel++) {
        FOR_EACH_LANE (lane, cursor->lanes)
            fetch->words[channel].at[lane] = f32_bits((float)fetch->sums[channel][lane]);
        fetch->taints[channel].computed = fetch->taints[channel].undefined;
    }
}

void execute_fetch(Cursor *cursor) {
    const Instruction *op = cursor->op;
    Lanes scratch;
    require_defined(cursor, op->sources[0], USE_ADDRESS);
    const Lanes *objects = read_operand(cursor, op->sources[0], &scratch);
    Fetch fetch = {0};
    Cursor alike = *cursor;
    for (LaneMask rest = cursor->lanes; rest; rest &= ~alike.lanes) {
        uint64_t object = objects->at[first_lane(rest)];
        alike.lanes = 0;
        FOR_EACH_LANE (lane, rest)
            alike.lanes |= objects->at[lane] == object ? lane_bit(lane) : 0;
        const Texture *texture = texture_find(object);
        if (texture && !texture->is_destroyed)
            fetch_from(&alike, texture, &fetch);
        else
            report_bad_texture(cursor, first_lane(rest), texture != NULL);
    }
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        write_result(cursor, op->results[channel], &fetch.words[channel]);
        set_taint(cursor, op->results[channel], cursor->lanes, fetch.taints[channel]);
    }
}
