// The latest lines that a game has printed, and that the engine has reported, for the inspector.
#pragma once

#include "bindings/vm.h"

enum { JOURNAL_LINES = 500, JOURNAL_LINE_SIZE = 240 };

typedef enum journal_voice {
    VOICE_NOTE, // These three are in the order of report_level.
    VOICE_WARNING,
    VOICE_FAULT,
    VOICE_GAME,
    VOICE_USER,
} journal_voice;

typedef struct journal_line {
    journal_voice voice;
    char text[JOURNAL_LINE_SIZE]; // A longer line goes on in the next.
} journal_line;

// It must not move once it is open.
typedef struct journal {
    arena *memory;
    journal_line *lines; // A ring, made for the first.
    int64_t count;       // Of all that were ever begun.
    bool unfinished;     // The last has had no line end.
} journal;

// Starts listening to reports, and to the scripts that have this watch.
void journal_open(journal *said, arena *memory, vm_watch *watch);
// Harmless on a zeroed one.
void journal_close(journal *said);
void journal_say(journal *said, journal_voice who, const char *text);
void journal_say_fault(journal *said, journal_voice who, const diag *fault);
// The number of the oldest that it still has.
int64_t journal_first(const journal *said);
const journal_line *journal_at(const journal *said, int64_t number);
