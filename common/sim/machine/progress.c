#include "machine/progress.h"

#include "base/colour.h"

#include <inttypes.h>
#include <time.h>

enum { STEPS_BETWEEN_LOOKS = 1 << 16, PATIENCE_SECONDS = 2 };

static const char ERASE[] = "\033[K";

static struct {
    bool is_timing, is_shown, is_new;
    double simulating; /* the host's time between launches is not counted */
    double looked, drawn;
} line;

/* Not clock_gettime(), which the simulator watches. */
static double seconds_now(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void count_time(void) {
    double now = seconds_now();
    line.simulating += line.is_timing ? now - line.looked : 0;
    line.looked = now;
}

uint64_t progress_note(const Launch *launch, uint64_t finished_blocks) {
    static int is_watched = -1;
    if (is_watched < 0)
        is_watched = is_terminal(stderr);
    if (!is_watched || launch->is_debugged)
        return UINT64_MAX;
    count_time();
    line.is_timing = true;
    if (line.simulating >= PATIENCE_SECONDS && line.looked - line.drawn > 0.25) {
        /* Saves the cursor, and keeps the line from wrapping. */
        fprintf(stderr,
                "\0337\033[?7l[%.0f s] Simulating %s: %" PRIu64 " of %" PRIu64
                " blocks done%s\033[?7h\0338",
                line.simulating, launch->request.name, finished_blocks,
                volume(launch->request.grid), ERASE);
        line.is_shown = line.is_new = true;
        line.drawn = line.looked;
    }
    return launch->steps + STEPS_BETWEEN_LOOKS;
}

/* In the buffer of stdout the erasure waits for the program's next line, so that the progress of
 * many short launches stays long enough to be read. */
void progress_launch_ended(void) {
    if (line.is_timing)
        count_time();
    if (line.is_new)
        fputs(ERASE, is_terminal(stdout) ? stdout : stderr);
    line.is_timing = line.is_new = false;
}

void progress_erase(void) {
    if (line.is_shown)
        fputs(ERASE, stderr);
    line.is_shown = false;
}
