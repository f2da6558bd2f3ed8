#include "runtime/trace.h"

#include <inttypes.h>

#include "engine/core/files.h"
#include "engine/core/json.h"
#include "runtime/pacer.h"

bool trace_open(trace *t, const char *path, const char *title, diag *err)
{
    *t = (trace){ file_create(path, err), path, clock_now() };
    if (!t->out) {
        return false;
    }
    fputs("{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n"
          "{\"name\":\"process_name\",\"ph\":\"M\",\"ts\":0,\"pid\":1,\"tid\":1,"
          "\"args\":{\"name\":",
          t->out);
    json_write_text(title, t->out);
    fputs("}}", t->out);
    return true;
}

void trace_write(trace *t, const trace_span *span)
{
    if (!t->out) {
        return;
    }
    int64_t start = span->start - t->origin, length = span->end - span->start;
    fputs(",\n{\"name\":", t->out);
    json_write_text(span->name, t->out);
    fprintf(t->out,
            ",\"cat\":\"%s\",\"ph\":\"X\",\"ts\":%" PRId64 ".%03d,\"dur\":%" PRId64
            ".%03d,\"pid\":1,\"tid\":1",
            span->category, start / 1000, (int)(start % 1000), length / 1000, (int)(length % 1000));
    if (span->at.file) {
        fputs(",\"args\":{\"file\":", t->out);
        json_write_text(span->at.file, t->out);
        fprintf(t->out, ",\"line\":%d}", span->at.line);
    } else if (span->tick) {
        fprintf(t->out, ",\"args\":{\"tick\":%" PRId64 "}", span->tick);
    }
    fputc('}', t->out);
}

bool trace_close(trace *t, diag *err)
{
    FILE *out = t->out;
    t->out = NULL;
    if (out) {
        fputs("\n]}\n", out);
    }
    return !out || file_finish(out, t->path, err);
}
