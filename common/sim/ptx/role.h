/* `volatile` marks both flags, which threads may touch at any time, and data, which they must take
 * turns at. PTX does not say which is meant, but what becomes of a loaded value does. */
#ifndef SIM_PTX_ROLE_H
#define SIM_PTX_ROLE_H

/* A value that is used in several ways has the last of their roles. */
typedef enum __attribute__((packed)) {
    ROLE_DATA,     /* it decides nothing */
    ROLE_TESTED,   /* it is compared, or goes where it might be */
    ROLE_RETESTED, /* it is compared in a loop */
    ROLE_AWAITED,  /* it decides whether a loop goes on */
    ROLE_RETURNED, /* it leaves the function, so any of these may be true */
} LoadRole;

/* What a function does somewhere, so that the race check can spare itself work where none does. */
typedef enum {
    HABIT_VOLATILE = 1 << 0,
    HABIT_TESTS_FLAGS = 1 << 1, /* a volatile or atomic load decides something */
    HABIT_ORDERS_SOME = 1 << 2, /* it can order some of a block's threads and not the others */
} Habit;

struct Function;

/* Sets the instructions' roles and the function's habits, once it has been analysed. */
void assign_roles(struct Function *function);

#endif
