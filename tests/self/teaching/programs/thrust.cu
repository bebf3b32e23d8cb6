/* Thrust's usual first steps, on enough elements for several blocks. */
#include "cases.h"

#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/sequence.h>
#include <thrust/unique.h>

enum { N = 4001 };

struct Tenth {
    __device__ int operator()(int value) const {
        return value / 10;
    }
};

CASE(transform_and_reduce) {
    thrust::device_vector<int> values(N);
    thrust::sequence(values.begin(), values.end());
    thrust::transform(values.begin(), values.end(), values.begin(), Tenth());
    /* In place, its blocks race where it does no harm. */
    values.erase(thrust::unique(values.begin(), values.end()), values.end());
    EXPECT(values.size() == 401 && thrust::reduce(values.begin(), values.end()) == 200 * 401);
}

int main(int argc, char **argv) {
    if (argc < 3)
        return run_cases(argc, argv);
    DeviceArray<int> unwritten(N);
    thrust::device_ptr<int> start(unwritten.at);
    return thrust::reduce(start, start + N) == 0;
}
