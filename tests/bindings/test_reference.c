#include "tests/support/test.h"

#include <stdlib.h>

#include "bindings/reference.h"

#define REFERENCE SOURCE_ROOT "/docs/API.md"

TEST(the_reference_manual_is_what_the_tables_say)
{
    diag err;
    catalog *known = catalog_create(NULL, &err);
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    reference_write(known, out);
    fclose(out);
    file_data kept;
    assert_ok(file_read(REFERENCE, "docs/API.md", known->space.memory, &kept, &err), &err);
    assert_null(strstr(text, "(null)"));
    if (strcmp(text, kept.bytes) != 0) {
        fail_msg("docs/API.md is out of date: run ./dev docs");
    }
    free(text);
    catalog_destroy(known);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_manual_is_what_the_tables_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
