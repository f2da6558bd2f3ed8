// For libFuzzer. FUZZ_TARGET names the target.
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/swap_number.h"
#include "tests/fuzz/targets.h"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *name = getenv("FUZZ_TARGET");
    for (const fuzz_target *target = fuzz_targets; name && target->name; target++) {
        if (strcmp(target->name, name) == 0) {
            diag ignored;
            target->run(target, (file_data){ (const char *)bytes, size }, &ignored);
            return 0;
        }
    }
    fputs("error: FUZZ_TARGET must name one of the targets in tests/fuzz/targets.c\n", stderr);
    exit(2);
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    return is_json_or_xml((char *)bytes, size) && seed % 2
               ? swap_number((char *)bytes, size, room, seed / 2)
               : LLVMFuzzerMutate(bytes, size, room);
}
// NOLINTEND(readability-identifier-naming)
