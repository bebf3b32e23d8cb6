/* Pictures, in files and on the terminal. */
#ifndef PICTURE_H
#define PICTURE_H

#include <stdbool.h>
#include <stddef.h>

/* One plane of floats from 0 to 1 for grey, or three for colour, and then perhaps one for opacity.
 */
typedef struct {
    float *planes;
    int rows, cols, colours;
    bool has_opacity;
} Picture;

size_t picture_pixels(const Picture *picture);

/* Of the same shape, and at first a copy. */
Picture picture_copy(const Picture *picture);

/* A small grey picture with a disc, a bar and a ramp. */
Picture picture_test_card(void);

/* Any kind of PNG file. These refuse what they cannot do, and exit. */
Picture picture_read(const char *path);
void picture_write(const Picture *picture, const char *path);

Picture picture_side_by_side(const Picture *left, const Picture *right);

/* Both in characters, darker for brighter pixels. */
void picture_print_pair(const Picture *before, const Picture *after);

#endif
