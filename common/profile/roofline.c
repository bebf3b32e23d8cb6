/* A kernel's place under the card's roofs. Both axes count in powers of ten. */
#include "profile.h"

enum { LEFT = 46, RIGHT = 372, TOP = 22, BOTTOM = 206, SCHEDULERS = 4 };

typedef struct {
    double least_x, most_x, least_y, most_y;
} Axes;

static double across(Axes axes, double intensity) {
    return LEFT + (RIGHT - LEFT) * (log10(intensity) - axes.least_x) / (axes.most_x - axes.least_x);
}

static double down(Axes axes, double rate) {
    return BOTTOM - (BOTTOM - TOP) * (log10(rate) - axes.least_y) / (axes.most_y - axes.least_y);
}

static char *tick_text(int power) {
    return power >= 3 && power < 6 ? must_format("%gk", pow(10, power - 3))
                                   : must_format("%g", pow(10, power));
}

static void write_axes(FILE *out, Axes axes, const char *unit) {
    enum { MOST_TICKS = 8 };
    for (int x = (int)axes.least_x; x <= axes.most_x;
         x += 1 + (int)(axes.most_x - axes.least_x) / MOST_TICKS) {
        double at = across(axes, pow(10, x));
        fprintf(out,
                "<path class=\"grid\" d=\"M%.1f %dV%d\"/><text x=\"%.1f\" y=\"%d\" "
                "class=\"middle\">%s</text>\n",
                at, TOP, BOTTOM, at, BOTTOM + 15, tick_text(x));
    }
    for (int y = (int)axes.least_y; y <= axes.most_y;
         y += 1 + (int)(axes.most_y - axes.least_y) / MOST_TICKS) {
        double at = down(axes, pow(10, y));
        fprintf(out,
                "<path class=\"grid\" d=\"M%d %.1fH%d\"/><text x=\"%d\" y=\"%.1f\" "
                "class=\"end\">%s</text>\n",
                LEFT, at, RIGHT, LEFT - 5, at + 4, tick_text(y));
    }
    fprintf(
        out,
        "<text x=\"0\" y=\"11\">Performance [G%s/s]</text>\n"
        "<text x=\"%d\" y=\"%d\" class=\"middle\">Arithmetic Intensity [%s/byte of DRAM]</text>\n",
        unit, (LEFT + RIGHT) / 2, BOTTOM + 33, unit);
}

void write_roofline(FILE *out, const Kernel *kernel) {
    const SimEstimate *estimate = &kernel->estimate;
    const SimCard *card = estimate->card;
    SimPeaks peaks = sim_peaks(card);
    struct {
        const char *name, *unit;
        double work, peak;
    } roof = {"FP32", "FLOP", estimate->flops, peaks.fp32};
    if (estimate->flops == 0) {
        roof.name = "Issue Slots", roof.unit = "OP";
        roof.work = fmax(1, real_field(kernel->launch, "thread_instructions") * kernel->blocks /
                                fmax(1, (double)estimate->blocks_run));
        roof.peak = card->multiprocessors * SCHEDULERS * LANES * card->clock_mhz / 1e3;
    } else if (estimate->tensor_flops > estimate->flops / 2) {
        roof.name = "Tensor", roof.peak = peaks.tensor;
    } else if (estimate->fp64_flops > estimate->flops / 2) {
        roof.name = "FP64", roof.peak = peaks.fp64;
    }
    double intensity = roof.work / fmax(SECTOR_BYTES, estimate->dram_bytes),
           rate = roof.work / estimate->us / 1e3, ridge = roof.peak / card->dram_gbs;
    Axes axes = {floor(log10(fmin(0.1, intensity))), ceil(log10(fmax(1000, 1.5 * intensity))), 0,
                 ceil(log10(1.4 * fmax(roof.peak, rate)))};
    double leftmost = pow(10, axes.least_x) * card->dram_gbs;
    axes.least_y = floor(log10(fmin(rate, leftmost)));

    fputs("<div><h3>Roofline</h3><svg viewBox=\"0 0 390 244\" role=\"img\" "
          "aria-label=\"Roofline\">\n",
          out);
    write_axes(out, axes, roof.unit);
    double x = across(axes, intensity), y = down(axes, rate), roof_y = down(axes, roof.peak),
           above = fmin(roof.peak, intensity * card->dram_gbs);
    fprintf(out,
            "<path class=\"roof\" d=\"M%d %.1fL%.1f %.1fH%d\"/>\n<text x=\"%d\" y=\"%.1f\" "
            "class=\"end\">%s</text>\n"
            "<path class=\"gap\" d=\"M%.1f %.1fV%.1f\"/><circle cx=\"%.1f\" cy=\"%.1f\" "
            "r=\"6\"/></svg>\n",
            LEFT, down(axes, leftmost), across(axes, ridge), roof_y, RIGHT, RIGHT, roof_y - 5,
            roof.name, x, y, down(axes, above), x, y);
    fprintf(out,
            "<p class=\"aside\">%.*f G%s/s at %.*f %s/byte: %.*f%% of the %s roof above "
            "it.%s</p></div>\n",
            rate < 10 ? 3 : 0, rate, roof.unit, intensity < 10 ? 2 : 0, intensity, roof.unit,
            rate < above / 10, 100 * rate / above, intensity < ridge ? "DRAM" : roof.name,
            estimate->flops == 0
                ? " It has no floating-point work, so each thread's instructions count instead."
                : "");
}
