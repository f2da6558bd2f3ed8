#include "engine/input/input.h"

#include <assert.h>
#include <string.h>

#define DEFAULT_DEAD_ZONE 0.2

enum { FIRST_UI_ACTION = ACTION_LIMIT - UI_ACTION_COUNT };
enum {
    PAD_A = CONTROL_FIRST_PAD,
    PAD_B,
    PAD_UP = PAD_A + 11,
    PAD_DOWN,
    PAD_LEFT,
    PAD_RIGHT,
    STICK_X,
    STICK_Y
};

const ui_action_desc ui_actions[UI_ACTION_COUNT] = {
    { "ui_up", { true, 3, { { HID_UP, 1 }, { PAD_UP, 1 }, { STICK_Y, -1 } } } },
    { "ui_down", { true, 3, { { HID_DOWN, 1 }, { PAD_DOWN, 1 }, { STICK_Y, 1 } } } },
    { "ui_left", { true, 3, { { HID_LEFT, 1 }, { PAD_LEFT, 1 }, { STICK_X, -1 } } } },
    { "ui_right", { true, 3, { { HID_RIGHT, 1 }, { PAD_RIGHT, 1 }, { STICK_X, 1 } } } },
    { "ui_accept",
      { true, 4, { { HID_RETURN, 1 }, { HID_KEYPAD_ENTER, 1 }, { HID_SPACE, 1 }, { PAD_A, 1 } } } },
    { "ui_cancel", { true, 2, { { HID_ESCAPE, 1 }, { PAD_B, 1 } } } },
};

static bool has_ui_prefix(const char *name)
{
    return strncmp(name, "ui_", 3) == 0;
}

// A ui_action, or -1.
static int ui_action_named(const char *name)
{
    for (int i = has_ui_prefix(name) ? 0 : UI_ACTION_COUNT; i < UI_ACTION_COUNT; i++) {
        if (strcmp(name, ui_actions[i].name) == 0) {
            return i;
        }
    }
    return -1;
}

static bool is_ui_number(const input_state *input, int action)
{
    return action >= FIRST_UI_ACTION && action >= input->names.count;
}

// It is the same whether or not the scene declares the action, so a press outlasts a change of
// scene. -1 for any other name.
static int ui_number_of(const input_state *input, const char *name)
{
    int action = FIRST_UI_ACTION + ui_action_named(name);
    return is_ui_number(input, action) ? action : -1;
}

// A name's number is one less than what the map holds, since NULL means absent.
static int number_of(const input_state *input, const char *name)
{
    return (int)(intptr_t)map_get(&input->numbers, name) - 1;
}

// Its number, which may be new; or -1.
static int name_action(input_state *input, const char *name, source_pos at, diag *err)
{
    int known = number_of(input, name);
    if (known >= 0) {
        return known;
    }
    if (input->names.count == ACTION_LIMIT) {
        diag_set(err, at, "more actions than the limit of %d", ACTION_LIMIT);
        return -1;
    }
    char *kept = arena_copy_text(input->memory, name);
    array_push(input->memory, &input->names, kept);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never used as an address.
    map_put(input->memory, &input->numbers, kept, (void *)(intptr_t)input->names.count);
    int built_in = ui_action_named(name);
    if (built_in >= 0) {
        input->ui_declared[built_in] = input->names.count;
    }
    return input->names.count - 1;
}

static bool read_bindings(const value *source, binding_list *out, diag *err)
{
    if (source->kind != VALUE_LIST && (source->kind != VALUE_OBJECT || source->count > 0)) {
        return value_mismatch(source, "an action", "a list such as [\"key:Space\", \"pad:a\"]",
                              err);
    }
    if (source->count > BINDING_LIMIT) {
        return diag_fail(err, source->at, "more bindings than the limit of %d", BINDING_LIMIT);
    }
    *out = (binding_list){ .defined = true, .count = source->count };
    for (int i = 0; i < source->count; i++) {
        if (!binding_read(&source->items[i], &out->items[i], err)) {
            return false;
        }
    }
    return true;
}

