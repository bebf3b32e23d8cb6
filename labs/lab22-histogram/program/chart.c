#include "chart.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { COMMONEST = 10, LONGEST_BAR = 40 };

typedef struct {
    int value;
    unsigned count;
} Bar;

static int longest_first(const void *first, const void *second) {
    const Bar *a = first, *b = second;
    return a->count == b->count ? a->value - b->value : a->count < b->count ? 1 : -1;
}

static void print_bar(Bar bar, unsigned longest) {
    char name[8] = "";
    if (isprint(bar.value))
        snprintf(name, sizeof name, "'%c'", bar.value);
    printf("  %3d %-3s %10u ", bar.value, name, bar.count);
    for (int i = 0; i < ceil(LONGEST_BAR * (double)bar.count / longest); i++)
        putchar('#');
    putchar('\n');
}

void print_chart(const unsigned counts[BINS], size_t n, bool shows_all) {
    Bar bars[BINS];
    size_t used = 0;
    double bits = 0;
    for (int value = 0; value < BINS; value++) {
        if (counts[value] == 0)
            continue;
        bars[used++] = (Bar){value, counts[value]};
        bits += counts[value] * log2((double)n / counts[value]);
    }
    printf("Values that occur: %zu of %d\n", used, BINS);
    qsort(bars, used, sizeof *bars, longest_first);
    for (size_t i = 0; i < used && (shows_all || i < COMMONEST); i++)
        print_bar(bars[i], bars[0].count);
    if (!shows_all && used > COMMONEST)
        printf("  (--print shows the rest)\n");
    if (n > 0)
        printf("Entropy: %.3f bits a byte, so a code for single bytes needs at least %.0f bytes\n",
               bits / (double)n, ceil(bits / 8));
}
