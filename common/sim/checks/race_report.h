#ifndef SIM_RACE_REPORT_H
#define SIM_RACE_REPORT_H

#include "checks/history.h"

/* One lane's access, and the earlier one that nothing orders it after. */
typedef struct {
    const Cursor *cursor;
    const Access *access;
    unsigned lane;
    uint32_t who;
    Record other;
} Race;

void report_race(Race race);

/* The access is through the read-only cache, and the other wrote the data in the same launch. */
void report_stale_read(Race race);

#endif
