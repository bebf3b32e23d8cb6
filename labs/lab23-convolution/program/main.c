/* Lab 23's program: filters a picture with both kernels, checks them, and shows before and after.
 */
#include "filters.h"
#include "heat.h"
#include "picture.h"

#include "answer_check.h"
#include "arguments.h"
#include "buffers.h"
#include "cuda_check.h"
#include "lab_program.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define COMPARISON "build/lab23-before-after.png"

static const char help[] =
    "Usage: make run LAB=23 ARGS='[PICTURE [FILTER [RESULT]]]'\n"
    "  PICTURE  a PNG file, or the word card for a test card\n"
    "  FILTER   blur, sharpen, edges, emboss, or a file with a square of weights; blur by default\n"
    "  RESULT   a new PNG file, for the filtered picture\n"
    "A file is also shown beside its result, in " COMPARISON ".\n"
    "With no arguments, it blurs the test card, and spreads heat through a cube by the stencil.\n";

typedef void Convolve(const float *, float *, int, int, const float *, int);

typedef struct {
    Convolve *convolve;
    const Picture *picture;
    const Filter *filter;
    float *in, *out; /* on the device */
} Call;

static void filter_each_colour(void *context) {
    const Call *call = context;
    const Picture *picture = call->picture;
    size_t pixels = picture_pixels(picture);
    for (size_t start = 0; start < picture->colours * pixels; start += pixels)
        call->convolve(call->in + start, call->out + start, picture->rows, picture->cols,
                       call->filter->weights, call->filter->radius);
}

static void check_pixel(AnswerCheck *check, const Call *call, const float *got, size_t at) {
    int rows = call->picture->rows, cols = call->picture->cols, radius = call->filter->radius;
    int row = (int)(at / cols % rows), col = (int)(at % cols);
    const float *weight = call->filter->weights, *pixel = call->picture->planes + at;
    double sum = 0, size = 0;
    for (int y = -radius; y <= radius; y++) {
        for (int x = -radius; x <= radius; x++, weight++) {
            if (row + y >= 0 && row + y < rows && col + x >= 0 && col + x < cols)
                sum += (double)*weight * pixel[y * cols + x];
            size += fabsf(*weight);
        }
    }
    answer_compare(check, got[at], sum, 2e-5 * size, "row %d, column %d", row, col);
}

typedef enum { SKIPPED, RIGHT, WRONG } Outcome;

static Outcome try_task(const char *name, Convolve *convolve, Call call, Picture *after) {
    size_t count = picture_pixels(after) * after->colours;
    int width = 2 * call.filter->radius + 1;
    printf("\n%s:\n", name);
    call.convolve = convolve;
    device_array_poison(call.out, count, sizeof(float));
    ProgramStep step = {name,
                        filter_each_colour,
                        &call,
                        TIMER_EVENTS,
                        .flops = 2.0 * width * width * (double)count,
                        .topics = COUNTS_COALESCING};
    if (!program_step_run(&step))
        return SKIPPED;
    CUDA_CHECK(cudaMemcpy(after->planes, call.out, count * sizeof(float), cudaMemcpyDeviceToHost));
    AnswerCheck check = {0};
    for (size_t at = 0; at < count; at++)
        check_pixel(&check, &call, after->planes, at);
    answer_report(&check);
    if (backend_is_simulator())
        printf("  global loads a pixel: %.2f\n",
               (double)counts_summary().load_bytes / sizeof(float) / (double)count);
    program_step_print_cost(&step);
    return check.wrong == 0 ? RIGHT : WRONG;
}

static void write_comparison(const Picture *before, const Picture *after) {
    Picture both = picture_side_by_side(before, after);
    mkdir("build", 0777);
    picture_write(&both, COMPARISON);
    puts("Before and after: " COMPARISON);
    free(both.planes);
}

int main(int argc, char **argv) {
    Arguments arguments = arguments_start(argc, argv, help);
    arguments_expect_at_most(&arguments, 3);
    const char *name = arguments.count > 0 ? arguments.words[0] : "card";
    const char *result = arguments.count > 2 ? arguments.words[2] : NULL;
    if (result && access(result, F_OK) == 0)
        refuse_input("%s exists already; give the result another name", result);
    bool is_file = strcmp(name, "card") != 0;
    Picture before = is_file ? picture_read(name) : picture_test_card();
    Filter filter = filter_named(arguments.count > 1 ? arguments.words[1] : "blur");
    size_t count = picture_pixels(&before) * before.colours;
    int width = 2 * filter.radius + 1;
    program_limit_work("this picture and filter", (double)count * (width * width + 10) / 2);
    program_limit_size("the number of colour values", (long long)count, 1 << 25);
    program_print_backend();
    printf("%s: %d x %d pixels, %s. The filter is %d x %d.\n", name, before.cols, before.rows,
           before.colours == 1 ? "grey" : "in colour", width, width);

    Picture after = picture_copy(&before);
    Call call = {NULL, &before, &filter, device_array_from(before.planes, count, sizeof(float)),
                 device_array(count, sizeof(float))};
    Outcome constant = try_task("convolve_constant", convolve_constant, call, &after);
    Outcome tiled = try_task("convolve_tiled", convolve_tiled, call, &after);
    bool is_right = constant != WRONG && tiled != WRONG;
    if (constant != SKIPPED || tiled != SKIPPED) {
        picture_print_pair(&before, &after);
        if (result && is_right) {
            picture_write(&after, result);
            printf("The result: %s\n", result);
        }
        if (is_file)
            write_comparison(&before, &after);
    }
    if (arguments.count == 0)
        is_right &= spread_heat();
    CUDA_CHECK(cudaFree(call.in));
    CUDA_CHECK(cudaFree(call.out));
    free(before.planes);
    free(after.planes);
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
