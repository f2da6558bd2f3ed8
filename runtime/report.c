#include "runtime/report.h"

#include "runtime/options.h"

int report_fault(const diag *err)
{
    fflush(stdout);
    diag_print(err, stderr);
    return EXIT_FAULT;
}

void report_warning(const char *text)
{
    if (text) {
        fflush(stdout);
        fprintf(stderr, "warning: %s\n", text);
    }
}
