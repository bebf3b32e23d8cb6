#include "shared/filters.h"

SIGNATURE(Stepping, void, IN(float, in, nz *ny, nx), OUT(float, out, nz *ny, nx), VALUE(int, nx),
          VALUE(int, ny), VALUE(int, nz), VALUE(float, centre), VALUE(float, side));

static void fill(Stepping *s) {
    s->centre = (float)random_real();
    s->side = (float)(random_real() / 5);
}

static bool is_inner(int place, int length) {
    return place > 0 && place < length - 1;
}

static void step(Stepping *s) {
    const int strides[] = {1, s->nx, s->nx * s->ny};
    double *tolerances = tolerances_of(s->out);
    for (int i = 0; i < s->nx * s->ny * s->nz; i++) {
        s->out[i] = s->in[i];
        if (!is_inner(i % s->nx, s->nx) || !is_inner(i / s->nx % s->ny, s->ny) ||
            !is_inner(i / strides[2], s->nz))
            continue;
        double sum = 0, size = 0;
        for (int axis = 0; axis < 3; axis++) {
            double before = s->in[i - strides[axis]], after = s->in[i + strides[axis]];
            sum += before + after;
            size += fabs(before) + fabs(after);
        }
        double own = (double)s->centre * s->in[i];
        s->out[i] = (float)(own + s->side * sum);
        tolerances[i] = float_error(9) * (fabs(own) + fabsf(s->side) * size);
    }
}

static void step_wrongly(Stepping *s) {
    step(&(Stepping){.in = s->in, s->out, s->nx, s->ny, s->nz, s->side, s->centre});
    could_be("centre and side are swapped.");
    step(&(Stepping){.in = s->in, s->out, s->nz, s->ny, s->nx, s->centre, s->side});
    could_be("z is taken to be fastest; the point (x, y, z) is at (z * ny + y) * nx + x.");
}

static void rules(const Stepping *s) {
    size_t points = (size_t)s->nx * s->ny * s->nz;
    if (points >= SHARED_POINTS)
        require_parallel_work();
    if (s->nx >= 64 && s->ny >= 64 && s->nz >= 64)
        require_loads_at_most(
            5.5, points, "point",
            "Neighbouring points need the same values: keep them in a tile of "
            "shared memory, or in the registers of a thread that marches along z");
}

TASK(stencil_step, Stepping, .fill = fill, .reference = step, .mistakes = step_wrongly,
     .rules = rules);

#define GRID(x, y, z)                                                                              \
    .nx = (x), .ny = (y), .nz = (z),                                                               \
    .note = (x) < 3 || (y) < 3 || (z) < 3 ? "on a grid that is all boundary"                       \
                                          : "shown as [z * ny + y][x]"

Test(stencil, plain_whole_tiles) {
    TRY(stencil_step, {GRID(8, 8, 8)}, {GRID(32, 16, 16)});
}

Test(stencil, only_boundary) {
    TRY(stencil_step, {GRID(0, 3, 3)}, {GRID(3, 0, 3)}, {GRID(3, 3, 0)}, {GRID(1, 1, 1)},
        {GRID(2, 5, 3)}, {GRID(7, 1, 5)}, {GRID(5, 7, 1)});
}

Test(stencil, partial_tiles) {
    TRY(stencil_step, {GRID(3, 3, 3)}, {GRID(5, 4, 67)}, {GRID(37, 35, 5)}, {GRID(11, 19, 23)},
        {GRID(131, 127, 137), .gpu_only = true});
}

Test(stencil, rule_few_loads) {
    TRY(stencil_step, {GRID(64, 64, 64)});
}
