// The whole program of a game that is shipped for Linux or Windows.
#pragma once

int desktop_run(int count, char *const *arguments);
