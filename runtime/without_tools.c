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

bool inspector_take(player *p UNUSED, const SDL_Event *event UNUSED)
{
    return false;
}

bool inspector_step(player *p, int64_t now UNUSED, diag *err UNUSED)
{
    report_warning(p->inspecting ? "the inspector " NEEDS : NULL);
    p->inspecting = false;
    return true;
}

bool inspector_holds_game(const player *p UNUSED)
{
    return false;
}

void inspector_draw(player *p UNUSED, double alpha UNUSED)
{
}

void inspector_close(player *p UNUSED)
{
}

#endif
