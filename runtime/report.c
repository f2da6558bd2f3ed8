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

void report_note(const char *text)
{
    fflush(stdout);
    fprintf(stderr, "%s\n", text);
}