static bool define(input_state *input, action_set *set, const member *entry, diag *err)
{
    binding_list list;
    int action = read_bindings(&entry->value, &list, err)
                     ? name_action(input, entry->key, entry->at, err)
                     : -1;
    if (action < 0) {
        return false;
    }
    array_resize(input->memory, set, input->names.count);
    assert(set->items && action < set->count);
    set->items[action] = list;
    return true;
}

bool input_read_actions(input_state *input, const value *source, action_set *set, diag *err)
{
    bool ok = !source || value_expect_object(source, "actions", err);
    for (int i = 0; ok && source && i < source->count; i++) {
        ok = define(input, set, &source->members[i], err);
    }
    return ok;
}

static int first_player(int player)
{
    return player == ANY_PLAYER ? 0 : player;
}

static int end_player(const input_state *input, int player)
{
    return player == ANY_PLAYER ? input->player_count : player + 1;
}

bool input_bind(input_state *input, const char *name, const value *bindings, int player, diag *err)
{
    int action = ui_number_of(input, name);
    binding_list list;
    bool ok = action < 0 || read_bindings(bindings, &list, err);
    for (int i = first_player(player); ok && i < end_player(input, player); i++) {
        if (action >= 0) {
            input->ui_rebound[i][action - FIRST_UI_ACTION] = list;
        } else {
            ok = define(input, &input->players[i].rebound, &(member){ name, .value = *bindings },
                        err);
        }
    }
    return ok;
}

void input_unbind(input_state *input, int action, int player)
{
    for (int i = first_player(player); i < end_player(input, player); i++) {
        if (is_ui_number(input, action)) {
            input->ui_rebound[i][action - FIRST_UI_ACTION].defined = false;
        } else if (action < input->players[i].rebound.count) {
            input->players[i].rebound.items[action].defined = false;
        }
    }
}

static bool read_devices(const value *list, input_player *player, diag *err)
{
    static const char *const devices[] = { "pad1", "pad2", "pad3",     "pad4",  "pad5", "pad6",
                                           "pad7", "pad8", "keyboard", "mouse", NULL };
    if (!value_expect_list(list, "devices", err)) {
        return false;
    }
    *player = (input_player){ 0 };
    for (int i = 0; i < list->count; i++) {
        int device;
        if (!value_read_enum(&list->items[i], "a device", devices, &device, err)) {
            return false;
        }
        player->pads |= device < PAD_LIMIT ? 1 << device : 0;
        player->keyboard |= device == PAD_LIMIT;
        player->mouse |= device == PAD_LIMIT + 1;
    }
    return true;
}

static bool read_players(input_state *input, const value *list, diag *err)
{
    static const char *const keys[] = { "devices", "actions", NULL };
    if (list->kind != VALUE_LIST || list->count < 1 || list->count > PLAYER_LIMIT) {
        return value_mismatch(list, "players", "a list of 1 to 8 players", err);
    }
    input->player_count = list->count;
    for (int i = 0; i < list->count; i++) {
        const value *source = &list->items[i];
        const value *devices = value_get(source, "devices");
        input_player *player = &input->players[i];
        if (!value_expect_keys(source, "a player", keys, err) ||
            (devices && !read_devices(devices, player, err)) ||
            !input_read_actions(input, value_get(source, "actions"), &player->actions, err)) {
            return false;
        }
    }
    return true;
}

static void find_ui_devices(input_state *input)
{
    input_player spare = { true, true, UINT8_MAX };
    for (int i = 1; i < input->player_count; i++) {
        spare.keyboard &= !input->players[i].keyboard;
        spare.pads &= (uint8_t)~input->players[i].pads;
    }
    spare.keyboard |= input->players[0].keyboard;
    spare.pads |= input->players[0].pads;
    input->ui_devices = spare;
}

