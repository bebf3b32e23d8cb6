/* Makes a right call of a library, and then changes its arguments one at a time. A line gives each
 * value's status and, if the call went well, the change in a sum over all that it may write. */
#include "calls.cuh"

#include <cublas_v2.h>
#include <cusolverDn.h>
#include <math.h>
#include <string>
#include <tuple>
#include <vector>

/* WORK and FIXED are numbers that are never varied. */
enum { CELLS = 64, WORK = 1 << 20, FIXED = 16, UNTOUCHED = 99 };

static const cublasOperation_t PLAIN = CUBLAS_OP_N, TURNED = CUBLAS_OP_T;
static const cublasFillMode_t LOWER = CUBLAS_FILL_MODE_LOWER;
static const cublasSideMode_t LEFT = CUBLAS_SIDE_LEFT;
static const cublasDiagType_t NON_UNIT = CUBLAS_DIAG_NON_UNIT;
static const cudaDataType DOUBLE = CUDA_R_64F;
static const double ZERO = 0, TWO = 2;

struct Arrays {
    double a[CELLS], b[CELLS], c[CELLS], d[CELLS];
    double *as[4], *bs[4], *cs[4];
    int pivots[16], info[4];
};

static Arrays *on; /* the device */
static double *a, *b, *c, *d, *work, result;
static int number;
static size_t bytes[2];
static cublasHandle_t blas;
static cusolverDnHandle_t solver;
static bool compares_values = true;
static unsigned written_steps; /* a bit for each position where 0 would make threads collide */

static void fill_arrays(void) {
    Arrays fresh;
    for (int i = 0; i < CELLS; i++) {
        fresh.a[i] = i % 4 == 0 ? 9 + i : 1 + i % 7 * 0.25;
        fresh.b[i] = 1 + i * 5 % 11;
        fresh.c[i] = 2 + i * 3 % 7;
        fresh.d[i] = 0.5;
    }
    for (size_t i = 0; i < 4; i++) {
        fresh.as[i] = a + FIXED * i;
        fresh.bs[i] = b + FIXED * i;
        fresh.cs[i] = c + FIXED * i;
        fresh.info[i] = UNTOUCHED;
    }
    std::fill_n(fresh.pivots, 16, 1);
    cudaMemcpy(on, &fresh, sizeof fresh, cudaMemcpyHostToDevice);
    result = number = UNTOUCHED;
}

/* Signs are left out, since those of an orthogonal factor are free. */
static double weighted_sum(const Arrays &now) {
    double sum = 0;
    for (int i = 0; i < CELLS; i++)
        sum +=
            (fabs(now.a[i]) + 2 * fabs(now.b[i]) + 3 * fabs(now.c[i]) + 4 * now.d[i] * now.d[i]) *
            (1 + i % 5);
    return sum;
}

template <class Call> static std::string outcome(Call call) {
    Arrays before;
    Arrays after;
    fill_arrays();
    cudaMemcpy(&before, on, sizeof before, cudaMemcpyDeviceToHost);
    int status = call();
    if (cudaDeviceSynchronize() || cudaMemcpy(&after, on, sizeof after, cudaMemcpyDeviceToHost))
        return "fault";
    std::string text = std::to_string(status);
    char part[64];
    if (after.info[0] != UNTOUCHED)
        text += " info " + std::to_string(after.info[0]);
    if (number != UNTOUCHED && compares_values)
        text += " number " + std::to_string(number);
    double change = weighted_sum(after) - weighted_sum(before) + result - UNTOUCHED;
    snprintf(part, sizeof part, " %+.5g", change);
    bool went_well = status == 0 && (after.info[0] == 0 || after.info[0] == UNTOUCHED);
    return went_well && compares_values && fabs(change) > 1e-6 ? text + part : text;
}

template <class T> using Choices = std::vector<std::pair<std::string, T>>;

template <class T> static Choices<T> choices_for([[maybe_unused]] T right) {
    Choices<T> choices;
    if constexpr (std::is_same_v<T, signed char>) {
        for (char job : std::string("ASNOXa"))
            choices.push_back({std::string(1, job), (T)job});
    } else if constexpr (std::is_enum_v<T> && !std::is_same_v<T, cudaDataType>) {
        for (int value : {0, 1, 2, 3, 7})
            choices.push_back({std::to_string(value), (T)value});
    } else if constexpr (std::is_integral_v<T> && std::is_signed_v<T>) {
        for (int value : {-1, 0, 1, 2, 4})
            if (right != WORK && right != FIXED)
                choices.push_back({std::to_string(value), (T)value});
    } else if constexpr (std::is_same_v<T, const double *>) {
        if (right == &TWO)
            choices.push_back({"zero", &ZERO});
    }
    return choices;
}

template <size_t POSITION, class Routine, class Arguments>
static void vary(const char *name, Routine routine, Arguments arguments) {
    std::string line;
    for (const auto &choice : choices_for(std::get<POSITION>(arguments))) {
        if (written_steps >> POSITION & 1 && choice.first == "0")
            continue;
        std::get<POSITION>(arguments) = choice.second;
        line +=
            choice.first + ": " + outcome([&] { return std::apply(routine, arguments); }) + "; ";
    }
    if (!line.empty())
        printf("%s, argument %zu\t%s\n", name, POSITION, line.substr(0, line.size() - 2).c_str());
}

template <class T> static T emptied(T value) {
    if constexpr (std::is_same_v<T, int> || std::is_same_v<T, int64_t>)
        return value == WORK || value == 1 ? value : 0;
    else
        return value;
}

template <class Routine, class Arguments, size_t... POSITIONS>
static void vary_each(const char *name, Routine routine, Arguments right,
                      std::index_sequence<POSITIONS...>) {
    auto show_call = [&](const char *how, Arguments arguments) {
        printf("%s, %s\t%s\n", name, how,
               outcome([&] { return std::apply(routine, arguments); }).c_str());
    };
    show_call("as it is", right);
    (vary<POSITIONS>(name, routine, right), ...);
    show_call("with sizes of 0", {emptied(std::get<POSITIONS>(right))...});
}

template <class Status, class... Parameters, class... Given>
static void sweep(const char *name, Status (*routine)(Parameters...), Given... given) {
    vary_each(name, routine, std::tuple<Parameters...>(given...),
              std::index_sequence_for<Parameters...>());
}

#define SWEEP(routine, ...) sweep(#routine, routine, __VA_ARGS__)
#define TRY(...) printf("%s\t%s\n", #__VA_ARGS__, outcome([&] { return __VA_ARGS__; }).c_str())

static void start(void) {
    cudaMalloc(&on, sizeof *on);
    cudaMalloc(&work, WORK * sizeof *work);
    a = on->a;
    b = on->b;
    c = on->c;
    d = on->d;
    cublasCreate(&blas);
    cusolverDnCreate(&solver);
}
