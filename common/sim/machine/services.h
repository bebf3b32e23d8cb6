/* What a kernel's printf, malloc and calls share with the host's side of the runtime. */
#ifndef SIM_SERVICES_H
#define SIM_SERVICES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Set by cudaDeviceSetLimit. */
typedef struct {
    size_t stack_bytes, print_bytes, heap_bytes;
} DeviceLimits;

DeviceLimits *device_limits(void);

/* The bytes that kernels hold from their own malloc. */
uint64_t *heap_in_use(void);

/* After the kernels' heap has been freed: puts the limits back to their first values. */
void services_reset(void);

/* Where grid.sync() keeps its counter: an address during a cooperative launch, and otherwise 0. */
uint64_t *grid_workspace(void);

/* As on a GPU, what kernels print is held back until the host waits for the device. */
void device_output_flush(void);
bool device_output_is_held(void);
void device_output_discard(void);

/* What a GPU's driver would write to standard error, after all that was printed before. */
void device_complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
