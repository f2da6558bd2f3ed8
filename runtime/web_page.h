// Fills in the page that a game is played in on the web.
#pragma once

#include "engine/game/project.h"

typedef struct web_page {
    const project *source;
    file_data form; // With blanks such as {{title}}.
    file_data packed;
    size_t wasm_size;
    uint32_t runtime_crc;
} web_page;

file_data web_page_fill(const web_page *page, arena *memory);
