/* Which lane holds which element. In one register a group has part of a row, and each member a few
 * neighbours in it. The ISA says so for mma; for wmma it is left open, and follows the hardware. */
#include "machine/tiles.h"

void shape_tile(Tile *tile, const Matrices *matrices, Role role) {
    tile->rows = role == ROLE_B ? matrices->n : matrices->m;
    tile->columns = role < ROLE_C ? matrices->k : matrices->n;
    tile->element = matrices->fragments[role].element;
}

static unsigned first_of_lane(Spread spread, unsigned lane) {
    return spread.first + lane / MEMBERS * spread.group_step + lane % MEMBERS * spread.member_step;
}

void unpack_words(Tile *tile, Spread spread, LaneMask lanes, const Lanes *words, Taint taint) {
    unsigned bits = element_bits(tile->element);
    FOR_EACH_LANE (lane, lanes) {
        for (unsigned i = 0; i < spread.count; i++) {
            unsigned at = first_of_lane(spread, lane) + i * spread.element_step;
            tile->bits[at] = words->at[lane] >> (i * bits) & UINT64_MAX >> (64 - bits);
            tile->tags[at] = tag_of_lane(taint, lane);
        }
    }
}

/* As with any register, a word with a defined part counts as defined. */
Taint pack_words(const Tile *tile, Spread spread, LaneMask lanes, Lanes *words) {
    unsigned bits = element_bits(tile->element);
    Taint taint = {0};
    FOR_EACH_LANE (lane, lanes) {
        Tag tag = tile->tags[first_of_lane(spread, lane)];
        words->at[lane] = 0;
        for (unsigned i = 0; i < spread.count; i++) {
            unsigned at = first_of_lane(spread, lane) + i * spread.element_step;
            words->at[lane] |= tile->bits[at] << (i * bits);
            tag = tile->tags[at] == TAG_DEFINED ? TAG_DEFINED : tag;
        }
        taint_lane(&taint, lane, tag);
    }
    return taint;
}

static unsigned distinct_registers(const Tile *tile) {
    return tile->rows * tile->columns / (WARP_SIZE * elements_per_register(tile->element));
}

/* Registers take blocks of eight rows. The hardware's left factor and sums have 16 rows, so their
 * blocks come in pairs, one below the other. It runs 8×32 as the transposed product. */
static Spread spread_of(const Tile *tile, Role role, unsigned number) {
    bool is_transposed = role >= ROLE_C && tile->columns == 32;
    unsigned rows = is_transposed ? tile->columns : tile->rows;
    unsigned columns = is_transposed ? tile->rows : tile->columns;
    unsigned row_step = is_transposed ? 1 : columns, column_step = is_transposed ? rows : 1;
    unsigned count = elements_per_register(tile->element);
    unsigned run = role < ROLE_C ? count : 2; /* a member's neighbours */
    unsigned element = number % distinct_registers(tile) * count, block = element / run;
    unsigned stacked = rows > (role == ROLE_B ? 2 * GROUPS : GROUPS) ? 2 : 1;
    unsigned across = columns / (MEMBERS * run);
    unsigned row = (block % stacked + block / (stacked * across) * stacked) * GROUPS;
    unsigned column = block / stacked % across * MEMBERS * run + element % run;
    return (Spread){row * row_step + column * column_step, count, column_step, row_step,
                    run * column_step};
}

void read_fragments(const Cursor *cursor, Role role, Tile *tile) {
    const Matrices *matrices = cursor->op->matrices;
    shape_tile(tile, matrices, role);
    for (unsigned i = 0; i < distinct_registers(tile); i++) {
        Operand operand = matrices->fragments[role].registers[i];
        Lanes scratch;
        unpack_words(tile, spread_of(tile, role, i), ALL_LANES,
                     read_operand(cursor, operand, &scratch), taint_of(cursor, operand));
    }
}

void write_fragments(const Cursor *cursor, Role role, const Tile *tile) {
    const Fragment *fragment = &cursor->op->matrices->fragments[role];
    for (unsigned i = 0; i < fragment->count; i++) {
        Operand result = fragment->registers[i];
        Lanes *words = &cursor->registers[result.index];
        set_taint(cursor, result, ALL_LANES,
                  pack_words(tile, spread_of(tile, role, i), ALL_LANES, words));
    }
}
