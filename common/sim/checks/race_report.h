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

#endif
