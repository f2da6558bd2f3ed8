#include "runtime/journal.h"

#include <string.h>

#include "runtime/report.h"

static journal_line *begin_line(journal *said, journal_voice who)
{
    if (!said->lines) {
        said->lines = arena_alloc(said->memory, sizeof(journal_line) * JOURNAL_LINES);
    }
    journal_line *line = &said->lines[said->count++ % JOURNAL_LINES];
    line->voice = who;
    line->text[0] = '\0';
    said->unfinished = true;
    return line;
}

static void write_text(journal *said, journal_voice who, const char *text, size_t size)
{
    journal_line *line = said->unfinished ? &said->lines[(said->count - 1) % JOURNAL_LINES] : NULL;
    size_t length = line ? strlen(line->text) : 0;
    for (const char *end = text + size; text < end; text++) {
        bool is_full = length + ((*text & 0xc0) == 0x80 ? 1 : 4) >= JOURNAL_LINE_SIZE;
        if (!line || (is_full && *text != '\n')) {
            line = begin_line(said, who);
            length = 0;
        }
        if (*text == '\n') {
            said->unfinished = false;
            line = NULL;
        } else {
            line->text[length++] = *text ? *text : '?';
            line->text[length] = '\0';
        }
    }
}

void journal_say(journal *said, journal_voice who, const char *text)
{
    said->unfinished = false;
    write_text(said, who, text, strlen(text));
    said->unfinished = false;
}

void journal_say_fault(journal *said, journal_voice who, const diag *fault)
{
    char text[DIAG_TEXT_SIZE];
    journal_say(said, who, diag_format(fault, text));
    journal_say(said, who, fault->detail);
}

static void hear_report(void *context, report_level level, const diag *said)
{
    journal_say_fault(context, (journal_voice)level, said);
}

static void hear_script(void *context, const char *text, size_t size)
{
    write_text(context, VOICE_GAME, text, size);
}

void journal_open(journal *said, arena *memory, vm_watch *watch)
{
    said->memory = memory;
    watch->echo = hear_script;
    watch->echo_context = said;
    report_listen((report_listener){ said, hear_report });
}

void journal_close(journal *said)
{
    if (said->memory) {
        report_listen((report_listener){ 0 });
    }
}

int64_t journal_first(const journal *said)
{
    return said->count > JOURNAL_LINES ? said->count - JOURNAL_LINES : 0;
}

const journal_line *journal_at(const journal *said, int64_t number)
{
    return &said->lines[number % JOURNAL_LINES];
}
