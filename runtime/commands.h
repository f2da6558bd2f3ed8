// The program's commands. Each returns its exit status.
#pragma once

#include "engine/game/project.h"
#include "runtime/options.h"

int command_test(const options *asked, const project *source);
// `source` is NULL if no game was named.
int command_api(const options *asked, const project *source);
int command_new(const options *asked);
// The whole program.
int command_run(int count, char *const *arguments);
int command_check(const options *asked, const assets_desc *desc);
// Reports what `check` has found in a cache, in order of place. Returns how many are errors.
int command_check_report(assets *cache, bool warnings_too);
int command_pack(const options *asked, const char *root);
int command_edit(const options *asked, const char *root);
int command_render(const options *asked);
// Reports a wrong call, and returns its status.
int command_refuse(const diag *err);