bool input_configure(input_state *input, arena *memory, const value *settings, diag *err)
{
    input->memory = memory;
    input->dead_zone = DEFAULT_DEAD_ZONE;
    input->player_count = PLAYER_LIMIT;
    for (int i = 0; i < PLAYER_LIMIT; i++) {
        input->players[i] = (input_player){ i == 0, i == 0, (uint8_t)(1 << i) };
    }
    const value *players = value_get(settings, "players");
    input->lists_players = players != NULL;
    bool ok = value_option_number(settings, "dead_zone", 0, 0.9, &input->dead_zone, err) &&
              input_read_actions(input, value_get(settings, "actions"), &input->actions, err) &&
              (!players || read_players(input, players, err));
    find_ui_devices(input);
    return ok;
}

void input_advance(input_state *input, const input_frame *frame)
{
    input->previous = input->current;
    input->current = *frame;
    input->wants_text = input->taken_by_ui = false;
    if (frame->levels[CONTROL_ENTERED_FULLSCREEN] || frame->levels[CONTROL_LEFT_FULLSCREEN]) {
        input->fullscreen = frame->levels[CONTROL_ENTERED_FULLSCREEN];
    }
}

static const binding_list *own_bindings(const input_state *input, int action, int player)
{
    const action_set *sets[] = { &input->players[player].rebound, input->scene_actions,
                                 &input->players[player].actions, &input->actions };
    for (int i = 0; i < COUNT_OF(sets); i++) {
        if (sets[i] && action < sets[i]->count && sets[i]->items[action].defined) {
            return &sets[i]->items[action];
        }
    }
    return NULL;
}

const binding_list *input_bindings(const input_state *input, int action, int player)
{
    if (!is_ui_number(input, action)) {
        return own_bindings(input, action, player);
    }
    int which = action - FIRST_UI_ACTION, declared = input->ui_declared[which] - 1;
    if (input->ui_rebound[player][which].defined) {
        return &input->ui_rebound[player][which];
    }
    const binding_list *own = declared >= 0 ? own_bindings(input, declared, player) : NULL;
    return own ? own : &ui_actions[which].usual;
}

static bool is_defined(const input_state *input, int action)
{
    for (int player = 0; action >= 0 && player < input->player_count; player++) {
        if (input_bindings(input, action, player)) {
            return true;
        }
    }
    return false;
}

int input_action_number(const input_state *input, const char *name)
{
    int action = number_of(input, name);
    return is_defined(input, action) ? action : -1;
}

int input_ui_action_number(const input_state *input, ui_action which)
{
    int action = FIRST_UI_ACTION + (int)which;
    return is_ui_number(input, action) ? action
                                       : input_action_number(input, ui_actions[which].name);
}

bool input_ui_action_is_usual(const input_state *input, ui_action which)
{
    bool usual = !is_defined(input, input->ui_declared[which] - 1);
    for (int i = 0; i < input->player_count; i++) {
        usual &= !input->ui_rebound[i][which].defined;
    }
    return usual;
}

int input_find_action(const input_state *input, const char *name, diag *err)
{
    int action = ui_number_of(input, name);
    action = action >= 0 ? action : input_action_number(input, name);
    if (action >= 0) {
        return action;
    }
    suggestion search = { .wrong = name };
    for (int i = 0; i < input->names.count; i++) {
        if (is_defined(input, i)) {
            suggestion_offer(&search, input->names.items[i]);
        }
    }
    for (int i = 0; has_ui_prefix(name) && i < UI_ACTION_COUNT; i++) {
        if (ui_number_of(input, ui_actions[i].name) >= 0) {
            suggestion_offer(&search, ui_actions[i].name);
        }
    }
    diag_set(err, NOWHERE, "there is no action '%s'", name);
    diag_suggest(err, &search);
    if (!search.best) {
        diag_append(err, "; actions are listed under \"actions\" in game.json");
    }
    return -1;
}

