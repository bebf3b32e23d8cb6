#include "plot.h"

#include <math.h>

enum { WIDTH = 820, HEIGHT = 440, LEFT = 76, RIGHT = 590, TOP = 64, BOTTOM = 384 };
enum { LEGEND = RIGHT + 18, LEGEND_STEP = 18, MAX_TICKS = 9 };

/* These can be told apart with any common colour blindness; the marks differ too. */
static const char *const COLOURS[] = {"#0072b2", "#e69f00", "#009e73", "#d55e00",
                                      "#cc79a7", "#56b4e9", "#000000"};
static const char *const MARKS[] = {"m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "m-4-4h8v8h-8z",
                                    "m0-5l5 9h-10z", "m0-5l5 5l-5 5l-5-5z"};

void add_point(Line *line, double x, double y) {
    if (line->count < MAX_POINTS && x > 0 && y > 0 && isfinite(x) && isfinite(y)) {
        line->x[line->count] = x;
        line->y[line->count++] = y;
    }
}

void add_line(Plot *plot, const Line *line) {
    if (line->count > 0 && plot->count < MAX_LINES)
        plot->lines[plot->count++] = *line;
}

/* Ticks stand at the powers of `base` from `first` to `last`, or if linear at its multiples. */
typedef struct {
    bool is_linear;
    double base;
    int first, last;
    double from, to; /* in the picture */
} Axis;

/* Ticks 1, 2 or 5 times a power of ten apart. */
static Axis linear_axis(double high) {
    double least = high / (MAX_TICKS - 1), decade = pow(10, floor(log10(least)));
    double base = decade * (least <= 2 * decade ? 2 : least <= 5 * decade ? 5 : 10);
    return (Axis){true, base, 0, (int)ceil(high / base), BOTTOM, TOP};
}

static Axis axis_for(const Plot *plot, bool is_x) {
    double low = INFINITY, high = 0;
    for (const Line *line = plot->lines; line < plot->lines + plot->count; line++)
        for (size_t i = 0; i < line->count; i++) {
            low = fmin(low, is_x ? line->x[i] : line->y[i]);
            high = fmax(high, is_x ? line->x[i] : line->y[i]);
        }
    if (!is_x && plot->y_is_linear)
        return linear_axis(high);
    double base = is_x ? 2 : 10;
    int first = (int)floor(log2(low) / log2(base)), last = (int)ceil(log2(high) / log2(base));
    return (Axis){
        false, base, first, last + (last == first), is_x ? LEFT : BOTTOM, is_x ? RIGHT : TOP};
}

static double place(Axis axis, double value) {
    double tick = axis.is_linear ? value / axis.base : log2(value) / log2(axis.base);
    double part = (tick - axis.first) / (axis.last - axis.first);
    return axis.from + part * (axis.to - axis.from);
}

static void write_text(FILE *out, double x, double y, const char *attributes, const char *text) {
    fprintf(out, "<text x=\"%.1f\" y=\"%.1f\" %s>", x, y, attributes);
    for (; *text; text++)
        if (*text == '<' || *text == '>' || *text == '&')
            fprintf(out, "&#%d;", *text);
        else
            fputc(*text, out);
    fputs("</text>\n", out);
}

static void write_tick(FILE *out, Axis axis, bool is_x, int tick) {
    double value = axis.is_linear ? axis.base * tick : pow(axis.base, tick);
    double at = place(axis, value);
    char label[32];
    if (is_x && tick >= 16)
        snprintf(label, sizeof label, "2^%d", tick);
    else
        snprintf(label, sizeof label, "%g", value);
    if (is_x) {
        fprintf(out, "<path d=\"M%.1f %dV%d\" stroke=\"#ddd\"/>\n", at, TOP, BOTTOM);
        write_text(out, at, BOTTOM + 18, "text-anchor=\"middle\"", label);
    } else {
        fprintf(out, "<path d=\"M%d %.1fH%d\" stroke=\"#ddd\"/>\n", LEFT, at, RIGHT);
        write_text(out, LEFT - 8, at + 4, "text-anchor=\"end\"", label);
    }
}

static void write_ticks(FILE *out, Axis axis, bool is_x) {
    int step = (axis.last - axis.first) / MAX_TICKS + 1;
    for (int tick = axis.first; tick <= axis.last; tick += step)
        write_tick(out, axis, is_x, tick);
}

/* A line, and its entry in the legend. */
static void write_line(FILE *out, const Line *line, size_t index, Axis x, Axis y) {
    const char *colour =
        line->style == LINE_LIMIT ? "#777" : COLOURS[index % (sizeof COLOURS / sizeof *COLOURS)];
    const char *mark = MARKS[index % (sizeof MARKS / sizeof *MARKS)];
    double legend_y = TOP + 8 + LEGEND_STEP * (double)index;
    fprintf(out, "<path fill=\"none\" stroke=\"%s\" stroke-width=\"2\"%s d=\"M%d %.1fh26", colour,
            line->style == LINE_DASHED ? " stroke-dasharray=\"6 4\"" : "", LEGEND, legend_y);
    for (size_t i = 0; i < line->count; i++)
        fprintf(out, "%c%.1f %.1f", i == 0 ? 'M' : 'L', place(x, line->x[i]), place(y, line->y[i]));
    fputs("\"/>\n", out);
    write_text(out, LEGEND + 32, legend_y + 4, "", line->name);
    if (line->style == LINE_LIMIT)
        return;
    fprintf(out, "<path fill=\"%s\" stroke=\"%s\" d=\"M%d %.1f%s",
            line->style == LINE_DASHED ? "none" : colour, colour, LEGEND + 13, legend_y, mark);
    for (size_t i = 0; i < line->count; i++)
        fprintf(out, "M%.1f %.1f%s", place(x, line->x[i]), place(y, line->y[i]), mark);
    fputs("\"/>\n", out);
}

void write_svg(FILE *out, const Plot *plot) {
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d "
            "%d\" font-family=\"sans-serif\" font-size=\"13\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
            WIDTH, HEIGHT, WIDTH, HEIGHT);
    write_text(out, LEFT, 26, "font-size=\"17\" font-weight=\"bold\"", plot->title);
    write_text(out, LEFT, 46, "fill=\"#555\"", plot->subtitle);
    write_text(out, (LEFT + RIGHT) / 2.0, BOTTOM + 42, "text-anchor=\"middle\"", plot->x_name);
    write_text(out, -(TOP + BOTTOM) / 2.0, 20, "text-anchor=\"middle\" transform=\"rotate(-90)\"",
               plot->y_name);
    Axis x = axis_for(plot, true), y = axis_for(plot, false);
    write_ticks(out, x, true);
    write_ticks(out, y, false);
    for (size_t i = 0; i < plot->count; i++)
        write_line(out, &plot->lines[i], i, x, y);
    fputs("</svg>\n", out);
}
