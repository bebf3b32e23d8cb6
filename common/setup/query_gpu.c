/* Asks the NVIDIA driver about the first GPU, and prints one line for driver.sh:
 *
 *     STATE DRIVER_VERSION ARCH TEXT        found 13.0 90 NVIDIA H100 80GB HBM3
 *
 * STATE is found, no-driver, no-device or failed; TEXT is the card's name or the driver's error.
 * The driver is loaded at run time, so this builds with no toolkit and runs with no driver. */
#include <dlfcn.h>
#include <stdio.h>

/* From cuda.h, which may not have been fetched yet. */
enum { SUCCESS = 0, ERROR_STUB_LIBRARY = 34, ERROR_NO_DEVICE = 100, ERROR_INVALID_DEVICE = 101 };
enum { COMPUTE_CAPABILITY_MAJOR = 75, COMPUTE_CAPABILITY_MINOR = 76 };

typedef struct {
    int (*init)(unsigned flags);
    int (*get_version)(int *version);
    int (*get_device)(int *device, int ordinal);
    int (*get_name)(char *name, int size, int device);
    int (*get_attribute)(int *value, int attribute, int device);
    int (*get_error_string)(int error, const char **text);
} Driver;

typedef struct {
    char name[256];
    int major, minor;
} Card;

static int load_driver(Driver *driver) {
    void *library = dlopen("libcuda.so.1", RTLD_LAZY);
    return library && (driver->init = dlsym(library, "cuInit")) &&
           (driver->get_version = dlsym(library, "cuDriverGetVersion")) &&
           (driver->get_device = dlsym(library, "cuDeviceGet")) &&
           (driver->get_name = dlsym(library, "cuDeviceGetName")) &&
           (driver->get_attribute = dlsym(library, "cuDeviceGetAttribute")) &&
           (driver->get_error_string = dlsym(library, "cuGetErrorString"));
}

static int read_first_card(const Driver *driver, Card *card) {
    int device = 0;
    int error = driver->init(0);
    if (error == SUCCESS)
        error = driver->get_device(&device, 0);
    if (error == SUCCESS)
        error = driver->get_name(card->name, sizeof card->name, device);
    if (error == SUCCESS)
        error = driver->get_attribute(&card->major, COMPUTE_CAPABILITY_MAJOR, device);
    if (error == SUCCESS)
        error = driver->get_attribute(&card->minor, COMPUTE_CAPABILITY_MINOR, device);
    return error;
}

static void report(const char *state, int version, int arch, const char *text) {
    printf("%s %d.%d %d %s\n", state, version / 1000, version % 1000 / 10, arch, text);
}

int main(void) {
    Driver driver = {0};
    if (!load_driver(&driver)) {
        report("no-driver", 0, 0, "");
        return 0;
    }
    int version = 0;
    driver.get_version(&version);
    Card card = {0};
    int error = read_first_card(&driver, &card);
    const char *text = NULL;
    switch (error) {
    case SUCCESS: report("found", version, 10 * card.major + card.minor, card.name); break;
    case ERROR_STUB_LIBRARY: report("no-driver", 0, 0, ""); break;
    case ERROR_NO_DEVICE:
    case ERROR_INVALID_DEVICE: report("no-device", version, 0, ""); break;
    default:
        driver.get_error_string(error, &text);
        report("failed", version, 0, text ? text : "unknown error");
    }
    return 0;
}
