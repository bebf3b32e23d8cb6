#include "picture.h"

#include "arguments.h"
#include "buffers.h"

#include <math.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PIXELS = 1 << 27, WHITE = 255 };

size_t picture_pixels(const Picture *picture) {
    return (size_t)picture->rows * (size_t)picture->cols;
}

static size_t channels(const Picture *picture) {
    return (size_t)picture->colours + picture->has_opacity;
}

static Picture with_planes(Picture shape) {
    shape.planes = host_array(picture_pixels(&shape) * channels(&shape), sizeof(float));
    return shape;
}

Picture picture_copy(const Picture *picture) {
    Picture copy = with_planes(*picture);
    memcpy(copy.planes, picture->planes, picture_pixels(&copy) * channels(&copy) * sizeof(float));
    return copy;
}

Picture picture_test_card(void) {
    Picture card = with_planes((Picture){.rows = 48, .cols = 72, .colours = 1});
    for (int row = 0; row < card.rows; row++) {
        for (int col = 0; col < card.cols; col++) {
            bool is_disc = hypot(row - 18, col - 20) < 13;
            bool is_bar = row >= 8 && row < 28 && col >= 46 && col < 62;
            float ramp = row >= 36 ? (float)col / (float)card.cols : 0;
            card.planes[row * card.cols + col] = is_disc ? 1 : is_bar ? 0.6F : ramp;
        }
    }
    return card;
}

Picture picture_read(const char *path) {
    png_image file = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&file, path))
        refuse_input("%s cannot be read as a PNG file: %s", path, file.message);
    if ((double)file.width * file.height > MOST_PIXELS)
        refuse_input("%s has %u x %u pixels, past the limit of %d in all", path, file.width,
                     file.height, MOST_PIXELS);
    file.format &= PNG_FORMAT_FLAG_COLOR | PNG_FORMAT_FLAG_ALPHA;
    file.flags |= PNG_IMAGE_FLAG_16BIT_sRGB; /* or 16 bits would come out brighter than 8 */
    unsigned char *bytes = host_array(PNG_IMAGE_SIZE(file), 1);
    if (!png_image_finish_read(&file, NULL, bytes, 0, NULL))
        refuse_input("%s is damaged: %s", path, file.message);

    Picture picture = with_planes((Picture){NULL, (int)file.height, (int)file.width,
                                            file.format & PNG_FORMAT_FLAG_COLOR ? 3 : 1,
                                            file.format & PNG_FORMAT_FLAG_ALPHA});
    size_t pixels = picture_pixels(&picture), each = channels(&picture);
    for (size_t i = 0; i < pixels * each; i++)
        picture.planes[i % each * pixels + i / each] = (float)bytes[i] / WHITE;
    free(bytes);
    return picture;
}

static float clamped(float value) {
    return fminf(fmaxf(value, 0), 1);
}

void picture_write(const Picture *picture, const char *path) {
    size_t pixels = picture_pixels(picture), each = channels(picture);
    unsigned char *bytes = host_array(pixels, each);
    for (size_t i = 0; i < pixels * each; i++)
        bytes[i] =
            (unsigned char)lroundf(WHITE * clamped(picture->planes[i % each * pixels + i / each]));
    png_image file = {.version = PNG_IMAGE_VERSION,
                      .width = (png_uint_32)picture->cols,
                      .height = (png_uint_32)picture->rows,
                      .format = (picture->colours == 3 ? PNG_FORMAT_FLAG_COLOR : 0) |
                                (picture->has_opacity ? PNG_FORMAT_FLAG_ALPHA : 0)};
    if (!png_image_write_to_file(&file, path, 0, bytes, 0, NULL))
        refuse_input("cannot write %s: %s", path, file.message);
    free(bytes);
}

Picture picture_side_by_side(const Picture *left, const Picture *right) {
    Picture both = *left;
    both.cols *= 2;
    both = with_planes(both);
    size_t cols = (size_t)left->cols;
    for (size_t row = 0; row < (size_t)left->rows * channels(left); row++) {
        memcpy(both.planes + 2 * row * cols, left->planes + row * cols, cols * sizeof(float));
        memcpy(both.planes + (2 * row + 1) * cols, right->planes + row * cols,
               cols * sizeof(float));
    }
    return both;
}

/* For the mean of a cell of pixels, which is twice as high as wide, as a character is. */
static char shade_of(const Picture *picture, int top, int left, int step) {
    static const char SHADES[] = " .:-=+*#%@";
    double sum = 0, count = 0;
    for (int colour = 0; colour < picture->colours; colour++)
        for (int row = top; row < top + 2 * step && row < picture->rows; row++)
            for (int col = left; col < left + step && col < picture->cols; col++, count++)
                sum +=
                    clamped(picture->planes[(colour * picture->rows + row) * picture->cols + col]);
    return SHADES[lround(sum / count * (double)(strlen(SHADES) - 1))];
}

void picture_print_pair(const Picture *before, const Picture *after) {
    enum { MOST_WIDE = 36, MOST_HIGH = 20 };
    int step = (int)ceil(fmax((double)before->cols / MOST_WIDE, before->rows / 2.0 / MOST_HIGH));
    printf("\n  %-*s   After\n", (before->cols - 1) / step + 1, "Before");
    for (int top = 0; top < before->rows; top += 2 * step) {
        for (int side = 0; side < 2; side++) {
            printf(" |");
            for (int left = 0; left < before->cols; left += step)
                putchar(shade_of(side ? after : before, top, left, step));
            putchar('|');
        }
        putchar('\n');
    }
}
