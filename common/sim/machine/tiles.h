/* A whole matrix of the tensor cores, gathered from a warp's registers or from memory. */
#ifndef SIM_TILES_H
#define SIM_TILES_H

#include "machine/transfer.h"
#include "ptx/matrices.h"

/* A warp is eight groups of four members. */
enum { GROUPS = 8, MEMBERS = 4 };

/* Row by row. B is kept transposed, so that its rows have k elements as A's do. */
typedef struct {
    unsigned rows, columns;
    Element element;
    uint64_t bits[MAX_MATRIX_ELEMENTS];
    Tag tags[MAX_MATRIX_ELEMENTS];
} Tile;

/* tiles.c */
void shape_tile(Tile *tile, const Matrices *matrices, Role role);
void read_fragments(const Cursor *cursor, Role role, Tile *tile);
void write_fragments(const Cursor *cursor, Role role, const Tile *tile);

/* Between each lane's word and `count` elements of the tile. Lane l has those from
 * first + l / 4 * group_step + l % 4 * member_step on. */
typedef struct {
    unsigned first, count, element_step, group_step, member_step;
} Spread;

void unpack_words(Tile *tile, Spread spread, LaneMask lanes, const Lanes *words, Taint taint);
Taint pack_words(const Tile *tile, Spread spread, LaneMask lanes, Lanes *words);

/* products.c */
void multiply_matrices(const Cursor *cursor);

#endif
