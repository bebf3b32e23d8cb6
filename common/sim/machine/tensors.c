/* The instructions of the tensor cores, and how they move matrices. A whole warp makes each. */
#include "machine/tiles.h"

enum { WORD_BYTES = 4, SQUARE = 8 };

static void read_addresses(const Cursor *cursor, Lanes *addresses) {
    require_defined(cursor, cursor->op->sources[0], USE_ADDRESS);
    const Lanes *given = read_operand(cursor, cursor->op->sources[0], addresses);
    FOR_ALL_LANES (lane)
        addresses->at[lane] = given->at[lane] + (uint64_t)cursor->op->offsets[0];
}

/* A tile as it lies in memory: lines of neighbouring elements, a stride apart. */
typedef struct {
    unsigned count, length;
    unsigned line_step, element_step; /* in the Tile */
    Lanes starts, strides;            /* in bytes */
} Lines;

static void find_lines(const Cursor *cursor, const Tile *tile, Lines *lines) {
    const Matrices *matrices = cursor->op->matrices;
    bool are_rows = matrices->is_column_major == (matrices->role == ROLE_B);
    lines->count = are_rows ? tile->rows : tile->columns;
    lines->length = are_rows ? tile->columns : tile->rows;
    lines->line_step = are_rows ? tile->columns : 1;
    lines->element_step = are_rows ? 1 : tile->columns;
    read_addresses(cursor, &lines->starts);
    Operand stride = cursor->op->sources[1];
    require_defined(cursor, stride, USE_ADDRESS);
    const Lanes *given = read_operand(cursor, stride, &lines->strides);
    FOR_ALL_LANES (lane) {
        int64_t elements = stride.kind ? (int32_t)given->at[lane] : (int64_t)lines->length;
        lines->strides.at[lane] = (uint64_t)(elements * element_bits(tile->element) / 8);
    }
}

/* In one request, `sharers` lanes take neighbouring pieces of each line. */
typedef struct {
    unsigned sharers, words, per_word;
} Pieces;

/* As ptxas does it: narrow factors come from shared memory as by ldmatrix, 16 bytes to a lane. All
 * else goes a word to a lane, and wide sums two if they are neighbours. */
static Pieces pieces_of(const Instruction *op, const Tile *tile, const Lines *lines) {
    unsigned bits = element_bits(tile->element), per_word = elements_per_register(tile->element);
    bool is_factor = op->matrices->role < ROLE_C, are_rows = lines->element_step == 1;
    if (op->form.space == SPACE_SHARED && is_factor && (bits == 16 || (bits < 16 && are_rows)))
        return (Pieces){1, MEMBERS, per_word};
    if (bits == 8 && !are_rows)
        return (Pieces){MEMBERS, 1, 1};
    bool has_pairs = !is_factor && per_word == 1 && are_rows != (tile->columns == 32);
    return (Pieces){MEMBERS, has_pairs ? 2 : 1, per_word};
}

/* wmma.load and wmma.store */
static void transfer_tile(const Cursor *cursor, Tile *tile, Opcode opcode) {
    Lines lines;
    find_lines(cursor, tile, &lines);
    Pieces pieces = pieces_of(cursor->op, tile, &lines);
    unsigned bits = element_bits(tile->element), word_bytes = pieces.per_word * bits / 8;
    unsigned piece = pieces.words * pieces.per_word, askers = lines.count * pieces.sharers;
    LaneMask lanes = askers < WARP_SIZE ? lane_bit(askers) - 1 : ALL_LANES;
    Spread spread = {0, pieces.per_word, lines.element_step,
                     MEMBERS / pieces.sharers * lines.line_step,
                     pieces.sharers == 1 ? lines.line_step : piece * lines.element_step};
    for (unsigned line = 0; line < lines.count; line += WARP_SIZE / pieces.sharers) {
        for (unsigned along = 0; along < lines.length; along += pieces.sharers * piece) {
            Transfer transfer = {0};
            FOR_ALL_LANES (lane)
                transfer.registers[TRANSFER_ADDRESS].at[lane] =
                    lines.starts.at[lane] +
                    (line + lane / pieces.sharers) * lines.strides.at[lane] +
                    (along + lane % pieces.sharers * piece) * bits / 8;
            if (opcode == OP_LD)
                run_transfer(cursor, &transfer, OP_LD, lanes, word_bytes, pieces.words);
            for (unsigned i = 0; i < pieces.words; i++) {
                spread.first =
                    line * lines.line_step + (along + i * pieces.per_word) * lines.element_step;
                if (opcode == OP_LD)
                    unpack_words(tile, spread, lanes, &transfer.registers[i], transfer.taints[i]);
                else
                    transfer.taints[i] = pack_words(tile, spread, lanes, &transfer.registers[i]);
            }
            if (opcode == OP_ST)
                run_transfer(cursor, &transfer, OP_ST, lanes, word_bytes, pieces.words);
        }
    }
}

