/* Writing a finding: a first line that an editor can jump to, the source line, the details, and one
 * sentence on the usual cause. Each kind is reported once for each place. */
#ifndef SIM_FINDING_H
#define SIM_FINDING_H

#include "machine/events.h"

typedef enum {
    FINDING_OUT_OF_BOUNDS,
    FINDING_MISALIGNED,
    FINDING_HOST_POINTER,
    FINDING_DEVICE_POINTER,
    FINDING_USE_AFTER_FREE,
    FINDING_UNINITIALIZED_READ,
    FINDING_SHARED_RACE,
    FINDING_GLOBAL_RACE,
    FINDING_BARRIER_DIVERGENCE,
    FINDING_WARP_MASK,
    FINDING_DEADLOCK,
    FINDING_BAD_LAUNCH,
    FINDING_BAD_COPY,
    FINDING_LEAK,
    FINDING_MISSING_SYNC,
    FINDING_STREAM_RACE,
    FINDING_UNSUPPORTED,

    /* Only warnings, which an observer is not told. */
    FINDING_LEAK_AT_EXIT,
    FINDING_DOUBTFUL_SYNC,
    FINDING_MEMORY_LIMIT,
} FindingKind;

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

bool finding_is_known(FindingKind kind, PlaceId place);

/* False, with nothing begun, if this kind is already reported here. */
bool finding_begin(FindingKind kind, PlaceId place, const char *format, ...) PRINTF_LIKE(3);
void finding_detail(const char *format, ...) PRINTF_LIKE(1);

/* A detail about another line: "label file:line", then that line. */
void finding_see(const char *label, PlaceId place);

/* A detail naming the thread, its block and the kernel. */
void finding_thread(const Launch *launch, uint64_t block, unsigned thread);
void finding_lane(const Cursor *cursor, unsigned lane);

/* Details on where `address` lies in the region, and on who allocated and freed it. */
void finding_region(const Region *region, uint64_t address);
void finding_end(const char *cause);

/* The simulator cannot go on without risking a wrong answer, so this ends the program. */
_Noreturn void finding_unsupported(PlaceId place, const char *format, ...) PRINTF_LIKE(2);

size_t error_finding_count(void);

/* From now on each is reported afresh. */
void findings_forget(void);

/* A short phrase, held by value so that it needs no freeing. */
typedef struct {
    char text[200];
} Phrase;

Phrase phrase(const char *format, ...) PRINTF_LIKE(1);
Phrase describe_thread(const Launch *launch, uint64_t block, unsigned thread);
Phrase describe_region(const Region *region);

/* The line of the host call that is running. */
PlaceId calling_place(void);

/* The cursor's line, or the launch's if the kernel is all NVIDIA's code. */
PlaceId blamed_place(const Cursor *cursor);

#endif
