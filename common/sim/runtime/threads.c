/* Host threads take turns in the runtime. Its files and the libraries' are compiled with
 * -finstrument-functions, so each function holds this lock unless it is marked TAKES_NO_TURN. */
#include "runtime/runtime.h"

#include "timing/timeline.h"

#include "checks/host_access.h"
#include "machine/settings.h"

#include <pthread.h>

TAKES_NO_TURN void __cyg_profile_func_enter(void *function, void *caller);
TAKES_NO_TURN void __cyg_profile_func_exit(void *function, void *caller);

static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local unsigned depth;

bool is_in_runtime(void) {
    return depth > 0;
}

void __cyg_profile_func_enter(void *function, void *caller) {
    (void)function;
    (void)caller;
    if (depth++ > 0)
        return;
    pthread_mutex_lock(&turn);
    guards_lower();
}

void __cyg_profile_func_exit(void *function, void *caller) {
    (void)function;
    (void)caller;
    if (depth == 1)
        timeline_end_call();
    if (depth == 1 && !settings()->has_remote_host) /* else sim_call_ends() does it */
        raise_guards();
    if (--depth == 0)
        pthread_mutex_unlock(&turn);
}