static void load_tile(const Cursor *cursor) {
    const Matrices *matrices = cursor->op->matrices;
    Tile tile;
    shape_tile(&tile, matrices, matrices->role);
    transfer_tile(cursor, &tile, OP_LD);
    write_fragments(cursor, matrices->role, &tile);
}

static void store_tile(const Cursor *cursor) {
    Tile tile;
    read_fragments(cursor, ROLE_D, &tile);
    transfer_tile(cursor, &tile, OP_ST);
}

/* Gives a register a square of 8×8 halves, two to a lane. */
static void write_square(const Cursor *cursor, unsigned number, const Lanes *words, Taint taint) {
    const Matrices *matrices = cursor->op->matrices;
    Spread by_rows = {0, 2, 1, SQUARE, 2}, by_columns = {0, 2, SQUARE, 1, 2 * SQUARE};
    Tile square;
    square.element = ELEMENT_F16;
    unpack_words(&square, by_rows, ALL_LANES, words, taint);
    Operand result = matrices->fragments[ROLE_D].registers[number];
    set_taint(cursor, result, ALL_LANES,
              pack_words(&square, matrices->transposes ? by_columns : by_rows, ALL_LANES,
                         &cursor->registers[result.index]));
}

/* ldmatrix. Eight lanes give the addresses of each square's rows, and the other lanes' are unused.
 */
static void load_squares(const Cursor *cursor) {
    unsigned count = cursor->op->matrices->fragments[ROLE_D].count;
    Cursor givers = *cursor;
    givers.lanes = ALL_LANES >> (WARP_SIZE - count * SQUARE);
    Transfer rows = {0};
    read_addresses(&givers, &rows.registers[TRANSFER_ADDRESS]);
    run_transfer(cursor, &rows, OP_LD, givers.lanes, WORD_BYTES, MEMBERS);
    for (unsigned square = 0; square < count; square++) {
        Lanes words;
        Taint taint = {0};
        for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
            unsigned row = square * SQUARE + lane / MEMBERS;
            words.at[lane] = rows.registers[lane % MEMBERS].at[row];
            taint_lane(&taint, lane, tag_of_lane(rows.taints[lane % MEMBERS], row));
        }
        write_square(cursor, square, &words, taint);
    }
}

static void transpose_square(const Cursor *cursor) {
    Operand source = cursor->op->matrices->fragments[ROLE_A].registers[0];
    Lanes scratch;
    write_square(cursor, 0, read_operand(cursor, source, &scratch), taint_of(cursor, source));
}

/* No program can know which lane touches which element, so the warp counts as one thread here. */
static void access_as_one(const Cursor *cursor, void (*access)(const Cursor *cursor)) {
    order_warp_sync(cursor->warp, ALL_LANES);
    access(cursor);
    order_warp_sync(cursor->warp, ALL_LANES);
}

void execute_matrices(const Cursor *cursor) {
    if (cursor->lanes != ALL_LANES) {
        report_partial_warp(cursor);
        cursor->launch->fault = FAULT_TRAP;
        return;
    }
    switch (cursor->op->matrices->operation) {
    case MATRIX_MULTIPLY: multiply_matrices(cursor); break;
    case MATRIX_LOAD: access_as_one(cursor, load_tile); break;
    case MATRIX_STORE: access_as_one(cursor, store_tile); break;
    case MATRIX_LOAD_ROWS: access_as_one(cursor, load_squares); break;
    case MATRIX_TRANSPOSE: transpose_square(cursor); break;
    }
}
