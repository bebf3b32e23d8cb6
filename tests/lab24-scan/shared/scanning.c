#include "scanning.h"

#include "base/alloc.h"

enum { FEW = 16 };

void fill_values(unsigned *values, size_t n) {
    for (size_t i = 0; i < n; i++)
        values[i] = (unsigned)(n <= FEW ? 1 + random_bits() % 9 : random_bits());
}

void fill_input(Scanning *x) {
    if (!x->timed)
        fill_values(x->in, x->n);
}

/* Each tile starts from 0, or from the total of its neighbour alone. */
static void scan_in_tiles(Scanning *x, size_t tile, bool hears_neighbour) {
    unsigned start = 0, sum = 0;
    for (size_t i = 0; i < x->n; sum += x->in[i++]) {
        if (i % tile == 0) {
            start = hears_neighbour ? sum : 0;
            sum = 0;
        }
        x->out[i] = start + sum;
    }
}

void scan_wrongly(Scanning *x) {
    for (size_t i = 0; i < x->n; i++)
        x->out[i] = x->in[i] + (i > 0 ? x->out[i - 1] : 0);
    could_be("the scan is inclusive; out[i] is to leave in[i] out.");
    for (size_t tile = 32; tile < x->n; tile *= 2) {
        scan_in_tiles(x, tile, false);
        could_be(must_format("the sum starts again from 0 after every %zu values.", tile));
        scan_in_tiles(x, tile, true);
        could_be("a tile gets only the total of the tile before it; the totals need a scan too.");
    }
}

void require_work_on_the_device(size_t n, size_t most_values) {
    if (n < SHARED_LENGTH)
        return;
    require_parallel_work();
    if (call_downloaded_bytes() >= most_values * sizeof(unsigned))
        missed_rule(AT_NO_LINE,
                    "it copies %zu bytes to the host. A count may go there, but the arrays stay on "
                    "the device",
                    call_downloaded_bytes());
}
