/* Fetching from a texture. Each texel that counts is read as a load from global memory. */
#include "machine/textures.h"

#include "base/alloc.h"
#include "machine/transfer.h"

#include <math.h>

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
    if (size == 0)
        return OUTSIDE;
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
    if (texture->has_unit_coordinates) {
        /* Its fraction is cut to 21 bits, unless that would not tell the weights apart. */
        double steps = size * WHOLE <= 1 << 21 ? 0x1p21 : 0x1p25;
        place = floor(place * steps) / steps * (double)size;
    }
    if (texture->filters)
        place = floor((place - 0.5) * WHOLE + 0.5) / WHOLE;
    if (edge == EDGE_CLAMP)
        place = fmax(0, fmin(place, (double)size - 1));
    int64_t first = (int64_t)floor(place);
    return (Neighbours){{texel_at(first, size, edge), texel_at(first + 1, size, edge)},
                        texture->filters ? (unsigned)((place - floor(place)) * WHOLE) : 0};
}

static void locate(const Cursor *cursor, const Texture *texture, unsigned lane,
                   const Lanes *const given[AXES], Neighbours around[AXES]) {
    Mode mode = cursor->op->form.mode;
    const uint32_t *sizes = texture->texels.sizes;
    memset(around, 0, AXES * sizeof *around);
    if (texture->is_buffer) {
        around[0].texels[0] = texel_at((int32_t)given[0]->at[lane], sizes[0], EDGE_BORDER);
        return;
    }
    bool has_layers = mode >= MODE_LAYERS_1D;
    if (has_layers)
        around[2].texels[0] = texel_at((uint32_t)given[0]->at[lane], sizes[2], EDGE_CLAMP);
    for (unsigned axis = 0; axis < 1U + mode - (has_layers ? MODE_LAYERS_1D : MODE_1D); axis++)
        around[axis] = neighbours(texture, axis, as_f32(given[has_layers + axis]->at[lane]));
    /* It is a 2D fetch, whose filter can take in the border above. */
    if (mode == MODE_1D)
        around[1] = neighbours(texture, 1, 0);
}

/* The whole is parted along z, x and y in turn. A tie goes the way that it does on a GPU. */
static unsigned weight_of(const Neighbours around[AXES], unsigned corner) {
    static const unsigned ORDER[AXES] = {2, 0, 1};
    unsigned weight = WHOLE;
    for (const unsigned *axis = ORDER; axis < ORDER + AXES; axis++) {
        unsigned half = *axis == 1 && !(corner & 1) ? WHOLE / 2 - 1 : WHOLE / 2;
        unsigned far = (weight * around[*axis].weight + half) / WHOLE;
        weight = corner >> *axis & 1 ? far : weight - far;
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

/* What each lane reads, and its results. */
typedef struct {
    Lanes words[CHANNELS];
    Taint taints[CHANNELS];
    Neighbours around[WARP_SIZE][AXES];
    Blend blends[CHANNELS][WARP_SIZE];
} Fetch;

static void read_corner(const Cursor *cursor, const Texture *texture, unsigned corner,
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
            Blend *blend = &fetch->blends[channel][lane];
            blend->weights[blend->count] = weights[lane];
            blend->bits[blend->count++] = inside & lane_bit(lane)
                                              ? (uint32_t)transfer.registers[channel].at[lane]
                                              : texture->border[channel];
            taint_lane(&fetch->taints[channel], lane, tag_of_lane(transfer.taints[channel], lane));
        }
    }
}

static void fetch_from(const Cursor *cursor, const Texture *texture, Fetch *fetch) {
    if (texture->is_buffer != (cursor->op->form.source_type != TYPE_F32))
        report_unsupported_in_kernel(cursor,
                                     texture->is_buffer ? "anything but tex1Dfetch on"
                                                        : "tex1Dfetch on anything but",
                                     "linear memory");
    Lanes scratch[AXES];
    const Lanes *given[AXES];
    for (unsigned axis = 0; axis < AXES; axis++) {
        require_defined(cursor, cursor->op->sources[1 + axis], USE_ADDRESS);
        given[axis] = read_operand(cursor, cursor->op->sources[1 + axis], &scratch[axis]);
    }
    FOR_EACH_LANE (lane, cursor->lanes)
        locate(cursor, texture, lane, given, fetch->around[lane]);
    unsigned corners = !texture->filters ? 1 : cursor->op->form.mode == MODE_3D ? 8 : 4;
    for (unsigned corner = 0; corner < corners; corner++)
        read_corner(cursor, texture, corner, fetch);
    for (unsigned channel = 0; channel < texture->texels.channels; channel++)
        FOR_EACH_LANE (lane, cursor->lanes)
            fetch->words[channel].at[lane] = blended(texture, &fetch->blends[channel][lane]);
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
