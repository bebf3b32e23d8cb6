#include "times.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

time_t wall_time(time_t moment) {
    struct tm here;
    return localtime_r(&moment, &here) ? timegm(&here) : 0;
}

time_t read_time(const char *text) {
    static const char *const FORMS[] = {"%Y-%m-%d",
                                        "%Y-%m-%d %H:%M",
                                        "%Y-%m-%d %H:%M:%S",
                                        "%Y-%m-%dT%H:%M",
                                        "%Y-%m-%dT%H:%M:%S",
                                        "%Y-%m-%dT%H:%M:%S%z",
                                        "%Y-%m-%d %H:%M:%S %z",
                                        "%Y-%m-%d-%H-%M-%S",
                                        "%Y/%m/%d %H:%M",
                                        "%d %B %Y %H:%M",
                                        "%A, %d %B %Y, %I:%M %p",
                                        "%A, %d %B %Y, %H:%M",
                                        "%A, %B %d, %Y, %I:%M %p"};
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        struct tm parts = {.tm_hour = 23, .tm_min = 59};
        const char *rest = strptime(text, FORMS[i], &parts);
        if (!rest || *rest || parts.tm_year < 100)
            continue;
        int day = parts.tm_mday;
        time_t zone = parts.tm_gmtoff, time = timegm(&parts);
        if (parts.tm_mday != day) /* as for 30 February */
            return 0;
        return strstr(FORMS[i], "%z") ? wall_time(time - zone) : time;
    }
    return 0;
}

time_t read_duration(const char *text) {
    static const struct {
        const char *name;
        int seconds;
    } UNITS[] = {{"year", 365 * DAY}, {"day", DAY}, {"hour", 60 * 60}, {"min", 60}, {"sec", 1}};
    Strings words = split(text, " ");
    time_t seconds = 0;
    for (size_t i = 1; i < words.count; i++)
        for (size_t unit = 0; unit < COUNT_OF(UNITS); unit++)
            if (starts_with(words.items[i], UNITS[unit].name))
                seconds += strtol(words.items[i - 1], NULL, 10) * UNITS[unit].seconds;
    free_strings(words);
    return seconds;
}
