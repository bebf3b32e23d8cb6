/* Tensor cores and textures that a kernel uses wrongly. */
#include "checks/finding.h"

void report_partial_warp(const Cursor *cursor) {
    if (!finding_begin(FINDING_WARP_MASK, blamed_place(cursor),
                       "only %u of a warp's 32 lanes come to this tensor-core instruction",
                       lane_count(cursor->lanes)))
        return;
    finding_lane(cursor, first_lane(cursor->lanes));
    finding_end("Each lane holds a part of the matrices. Launch whole warps, and let a guard or a "
                "branch send all the lanes of a warp the same way.");
}

void report_bad_texture(const Cursor *cursor, unsigned lane, bool was_destroyed) {
    if (!finding_begin(was_destroyed ? FINDING_USE_AFTER_FREE : FINDING_OUT_OF_BOUNDS,
                       blamed_place(cursor), "fetch from %s",
                       was_destroyed ? "a texture object that was already destroyed"
                                     : "something that is no texture object"))
        return;
    finding_lane(cursor, lane);
    finding_end("Check the status of cudaCreateTextureObject, pass the object itself, and destroy "
                "it only after the last kernel that uses it.");
}
