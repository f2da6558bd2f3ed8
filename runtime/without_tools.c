// What a build that lacks Dear ImGui has in place of the editor and the inspector.
#include "runtime/commands.h"
#include "runtime/inspector/inspector.h"
#include "runtime/report.h"

#ifndef ENGINE_HAS_IMGUI

#define NEEDS "needs Dear ImGui, which this build lacks: install libimgui-dev, and build again"

int command_edit(const options *asked UNUSED, const char *root UNUSED)
{
    diag err;
    diag_set(&err, NOWHERE, "the editor " NEEDS);
    return report_fault(&err);
}

static bool explain(player *p, int64_t now UNUSED, diag *err UNUSED)
{
    report_warning(p->inspecting ? "the inspector " NEEDS : NULL);
    p->inspecting = false;
    return true;
}

const player_host inspector_host = { .step = explain };

#endif
