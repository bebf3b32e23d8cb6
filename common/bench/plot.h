/* Lines over a logarithmic x axis, as SVG. GPU machines seldom have a plotting program. */
#ifndef PLOT_H
#define PLOT_H

#include <stdbool.h>
#include <stdio.h>

enum { MAX_POINTS = 16, MAX_LINES = 20 };

typedef enum {
    LINE_SOLID,
    LINE_DASHED,
    LINE_LIMIT /* grey, with no marks */
} LineStyle;

typedef struct {
    const char *name;
    LineStyle style;
    size_t count;
    double x[MAX_POINTS], y[MAX_POINTS];
} Line;

typedef struct {
    const char *title, *subtitle, *x_name, *y_name;
    bool y_is_linear; /* from 0; otherwise it is logarithmic too */
    size_t count;
    Line lines[MAX_LINES];
} Plot;

/* A point that a logarithmic axis cannot show is left out, and so is a line with no points. */
void add_point(Line *line, double x, double y);
void add_line(Plot *plot, const Line *line);

/* The plot must have a line. */
void write_svg(FILE *out, const Plot *plot);

#endif
