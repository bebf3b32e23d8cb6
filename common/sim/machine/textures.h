/* Texture objects, as the runtime describes them and kernels read them. */
#ifndef SIM_TEXTURES_H
#define SIM_TEXTURES_H

#include "machine/machine.h"

enum { AXES = 3, CHANNELS = 4 };

/* In the order of the runtime's enumerations. */
typedef enum { CHANNEL_SIGNED, CHANNEL_UNSIGNED, CHANNEL_REAL } ChannelKind;
typedef enum { EDGE_WRAP, EDGE_CLAMP, EDGE_MIRROR, EDGE_BORDER } Edge;

/* Rows of texels, and slices of rows: either the depth of a volume, or layers. */
typedef struct {
    uint64_t address, pitch;
    uint32_t sizes[AXES]; /* at least 1 */
    unsigned channels, channel_bytes;
    ChannelKind kind;
} Texels;

typedef struct {
    Texels texels;
    bool is_buffer; /* linear memory, which has whole indices and nothing past its ends */
    bool filters, has_unit_coordinates, has_unit_values, is_destroyed;
    Edge edges[AXES];
    uint32_t border[CHANNELS]; /* as a texel would hold them */
} Texture;

/* Keeps a copy, which kernels find by `object`. */
void texture_add(uint64_t object, const Texture *texture);
Texture *texture_find(uint64_t object);

/* texels.c */

/* A filter's weights are fractions of this. */
enum { WHOLE = 256 };

/* One channel of the texels that a fetch mixes. */
typedef struct {
    unsigned count;
    uint32_t bits[1 << AXES];
    unsigned weights[1 << AXES];
} Blend;

/* The word that the fetch gives. */
uint32_t blended(const Texture *texture, const Blend *blend);

/* A channel of cudaTextureDesc's borderColor, in the texture's format. */
uint32_t border_bits(const Texture *texture, float colour);

/* tex */
void execute_fetch(Cursor *cursor);

#endif
