// Leaves a replay of a run that ends in a fault or a crash, though nobody asked for a recording.
#pragma once

#include "engine/game/timeline.h"

typedef struct black_box {
    const timeline *past;
    char path[FILE_PATH_SIZE + 16];
} black_box;

// From now on a crash writes the replay too. `box` must stay where it is until it is closed.
void black_box_open(black_box *box, const timeline *past, const char *folder);
// Writes it and says where; unless the game was reloaded or edited, which no replay could repeat.
void black_box_write(const black_box *box);
// Harmless on a zeroed one.
void black_box_close(black_box *box);
