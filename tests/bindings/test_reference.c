#include "tests/support/test.h"

#include <stdlib.h>

#include "bindings/vm.h"

#define REFERENCE SOURCE_ROOT "/docs/API.md"

TEST(the_reference_manual_is_what_the_tables_say)
{
    arena *memory = arena_create(1 << 24);
    diag err;
    if (getenv("REWRITE_REFERENCE")) {
        FILE *file = file_create(REFERENCE, &err);
        assert_ok(file, &err);
        vm_write_reference(memory, file);
        assert_ok(file_finish(file, REFERENCE, &err), &err);
    }
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    vm_write_reference(memory, out);
    fclose(out);
    file_data kept;
    assert_ok(file_read(REFERENCE, "docs/API.md", memory, &kept, &err), &err);
    assert_null(strstr(text, "(null)"));
    if (strcmp(text, kept.bytes) != 0) {
        fail_msg("docs/API.md is out of date: run ./dev docs");
    }
    free(text);
    arena_destroy(memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_manual_is_what_the_tables_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
