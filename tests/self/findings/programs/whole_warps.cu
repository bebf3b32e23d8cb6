/* A whole warp at one address, or along a row, takes shorter code that must miss nothing. */
#include "scenarios.h"

enum { LANES = 32, LAST = LANES - 1 };

KERNEL(rows_side_by_side, 4, LANES) {
    fresh[LANES * BLOCK + ME] = cell[LANES * BLOCK + ME] + BLOCK;
}

KERNEL(rows_share_one_word, 2, LANES) {
    cell[LAST * BLOCK + ME] = BLOCK + 1; // rows_share_one_word: global-race
}

KERNEL(rows_agree_on_their_shared_word, 2, LANES) {
    cell[LAST * BLOCK + ME] = 1;
}

KERNEL(rows_store_the_same, 2, LANES) {
    cell[ME] = -ME;
}

KERNEL(rows_differ_in_one_lane, 2, LANES) {
    cell[ME] = ME == 20 ? BLOCK : -1; // rows_differ_in_one_lane: global-race
}

KERNEL(row_read_then_written, 2, LANES) {
    if (BLOCK == 0)
        fresh[ME] = cell[ME];
    else if (ME == LAST)
        cell[LAST] = 1; // row_read_then_written: global-race
}

KERNEL(row_written_then_read, 2, LANES) {
    if (BLOCK == 1)
        fresh[ME] = cell[ME]; // row_written_then_read: global-race
    else if (ME == LAST)
        cell[LAST] = 1;
}

KERNEL(each_lane_owns_its_word, 1, LANES) {
    cell[ME] = ME + 1;
    asm volatile("" ::: "memory");
    assert(cell[ME] == ME + 1);
}

KERNEL(only_the_ends_make_a_row, 1, LANES) {
    fresh[ME] = ME;
    __syncthreads();
    int swapped = ME == 10 ? 11 : ME == 11 ? 10 : ME;
    assert(fresh[swapped] == swapped);
    assert(fresh[ME == 10] == (ME == 10));
}

KERNEL(row_with_an_unwritten_end, 1, LANES) {
    if (ME < LAST)
        fresh[ME] = 1;
    __syncthreads();
    cell[ME] = fresh[ME] + 1; // row_with_an_unwritten_end: uninitialized-read
}

KERNEL(unwritten_for_all_lanes, 1, LANES) {
    cell[ME] = fresh[5] + ME; // unwritten_for_all_lanes: uninitialized-read
}

template <typename Element> static __device__ void write_and_read_a_row(Element *row) {
    row[ME] = (Element)(ME - 7);
    __syncthreads();
    assert(row[ME] == (Element)(ME - 7) && row[LAST - ME] == (Element)(LAST - ME - 7));
}

KERNEL(rows_of_every_width, 1, LANES) {
    write_and_read_a_row((int8_t *)&fresh[0]);
    write_and_read_a_row((int16_t *)&fresh[100]);
    write_and_read_a_row((int32_t *)&fresh[200]);
    write_and_read_a_row((int64_t *)&fresh[300]);
    int4 *vectors = (int4 *)&fresh[400];
    vectors[ME] = make_int4(ME, 1, 2, -ME);
    __syncthreads();
    int4 mine = vectors[ME];
    assert(mine.x == ME && mine.y == 1 && mine.z == 2 && mine.w == -ME);
    assert(fresh[400 + 4 * LAST + 3] == -LAST);
}

#define LOAD_PAST_THE_ARGUMENTS "ld.param.s32 %0, [_Z7too_farPiS__param_1+8];"

KERNEL(too_far, 1, LANES) {
    asm volatile(LOAD_PAST_THE_ARGUMENTS : "=r"(cell[ME])); // too_far: out-of-bounds
}
