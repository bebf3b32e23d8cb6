/* C and C++ in kernels. Most cases run one function on both sides and compare the results. */
#include "cases.h"

#include <assert.h>
#include <new>
#include <stdint.h>

#define BOTH __host__ __device__
#define APART __noinline__ __host__ __device__

enum { BLOCKS = 2, THREADS = 48 };

template <long long (*F)(int)> __global__ void apply(long long *out) {
    int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    out[i] = F(i);
}

#define SAME_ON_BOTH_SIDES(name)                                                                   \
    static BOTH long long name##_of(int i);                                                        \
    CASE(name) {                                                                                   \
        Buffer<long long> out((size_t)BLOCKS *THREADS);                                            \
        apply<name##_of><<<BLOCKS, THREADS>>>(out.at);                                             \
        EXPECT_OK(cudaDeviceSynchronize());                                                        \
        for (int i = 0; i < BLOCKS * THREADS; i++)                                                 \
            EXPECT(out.at[i] == name##_of(i));                                                     \
    }                                                                                              \
    static BOTH long long name##_of(int i)

static APART int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

static APART void sort(int *values, int count) {
    if (count < 2)
        return;
    int low = 0;
    for (int i = 0; i < count; i++) {
        if (values[i] <= values[count - 1]) {
            int held = values[low];
            values[low++] = values[i];
            values[i] = held;
        }
    }
    sort(values, low - 1);
    sort(values + low, count - low);
}

SAME_ON_BOTH_SIDES(recursion) {
    int values[9];
    for (int k = 0; k < 9; k++)
        values[k] = (i * 31 + k * k * 17) % 23;
    sort(values, 9);
    return fibonacci(i % 11) * 1000 + values[i % 9];
}

SAME_ON_BOTH_SIDES(switch_table) {
    switch (i % 13) {
    case 0: return fibonacci(i % 5);
    case 1: i *= 7; [[fallthrough]];
    case 2: return i - 40;
    case 3: return 1000 / (i + 1);
    case 4: return i ^ 85;
    case 5: return -i;
    case 6: return (long long)i << 35;
    case 7: return fibonacci(i % 7) + 3;
    case 8: return 77 % (i + 1);
    case 9: return "simulator"[i % 9];
    default: return 5;
    }
}

static APART int sum(int a, int b) {
    return a + b;
}

static APART int product(int a, int b) {
    return a * b;
}

SAME_ON_BOTH_SIDES(function_pointers) {
    int (*const table[3])(int, int) = {sum, product, [](int a, int b) { return a - b; }};
    return table[i % 3](i, table[i / 3 % 3](i, 5));
}

struct Shape {
    BOTH virtual ~Shape() {}
    BOTH virtual int area() const = 0;
};

struct Named {
    char initial = 'n';
    BOTH virtual int letter() const {
        return initial;
    }
};

struct Square : Shape {
    int side;
    BOTH explicit Square(int length) : side(length) {}
    BOTH int area() const override {
        return side * side;
    }
};

struct Strip : Named, Shape {
    short length;
    BOTH explicit Strip(int cells) : length((short)cells) {}
    BOTH int area() const override {
        return length + letter();
    }
};

SAME_ON_BOTH_SIDES(virtual_functions) {
    Square on_stack(i);
    Shape *on_heap = i % 2 ? (Shape *)new Square(i + 1) : new Strip(i);
    const Shape *chosen = i % 3 ? on_heap : &on_stack;
    int area = chosen->area();
    delete on_heap;
    return area;
}

struct Padded {
    char tag;
    double weight;
    short parts[3];
    bool flag;
    unsigned low : 3, high : 9;
};

static APART Padded changed(Padded value, signed char step) {
    value.tag = (char)(value.tag + step);
    value.parts[value.low % 3] = step;
    value.weight *= 2;
    value.flag = !value.flag;
    value.high += 300;
    return value;
}

SAME_ON_BOTH_SIDES(structs_by_value) {
    Padded value;
    value.tag = 'a';
    value.weight = i;
    value.parts[0] = value.parts[1] = value.parts[2] = 9;
    value.flag = i % 2;
    value.low = i % 8;
    value.high = i * 5;
    Padded copy = changed(changed(value, -3), (signed char)(i % 7));
    return copy.tag + (long long)copy.weight + copy.parts[i % 3] + copy.flag + copy.low + copy.high;
}

SAME_ON_BOTH_SIDES(unions_and_byte_copies) {
    union {
        float real;
        uint8_t bytes[4];
    } pun = {(float)i * 0.37F};
    char text[21];
    memset(text, 'x', sizeof text);
    memcpy(text + i % 5, pun.bytes, 1 + i % 4);
    int grid[3][4] = {{1, 2}, {3}, {4, 5, 6}};
    return text[i % 7] * 100 + pun.bytes[2] + grid[i % 3][i % 4];
}

SAME_ON_BOTH_SIDES(wide_and_narrow_integers) {
    __int128 wide = (__int128)(i % 3 ? i : -i) * 0x7123456789ABCDEF * 1000003;
    int8_t narrow = (int8_t)(i * 7);
    uint16_t middle = (uint16_t)(i * 3001);
    return (long long)(wide / (i + 12345) % 1000000007) + narrow / 3 + (narrow >> 1) + middle % 77;
}

template <int N, class Visit> static BOTH void repeat(Visit visit) {
    if constexpr (N > 0) {
        repeat<N - 1>(visit);
        visit(N);
    }
}

SAME_ON_BOTH_SIDES(templates_and_lambdas) {
    long long total = 0;
    repeat<5>([&](auto step) { total = total * 3 + step * i; });
    for (int value : {4, 8, 15})
        total += value % (i + 1);
    return total;
}

SAME_ON_BOTH_SIDES(heap_lists) {
    struct Node {
        Node *next;
        int value;
    } *head = NULL;
    for (int k = 0; k < i % 5; k++)
        head = new (malloc(sizeof(Node))) Node{head, k + i};
    long long total = 0;
    for (Node *next = NULL; head; head = next) {
        total = total * 10 + head->value;
        next = head->next;
        free(head);
    }
    return total;
}

static __global__ void take_much(size_t bytes, bool *got) {
    void *volatile memory = malloc(bytes);
    *got = memory != NULL;
    free(memory);
}

CASE(heap_has_the_limit_that_main_sets) {
    Buffer<bool> got(2);
    take_much<<<1, 1>>>(64 << 20, got.at);
    take_much<<<1, 1>>>(12 << 20, got.at + 1);
    EXPECT_OK(cudaDeviceSynchronize());
    EXPECT(!got.at[0] && got.at[1]);
}

static __device__ __noinline__ int depth_of(int n) {
    volatile int kept = n;
    return n ? depth_of(n - 1) + (kept == n) : 0;
}

static __global__ void descend(int n) {
    EXPECT(depth_of(n) == n);
}

CASE(a_larger_stack_allows_deeper_calls) {
    descend<<<1, 1>>>(2100);
}

static __constant__ float weights[4] = {0.5F, 1.5F};
static __constant__ Padded settings;
static __device__ int history[3] = {7, 8, 9};
static __device__ int *latest = &history[2];
static __device__ const char *words[] = {"zero", "one"};
static __device__ int (*operation)(int, int) = product;
static __managed__ double total = 2.5;

static __global__ void use_variables(int (*passed)(int, int), Padded given,
                                     const __grid_constant__ int4 fixed) {
    static int calls = 40;
    const int *members = &fixed.x;
    given.parts[threadIdx.x]++;
    EXPECT(weights[threadIdx.x + 1] == 1.5F && weights[2] == 3 && weights[3] == 0);
    EXPECT(settings.weight == 6 && given.parts[0] == 2 && members[threadIdx.x + 2] == 30);
    EXPECT(words[threadIdx.x + 1][2] == 'e' && ++calls == 41);
    *latest = passed(*latest, 3);
    total *= 2;
}

CASE(variables) {
    Padded value = {'v', 6, {1, 2, 3}, true, 1, 2};
    float third = 3;
    int (*passed)(int, int) = NULL;
    int seen[3] = {0};
    EXPECT_OK(cudaMemcpyToSymbol(settings, &value, sizeof value));
    EXPECT_OK(cudaMemcpyToSymbol(weights, &third, sizeof third, 2 * sizeof third));
    EXPECT_OK(cudaMemcpyFromSymbol(&passed, operation, sizeof passed));
    total += 1;
    use_variables<<<1, 1>>>(passed, value, make_int4(10, 20, 30, 40));
    EXPECT_OK(cudaMemcpyFromSymbol(seen, history, sizeof seen));
    EXPECT(seen[0] == 7 && seen[2] == 27 && total == 7);
}

static __device__ __noinline__ int neighbour(const int *any, int *shared) {
    __shared__ int own[THREADS];
    own[threadIdx.x] = shared[threadIdx.x] = *any;
    __syncthreads();
    return own[(threadIdx.x + 1) % THREADS] + shared[0];
}

static __global__ void mix_spaces(const int *global) {
    extern __shared__ int dynamic[];
    int local = 5;
    const int *source = threadIdx.x % 2 ? &local : global;
    EXPECT(__isLocal(source) == threadIdx.x % 2 && __isShared(dynamic) && __isGlobal(global));
    EXPECT(neighbour(source, dynamic) == (threadIdx.x % 2 ? 0 : 5));
    EXPECT(__syncthreads_count(threadIdx.x < 7) == 7 && __syncthreads_or(threadIdx.x == 40));
    EXPECT(!__syncthreads_and(threadIdx.x));
}

CASE(generic_pointers) {
    Buffer<int> zero(1);
    mix_spaces<<<BLOCKS, THREADS, THREADS * sizeof(int)>>>(zero.at);
    EXPECT_OK(cudaDeviceSynchronize());
}

static __global__ void use_assembly(int one) {
    float scaled = 0;
    unsigned low = 0;
    unsigned high = 0;
    asm("{.reg .f32 t; mul.f32 t, %1, 1e3; mul.f32 %0, t, 2.5e-1;}"
        : "=f"(scaled)
        : "f"((float)one));
    asm("add.cc.u32 %0, %2, 0xFFFFFFFF; addc.u32 %1, 0, 0;" : "=r"(low), "=r"(high) : "r"(one));
    asm volatile("bar.cta.sync 0;");
    EXPECT(scaled == 250 && low == 0 && high == 1);
    for (long long start = clock64(); clock64() - start < 100000;)
        __nanosleep(10);
}

CASE(inline_assembly) {
    use_assembly<<<1, 2>>>(1);
}

static __global__ void print(int one) {
    assert(one == 1);
    printf("device: %d %5.2f %-4s| %c %#x %lld %lu %e %03hd %% %*d\n", -one, one * 3.14159F, "ab",
           'z', 255 * one, (long long)one << 40, sizeof(double), 1e-3 * one, (short)7, 3, one);
}

CASE(printing) {
    print<<<1, 1>>>(1);
    printf("host: before the device's text\n");
    EXPECT_OK(cudaDeviceSynchronize());
    printf("host: after it\n");
}

int main(int argc, char **argv) {
    EXPECT_OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20));
    EXPECT_OK(cudaDeviceSetLimit(cudaLimitStackSize, 128 << 10));
    return run_cases(argc, argv);
}
