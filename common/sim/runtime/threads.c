/* Host threads take turns in the runtime. Its files and the libraries' are compiled with
 * -finstrument-functions, so each function holds this lock unless it is marked TAKES_NO_TURN. */
#include "runtime/runtime.h"

#include <pthread.h>

TAKES_NO_TURN void __cyg_profile_func_enter(void *function, void *caller);
TAKES_NO_TURN void __cyg_profile_func_exit(void *function, void *caller);

static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local unsigned depth;

void __cyg_profile_func_enter(void *function, void *caller) {
    (void)function;
    (void)caller;
    if (depth++ == 0)
        pthread_mutex_lock(&turn);
}

void __cyg_profile_func_exit(void *function, void *caller) {
    (void)function;
    (void)caller;
    if (--depth == 0)
        pthread_mutex_unlock(&turn);
}
