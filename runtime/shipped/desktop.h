// The whole program of a game that is shipped for Linux or Windows.
#pragma once

int desktop_run(int count, char *const *arguments);

// Each platform has its own. It returns once the player has closed the message.
void desktop_show_message(const char *title, const char *text);
