/* Operands whose values are not kept in a register or the constant pool. */
#include "machine/execute.h"
#include "machine/services.h"
#include "machine/settings.h"

static unsigned component(Dim dim, unsigned axis) {
    return axis == 0 ? dim.x : axis == 1 ? dim.y : dim.z;
}

static uint64_t special_of_lane(Special special, unsigned lane) {
    LaneMask below = lane_bit(lane) - 1;
    switch (special) {
    case SPECIAL_LANEMASK_EQ: return lane_bit(lane);
    case SPECIAL_LANEMASK_LT: return below;
    case SPECIAL_LANEMASK_LE: return below | lane_bit(lane);
    case SPECIAL_LANEMASK_GT: return ~(below | lane_bit(lane));
    case SPECIAL_LANEMASK_GE: return ~below;
    default: return lane;
    }
}

static uint64_t special_of_warp(const Cursor *cursor, Special special) {
    const Launch *launch = cursor->launch;
    const Block *block = cursor->warp->block;
    if (special <= SPECIAL_NTID_Z)
        return component(launch->request.block, special - SPECIAL_NTID_X);
    if (special <= SPECIAL_CTAID_Z)
        return component(block->index, special - SPECIAL_CTAID_X);
    if (special <= SPECIAL_NCTAID_Z)
        return component(launch->request.grid, special - SPECIAL_NCTAID_X);
    switch (special) {
    case SPECIAL_WARPID: return cursor->warp->index;
    case SPECIAL_NWARPID: return THREADS_PER_MULTIPROCESSOR / WARP_SIZE;
    case SPECIAL_SMID: return block->number % multiprocessor_count();
    case SPECIAL_NSMID: return multiprocessor_count();
    case SPECIAL_DYNAMIC_SMEM_SIZE: return launch->request.dynamic_shared;
    case SPECIAL_TOTAL_SMEM_SIZE: return launch->request.dynamic_shared + launch->static_shared;
    case SPECIAL_RESERVED_SMEM: return window_address(RESERVED_WINDOW);
    case SPECIAL_WORKSPACE_HIGH: return *grid_workspace() >> 32;
    case SPECIAL_WORKSPACE_LOW: return (uint32_t)*grid_workspace();
    default: return launch->steps * CYCLES_PER_STEP;
    }
}

ALWAYS_INLINE const Lanes *read_special(const Cursor *cursor, Special special, Lanes *scratch) {
    if (special <= SPECIAL_TID_Z)
        return &cursor->launch->thread_index[3 * cursor->warp->index + special];
    if (special == SPECIAL_LANEID ||
        (special >= SPECIAL_LANEMASK_EQ && special <= SPECIAL_LANEMASK_GE)) {
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            scratch->at[lane] = special_of_lane(special, lane);
    } else {
        lanes_fill(scratch, special_of_warp(cursor, special));
    }
    return scratch;
}

VECTORISED const Lanes *read_indirect_operand(const Cursor *cursor, Operand operand,
                                              Lanes *scratch) {
    switch (operand.kind) {
    case OPERAND_SPECIAL: return read_special(cursor, (Special)operand.index, scratch);
    case OPERAND_ARGUMENT: lanes_fill(scratch, ARGUMENT_BASE + operand.index); break;
    case OPERAND_FRAME:
        lanes_fill(scratch, local_address(cursor->frame->stack_base + operand.index, operand.size));
        break;
    default: FOR_ALL_LANES (lane) scratch->at[lane] = ~cursor->registers[operand.index].at[lane];
    }
    return scratch;
}

uint8_t *slot_bytes(const Cursor *cursor, unsigned lane, Slot slot) {
    const Warp *warp = cursor->warp;
    return warp->stack.bytes + (size_t)lane * warp->stack_stride + cursor->frame->stack_base +
           slot.offset;
}
