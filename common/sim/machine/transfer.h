/* A load or a store that an instruction makes at addresses of its own working out. It is run as an
 * ld or an st on registers of its own, and so is checked and counted as they are. */
#ifndef SIM_TRANSFER_H
#define SIM_TRANSFER_H

#include "machine/execute.h"

/* The registers are a vector's elements, and then the addresses. */
enum { TRANSFER_ADDRESS = MAX_RESULTS };

typedef struct {
    Lanes registers[TRANSFER_ADDRESS + 1];
    Taint taints[TRANSFER_ADDRESS + 1];
} Transfer;

/* `opcode` is OP_LD or OP_ST. Each of `lanes` moves `count` elements of `bytes` each. */
void run_transfer(const Cursor *cursor, Transfer *transfer, Opcode opcode, LaneMask lanes,
                  unsigned bytes, unsigned count);

/* One lane's part of a Taint, and back. */
static inline Tag tag_of_lane(Taint taint, unsigned lane) {
    if (!(taint.undefined & lane_bit(lane)))
        return TAG_DEFINED;
    return taint.origin | (taint.computed & lane_bit(lane) ? TAG_COMPUTED : 0);
}

static inline void taint_lane(Taint *taint, unsigned lane, Tag tag) {
    if (tag == TAG_DEFINED)
        return;
    taint->undefined |= lane_bit(lane);
    taint->computed |= tag & TAG_COMPUTED ? lane_bit(lane) : 0;
    taint->origin = tag & (Tag)~TAG_COMPUTED;
}

#endif
