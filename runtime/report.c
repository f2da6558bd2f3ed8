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

void report_notes(const assets *cache, int *told)
{
    int count;
    for (const asset_note *notes = assets_notes(cache, &count); *told < count; ++*told) {
        diag said;
        diag_set(&said, notes[*told].at, "%s", notes[*told].text);
        fflush(stdout);
        diag_print_as(&said, notes[*told].is_fault ? "error" : "warning", stderr);
    }
}
