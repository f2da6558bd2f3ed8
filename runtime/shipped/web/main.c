// A game in a page. The browser calls it once for each frame, and page.js does the rest.
#include <emscripten.h>

#include "runtime/report.h"
#include "runtime/shipped/shipped.h"

// What SDL's own scripts use, and do not ask for.
EM_JS_DEPS(sdl2, "$autoResumeAudioContext,$dynCall,$stringToUTF8,$UTF8ToString,malloc");

// Headless, a frame runs ticks for this long, and then lets the page breathe.
#define BATCH (NANOSECONDS / 10)

// The page has one game, and calls in with no context.
static options asked;
static player playing;
static bool is_open;

void shipped_show_fault(const options *given UNUSED, const char *title UNUSED, const char *text,
                        const char *folder)
{
    EM_ASM(Module.showFault(UTF8ToString($0), !!$1), text, folder);
}

static void end(int status)
{
    is_open = false;
    emscripten_cancel_main_loop();
    EM_ASM(Module.onEnded($0), status);
}

static void run_frame(void)
{
    diag err;
    // SDL sets the loop's pace as it opens the window, so that must wait until there is a loop.
    bool ok = is_open || (is_open = player_open(&playing, &err));
    int64_t until = asked.headless ? clock_now() + BATCH : 0;
    while (ok && !player_is_done(&playing)) {
        ok = player_step(&playing, clock_now(), &err);
        if (clock_now() >= until) {
            break;
        }
    }
    if (!ok || player_is_done(&playing)) {
        end(play_finish(&playing, ok, &err));
    }
}

// The buttons on a touch screen are the first pad's. `level` is from -1 to 1.
EMSCRIPTEN_KEEPALIVE void web_set_pad(int part, double level);
void web_set_pad(int part, double level)
{
    input_queue_set(&playing.held.queue, control_of_pad(0, PAD_CONNECTED), CONTROL_FULL);
    input_queue_set(&playing.held.queue, control_of_pad(0, part), (int)(level * CONTROL_FULL));
}

// The time away is not owed to the game, and no key is still held.
EMSCRIPTEN_KEEPALIVE void web_wake(void);
void web_wake(void)
{
    playing.pace.last = clock_now();
    input_queue_release(&playing.held.queue, CONTROL_FIRST_KEY, CONTROL_FIRST_PAD);
}

// The player can leave full screen without the game's knowing.
EMSCRIPTEN_KEEPALIVE void web_note_fullscreen(bool is_full);
void web_note_fullscreen(bool is_full)
{
    if (playing.held.fullscreen != is_full) {
        devices_note_fullscreen_switch(&playing.held);
    }
}

int main(int count, char **arguments)
{
    diag err;
    pack *packed;
    const project *source = options_parse_shipped(count, arguments, &asked, &err)
                                ? shipped_open("game.pack", &packed, &err)
                                : NULL;
    remove("game.pack");
    if (!source) {
        int status = report_fault(&err);
        shipped_show_fault(&asked, "", err.message, NULL);
        end(status);
        return status;
    }
    playing = (player){ &asked, source, shipped_host };
    emscripten_set_main_loop(run_frame, 0, false);
    return 0;
}
