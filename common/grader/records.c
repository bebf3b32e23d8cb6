#include "records.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

json_t *read_records(int file) {
    struct stat status;
    size_t size = fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
    char *text = must_calloc(size + 1, 1);
    (void)!pread(file, text, size, 0);
    json_t *records = json_array();
    Strings lines = split(text, "\n");
    for (size_t i = 0; i < lines.count; i++)
        json_array_append_new(records, json_loads(lines.items[i], 0, NULL));
    free(text);
    return records;
}
