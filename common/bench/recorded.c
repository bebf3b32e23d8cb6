/* The libraries' times on a real card, for a machine that has none. tests/LAB/bench/CARD.csv is a
 * bench.csv from that card. */
#include "results.h"

#include "base/files.h"

#include <stdlib.h>
#include <string.h>

static char *without_quotes(char *text) {
    char *kept = text;
    for (const char *at = text; *at; at++)
        if (*at != '"')
            *kept++ = *at;
    *kept = '\0';
    return text;
}

/* An empty field is 0. */
static double next_number(char **fields) {
    const char *field = strsep(fields, ",");
    return field ? strtod(field, NULL) : 0;
}

static Result recorded_result(const char *table, const char *contest, const char *step,
                              size_t size) {
    char *key =
        without_quotes(must_format(",%s,%s,%zu,%s,", contest, step, size, state_name(RIGHT)));
    const char *row = strstr(table, key);
    Result result = {0};
    if (row) {
        row += strlen(key);
        char *line = must_format("%.*s", (int)strcspn(row, "\r\n"), row), *fields = line;
        result.error = next_number(&fields);
        result.ms = next_number(&fields);
        result.work.flops = next_number(&fields) * 1e9 * result.ms;
        result.work.bytes = next_number(&fields) * 1e6 * result.ms;
        result.state = result.ms > 0 ? RECORDED : NOT_TRIED;
        free(line);
    }
    free(key);
    return result;
}

void recall_step(Standings *standings, size_t step, const char *table) {
    const Contest *contest = &standings->contest;
    char *plain = without_quotes(must_format("%s", table));
    bool has_any = false;
    for (size_t i = 0; i < standings->size_count; i++) {
        standings->results[step][i] =
            recorded_result(plain, contest->name, contest->steps[step].name, contest->sizes[i]);
        has_any |= standings->results[step][i].state == RECORDED;
    }
    if (!has_any)
        standings->results[step][standings->size_count - 1].state = NOT_RECORDED;
    free(plain);
}
