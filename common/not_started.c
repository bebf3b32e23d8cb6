#include "not_started.h"

#include <stdio.h>

static MarkerPlace reached;

void not_started_mark(const char *file, int line) {
    reached = (MarkerPlace){file, line};
}

MarkerPlace not_started_take(void) {
    MarkerPlace place = reached;
    reached = (MarkerPlace){0};
    return place;
}

bool not_started_report(const char *task) {
    MarkerPlace place = not_started_take();
    if (place.file)
        printf("%s: skipped, not started (%s:%d)\n", task, place.file, place.line);
    return place.file != NULL;
}
