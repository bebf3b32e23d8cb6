/* Addresses that depend on loaded data: sparse rows, pointer chasing and binary search. */
#include "launch.cuh"

/* Compressed rows: row r has the entries from starts[r] up to starts[r + 1]. */
struct Sparse {
    const int *starts, *columns;
    const float *values;
};

__global__ void sparse_by_threads(float *y, Sparse a, const float *x) {
    float sum = 0;
    for (int i = a.starts[THREAD]; i < a.starts[THREAD + 1]; i++)
        sum += a.values[i] * x[a.columns[i]];
    y[THREAD] = sum;
}

template <int LANES> __global__ void sparse_by_lanes(float *y, Sparse a, const float *x) {
    int row = THREAD / LANES;
    float sum = 0;
    for (int i = a.starts[row] + LANE % LANES; i < a.starts[row + 1]; i += LANES)
        sum += a.values[i] * x[a.columns[i]];
    for (int gap = LANES / 2; gap > 0; gap /= 2)
        sum += __shfl_down_sync(ALL_LANES, sum, gap, LANES);
    if (LANE % LANES == 0)
        y[row] = sum;
}

__global__ void chase(int *ends, const int *next, int steps) {
    int place = THREAD;
    for (int step = 0; step < steps; step++)
        place = next[place];
    ends[THREAD] = place;
}

__global__ void search(int *places, const int *sorted, int n, const int *keys) {
    int key = keys[THREAD], low = 0, high = n;
    while (low < high) {
        int middle = (low + high) / 2;
        if (sorted[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    places[THREAD] = low;
}

/* A row's entries lie in the `band` of columns that begins on the diagonal, and wraps around. */
static Sparse sparse_matrix(int n, int (*length)(int row), int band) {
    int count = 0, row = -1, end = 0;
    const int *starts =
        tabulated<int>(n + 1, [&](int i) { return count += i ? length(i - 1) : 0; });
    const int *columns = tabulated<int>(count, [&](int i) {
        while (i == end)
            end += length(++row);
        return (row + drawn(i, band)) % n;
    });
    return {starts, columns, floats(count)};
}

static int short_row(int row) {
    return 3 + drawn(row, 5);
}

static int long_row(int row) {
    return 48 + drawn(row, 33);
}

/* From 2 to 2048 entries, and seldom many. */
static int skewed_row(int row) {
    return 2048 / (1 + drawn(row, 1024));
}

static void run_sparse_rows(const char *name, int n, int (*length)(int row), int band) {
    auto launch = [=](const char *version, Set set, void (*kernel)(float *, Sparse, const float *),
                      int lanes) {
        LAUNCH(version, set,
               kernel<<<blocks(n * lanes), THREADS>>>(zeros<float>(n),
                                                      sparse_matrix(n, length, band), floats(n)));
    };
    job(name);
    launch("threads", FIT, sparse_by_threads, 1);
    launch("4-lanes", HELD_OUT, sparse_by_lanes<4>, 4);
    launch("warps", HELD_OUT, sparse_by_lanes<WARP>, WARP);
}

static void launch_chase(const char *version, int links, int grid, int block, int steps) {
    int n = sized(links, K);
    grid = sized(grid, 1);
    LAUNCH(version, FIT,
           chase<<<grid, block>>>(zeros<int>(grid * block), shuffled(n, n), sized(steps, 20)));
}

static void run_irregular(void) {
    run_sparse_rows("sparse-short-rows", sized(M, THREADS), short_row, 64);
    run_sparse_rows("sparse-long-rows", sized(64 * K, THREADS), long_row, 64 * K);
    run_sparse_rows("sparse-skewed-rows", sized(256 * K, THREADS), skewed_row, 4 * K);

    /* The links fit in L1, in L2, or in neither. */
    job("chase-a-warp-each");
    launch_chase("32KB", 8 * K, SMS, WARP, K);
    launch_chase("4MB", M, SMS, WARP, K);
    launch_chase("128MB", 32 * M, SMS, WARP, K);

    job("chase-at-full-occupancy");
    launch_chase("4MB", M, RESIDENT, THREADS, 64);
    launch_chase("128MB", 32 * M, RESIDENT, THREADS, 64);

    job("search-1M-in-16M");
    int n = sized(16 * M, 4 * K), keys = n / 16;
    auto rising = [](int count, int step) {
        return tabulated<int>(count, [=](int i) { return i * step; });
    };
    LAUNCH("random-keys", HELD_OUT,
           search<<<blocks(keys), THREADS>>>(zeros<int>(keys), rising(n, 1), n, integers(keys, n)));
    LAUNCH("sorted-keys", HELD_OUT,
           search<<<blocks(keys), THREADS>>>(zeros<int>(keys), rising(n, 1), n, rising(keys, 16)));
}
