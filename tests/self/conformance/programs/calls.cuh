/* Prints what a call returns, and what cudaGetLastError() says next. Each group of calls is a
 * process of its own, since a fault is for good. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BYTES = 1024 };

static const char *group;
static char *device, *other, *pinned, *managed, *host;

static void show(const char *call, cudaError_t status) {
    printf("%s: %s\t%s, then %s\n", group, call, cudaGetErrorName(status),
           cudaGetErrorName(cudaGetLastError()));
}

#define CALL(...) show(#__VA_ARGS__, __VA_ARGS__)
#define LAUNCH(...) (__VA_ARGS__, show(#__VA_ARGS__, cudaPeekAtLastError()))
#define VALUE(...) printf("%s: %s\t%lld\n", group, #__VA_ARGS__, (long long)(__VA_ARGS__))

static void run_group(const char *name, void (*calls)(void)) {
    if (fork() == 0) {
        setvbuf(stdout, NULL, _IOLBF, 0);
        group = name;
        host = (char *)calloc(4, BYTES);
        cudaMalloc(&other, BYTES);
        cudaMalloc(&device, BYTES);
        cudaMallocHost(&pinned, BYTES);
        cudaMallocManaged(&managed, BYTES);
        cudaMemset(device, 0, BYTES);
        cudaMemset(other, 0, BYTES);
        calls();
        _exit(EXIT_SUCCESS);
    }
    int status = 0;
    wait(&status);
    if (status != 0)
        printf("%s\tended with wait status %d\n", name, status);
    fflush(stdout);
}

#define GROUP(calls) run_group(#calls, calls)