static double binding_value(const input_state *input, const input_frame *frame,
                            const input_player *player, binding source)
{
    if (source.control < CONTROL_FIRST_PAD) {
        bool owned = source.control < CONTROL_FIRST_MOUSE ? player->keyboard : player->mouse;
        return owned && frame->levels[source.control];
    }
    int most = 0;
    for (int pad = 0; player->pads >> pad; pad++) {
        int level = frame->levels[source.control + pad * PAD_CONTROL_COUNT] * source.sign;
        most = player->pads >> pad & 1 && level > most ? level : most;
    }
    double tilt = (double)most / CONTROL_FULL;
    return tilt > input->dead_zone ? min_of((tilt - input->dead_zone) / (1 - input->dead_zone), 1)
                                   : 0;
}

static double value_in(const input_state *input, const input_frame *frame, int action, int player)
{
    double strongest = (double)frame->levels[control_of_action(player, action)] / CONTROL_FULL;
    const binding_list *list = input_bindings(input, action, player);
    bool takes_spare = player == 0 && action >= FIRST_UI_ACTION &&
                       list == &ui_actions[action - FIRST_UI_ACTION].usual;
    const input_player *devices = takes_spare ? &input->ui_devices : &input->players[player];
    for (int i = 0; list && i < list->count; i++) {
        double own = binding_value(input, frame, devices, list->items[i]);
        strongest = max_of(strongest, own);
    }
    return strongest;
}

// Down is a tilt past half, which the dead zone has rescaled.
static bool down_in(const input_state *input, const input_frame *frame, int action, int player)
{
    double half_tilt = (0.5 - input->dead_zone) / (1 - input->dead_zone);
    return value_in(input, frame, action, player) > max_of(half_tilt, 0);
}

// Whether some player has the action down in `frame`, and not in `unless`.
static bool any_down(const input_state *input, const input_frame *frame, const input_frame *unless,
                     int action, int player)
{
    for (int i = first_player(player); i < end_player(input, player); i++) {
        if (down_in(input, frame, action, i) && !(unless && down_in(input, unless, action, i))) {
            return true;
        }
    }
    return false;
}

bool input_down(const input_state *input, int action, int player)
{
    return any_down(input, &input->current, NULL, action, player);
}

bool input_pressed(const input_state *input, int action, int player)
{
    return any_down(input, &input->current, &input->previous, action, player);
}

bool input_released(const input_state *input, int action, int player)
{
    return any_down(input, &input->previous, &input->current, action, player);
}

double input_value(const input_state *input, int action, int player)
{
    double strongest = 0;
    for (int i = first_player(player); i < end_player(input, player); i++) {
        strongest = max_of(strongest, value_in(input, &input->current, action, i));
    }
    return strongest;
}

bool input_is_forced(const input_frame *frame, int action)
{
    for (int player = 0; player < PLAYER_LIMIT; player++) {
        if (frame->levels[control_of_action(player, action)] >= CONTROL_HALF) {
            return true;
        }
    }
    return false;
}

// `pads` has a bit for each that counts.
static bool control_down(const input_frame *frame, binding source, unsigned pads)
{
    if (source.control < CONTROL_FIRST_PAD) {
        return frame->levels[source.control] != 0;
    }
    for (int pad = 0; pad < PAD_LIMIT; pad++) {
        int level = frame->levels[source.control + pad * PAD_CONTROL_COUNT] * source.sign;
        if (pads >> pad & 1 && level >= CONTROL_HALF) {
            return true;
        }
    }
    return false;
}

bool input_control_down(const input_frame *frame, binding source)
{
    return control_down(frame, source, ~0U);
}

bool input_control_pressed(const input_state *input, binding source)
{
    return input_control_down(&input->current, source) &&
           !input_control_down(&input->previous, source);
}

bool input_find_pressed(const input_state *input, int player, binding *out)
{
    static const input_player everyone = { true, true, UINT8_MAX };
    const input_player *own = player == ANY_PLAYER ? &everyone : &input->players[player];
    for (int i = 0; binding_at(i, out); i++) {
        bool owned = out->control < CONTROL_FIRST_MOUSE
                         ? own->keyboard
                         : own->mouse || out->control >= CONTROL_FIRST_PAD;
        if (owned && control_down(&input->current, *out, own->pads) &&
            !control_down(&input->previous, *out, own->pads)) {
            return true;
        }
    }
    return false;
}
