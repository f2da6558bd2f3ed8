#include "runtime/built_in.h"

#include <string.h>

file_data built_in_read(const char *path)
{
    const built_in_file *file = built_in_files;
    while (strcmp(file->path, path) != 0) {
        file++;
    }
    return file->data;
}
