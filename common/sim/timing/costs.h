/* What ptxas makes of each instruction: it drops some, joins some, and turns others into routines.
 * The rules come from reading its output for sm_80 and sm_90. */
#ifndef SIM_COSTS_H
#define SIM_COSTS_H

#include "estimate.h"
#include "ptx/program.h"

/* A multiprocessor has four parts, each with its own warps, scheduler and pipes. */
enum { PARTS = 4 };

/* In the order of SimResource, from SIM_ISSUE on. */
enum { PIPE_ISSUE, PIPE_FP32, PIPE_FP64, PIPE_INTEGER, PIPE_SPECIAL, PIPE_TENSOR, PIPE_COUNT };

typedef struct {
    float cycles[PIPE_COUNT];       /* that it takes of its part's pipes */
    float wavefronts;               /* of L1, besides those of its accesses */
    float latency;                  /* until its result is there, unless that comes through L1 */
    float fp64_flops, tensor_flops; /* of a whole warp */
    bool has_branch;                /* a routine with a slow path, which nothing is moved across */
} Price;

/* `is_repeated` says that the last operand stays the same throughout a loop. */
Price cost_of(const SimCard *card, const Instruction *op, bool is_repeated);

/* Whether the only instruction that reads the producer's result takes its work on for nothing. */
bool is_absorbed(const Instruction *producer, const Instruction *consumer);

/* The result is the operand under another name. */
bool is_renaming(const Instruction *op);

/* The registers that an instruction reads and writes. Both return how many. */
enum { MAX_REGISTERS_NAMED = 32 };
unsigned registers_read(const Instruction *op, uint32_t registers[MAX_REGISTERS_NAMED]);
unsigned registers_written(const Instruction *op, uint32_t registers[MAX_REGISTERS_NAMED]);

#endif
