#include "runtime/gui/im.h"

#include <SDL_clipboard.h>
#include <cstring>
#include <imgui.h>
#include <imgui_internal.h>
#include <string>

struct im {
    ImGuiContext *context;
    im_watcher *watcher;
    void *watcher_context;
    bool escaped, entered;      // In this frame.
    ImGuiID typed_in;           // The entry whose text has been changed,
    std::string untyped, typed; // from what, and to what.
    bool typing_goes_on;
    std::string clipboard;
};

namespace
{

const struct {
    SDL_Keycode code;
    ImGuiKey key;
} keys[] = {
    { SDLK_TAB, ImGuiKey_Tab },
    { SDLK_LEFT, ImGuiKey_LeftArrow },
    { SDLK_RIGHT, ImGuiKey_RightArrow },
    { SDLK_HOME, ImGuiKey_Home },
    { SDLK_END, ImGuiKey_End },
    { SDLK_DELETE, ImGuiKey_Delete },
    { SDLK_BACKSPACE, ImGuiKey_Backspace },
    { SDLK_RETURN, ImGuiKey_Enter },
    { SDLK_ESCAPE, ImGuiKey_Escape },
    { SDLK_a, ImGuiKey_A },
    { SDLK_c, ImGuiKey_C },
    { SDLK_v, ImGuiKey_V },
    { SDLK_x, ImGuiKey_X },
    { SDLK_y, ImGuiKey_Y },
    { SDLK_z, ImGuiKey_Z },
};

im *current()
{
    return static_cast<im *>(ImGui::GetIO().UserData);
}

ImVec2 to_im(vec2 v)
{
    return ImVec2(v.x, v.y);
}

ImU32 to_im(color c)
{
    return IM_COL32(c.r, c.g, c.b, c.a);
}

color to_color(ImU32 c)
{
    return { uint8_t(c >> IM_COL32_R_SHIFT), uint8_t(c >> IM_COL32_G_SHIFT),
             uint8_t(c >> IM_COL32_B_SHIFT), uint8_t(c >> IM_COL32_A_SHIFT) };
}

rect to_rect(ImVec2 low, ImVec2 high)
{
    return { low.x, low.y, high.x - low.x, high.y - low.y };
}

// ImGui hides what follows "##", and never draws a carriage return.
std::string literal(const char *text)
{
    std::string shown;
    for (; *text; text++) {
        shown += *text;
        shown += *text == '#' ? "\r" : "";
    }
    return shown;
}

std::string hidden(const char *id)
{
    return "##" + literal(id);
}

// Passes on the result of a widget that has just been made.
bool seen(const char *name, bool result)
{
    im *self = current();
    if (self->watcher && ImGui::IsItemVisible()) {
        self->watcher(self->watcher_context, name,
                      to_rect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax()));
    }
    return result;
}

void set_style(int scale)
{
    const struct {
        ImGuiCol part;
        ImU32 rgb;
    } colors[] = {
        { ImGuiCol_Text, 0xe4e6ee },           { ImGuiCol_TextDisabled, 0x858aa0 },
        { ImGuiCol_WindowBg, 0x22242e },       { ImGuiCol_PopupBg, 0x2a2d3a },
        { ImGuiCol_Border, 0x101118 },         { ImGuiCol_FrameBg, 0x161820 },
        { ImGuiCol_FrameBgHovered, 0x303446 }, { ImGuiCol_FrameBgActive, 0x303446 },
        { ImGuiCol_TitleBgActive, 0x35558e },  { ImGuiCol_MenuBarBg, 0x1a1c24 },
        { ImGuiCol_ScrollbarBg, 0x1c1e26 },    { ImGuiCol_ScrollbarGrab, 0x454a60 },
        { ImGuiCol_Button, 0x363a4c },         { ImGuiCol_ButtonHovered, 0x485070 },
        { ImGuiCol_ButtonActive, 0x3f6cc0 },   { ImGuiCol_Header, 0x32364a },
        { ImGuiCol_HeaderHovered, 0x424a6a },  { ImGuiCol_HeaderActive, 0x3f6cc0 },
        { ImGuiCol_Separator, 0x3a3e52 },      { ImGuiCol_Tab, 0x2a2d3a },
        { ImGuiCol_TabHovered, 0x485070 },     { ImGuiCol_TabActive, 0x35558e },
    };
    ImGuiStyle &style = ImGui::GetStyle();
    for (const auto &one : colors) {
        style.Colors[one.part] =
            ImColor(int(one.rgb >> 16), int(one.rgb >> 8 & 255), int(one.rgb & 255));
    }
    style.Colors[ImGuiCol_ModalWindowDimBg] = ImColor(0, 0, 0, 120);
    style.WindowPadding = ImVec2(8, 6);
    style.ItemSpacing = ImVec2(6, 4);
    style.FramePadding = ImVec2(6, 3);
    style.WindowMinSize = ImVec2(4, 4);
    style.ScrollbarRounding = style.TabRounding = 0;
    // A quad has one colour, so there can be no soft edges.
    style.AntiAliasedLines = style.AntiAliasedFill = false;
    style.ScaleAllSizes(scale);
}

const char *read_clipboard()
{
    char *text = SDL_GetClipboardText();
    current()->clipboard = text ? text : "";
    SDL_free(text);
    return current()->clipboard.c_str();
}

// 1.87 changed how keys are given, and 1.91 how the clipboard is.
void take_keys(ImGuiIO &io, const im_input *input)
{
    SDL_Keycode code = input->key == SDLK_KP_ENTER ? SDLK_RETURN : input->key;
    for (const auto &one : keys) {
#if IMGUI_VERSION_NUM < 18700
        io.KeyMap[one.key] = one.key;
        io.KeysDown[one.key] = one.code == code ? input->key_down : io.KeysDown[one.key];
        io.KeyCtrl = input->ctrl;
        io.KeyShift = input->shift;
#else
        io.ConfigInputTrickleEventQueue = false;
        io.AddKeyEvent(ImGuiMod_Ctrl, input->ctrl);
        io.AddKeyEvent(ImGuiMod_Shift, input->shift);
        if (one.code == code) {
            io.AddKeyEvent(one.key, input->key_down);
        }
#endif
    }
#if IMGUI_VERSION_NUM < 19110
    io.GetClipboardTextFn = [](void *) { return read_clipboard(); };
    io.SetClipboardTextFn = [](void *, const char *text) { SDL_SetClipboardText(text); };
#else
    ImGuiPlatformIO &system = ImGui::GetPlatformIO();
    system.Platform_GetClipboardTextFn = [](ImGuiContext *) { return read_clipboard(); };
    system.Platform_SetClipboardTextFn = [](ImGuiContext *, const char *text) {
        SDL_SetClipboardText(text);
    };
#endif
}

void paint_command(const ImDrawList *list, const ImDrawCmd &command, im_painter *painter,
                   void *context)
{
    const ImVec4 &c = command.ClipRect;
    const ImDrawIdx *next = list->IdxBuffer.Data + command.IdxOffset,
                    *end = next + command.ElemCount;
    while (next < end) {
        bool is_quad = end - next >= 6 && next[3] == next[0] && next[4] == next[2];
        im_corner corners[4];
        for (int i = 0; i < 3 + is_quad; i++) {
            const ImDrawVert &v = list->VtxBuffer[command.VtxOffset + next[i == 3 ? 5 : i]];
            corners[i] = { { v.pos.x, v.pos.y }, { v.uv.x, v.uv.y }, to_color(v.col) };
        }
        painter(context, corners, 3 + is_quad, (uint32_t)(uintptr_t)command.TextureId,
                to_rect(ImVec2(c.x, c.y), ImVec2(c.z, c.w)));
        next += is_quad ? 6 : 3;
    }
}

int replace_text(ImGuiInputTextCallbackData *data)
{
    data->DeleteChars(0, data->BufTextLen);
    data->InsertChars(0, static_cast<const char *>(data->UserData));
    return 0;
}

} // namespace

im *im_create(int scale)
{
    im *self = new im{ ImGui::CreateContext() };
    ImGui::SetCurrentContext(self->context);
    ImGuiIO &io = ImGui::GetIO();
    io.UserData = self;
    io.IniFilename = io.LogFilename = nullptr;
    io.ConfigMacOSXBehaviors = false;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.FontGlobalScale = scale;
    io.Fonts->AddFontDefault();
    set_style(scale);
    return self;
}

void im_destroy(im *toolkit)
{
    if (toolkit) {
        ImGui::DestroyContext(toolkit->context);
    }
    delete toolkit;
}

void im_watch(im *toolkit, im_watcher *watcher, void *context)
{
    toolkit->watcher = watcher;
    toolkit->watcher_context = context;
}

const color *im_font_pixels(im *toolkit, int *width, int *height)
{
    unsigned char *pixels;
    toolkit->context->IO.Fonts->GetTexDataAsRGBA32(&pixels, width, height);
    return reinterpret_cast<const color *>(pixels);
}

void im_begin_frame(im *toolkit, const im_input *input)
{
    ImGui::SetCurrentContext(toolkit->context);
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = to_im(input->size);
    io.DeltaTime = max_of(input->seconds, 1e-4);
    io.MousePos = to_im(input->pointer);
    io.MouseWheelH = input->wheel.x;
    io.MouseWheel = input->wheel.y;
    std::memcpy(io.MouseDown, input->buttons, sizeof input->buttons);
    io.AddInputCharactersUTF8(input->typed);
    take_keys(io, input);
    toolkit->escaped = input->key == SDLK_ESCAPE && input->key_down;
    toolkit->entered =
        (input->key == SDLK_RETURN || input->key == SDLK_KP_ENTER) && input->key_down;
    ImGui::NewFrame();
}

void im_end_frame(void)
{
    if (current()->escaped && im_has_popup() && !ImGui::GetTopMostPopupModal()) {
        ImGui::ClosePopupToLevel(0, true);
    }
    if (!current()->typing_goes_on) { // Its entry has gone, and the next of that name is another's.
        current()->typed_in = 0;
    }
    current()->typing_goes_on = false;
    ImGui::Render();
}

void im_paint(im *toolkit, im_painter *painter, void *context)
{
    ImGui::SetCurrentContext(toolkit->context);
    const ImDrawData *all = ImGui::GetDrawData();
    for (int i = 0; all && i < all->CmdListsCount; i++) {
        for (const ImDrawCmd &command : all->CmdLists[i]->CmdBuffer) {
            paint_command(all->CmdLists[i], command, painter, context);
        }
    }
}

int im_clicks(void)
{
    return ImGui::GetMouseClickedCount(0);
}

bool im_wants_pointer(void)
{
    return ImGui::GetIO().WantCaptureMouse;
}

bool im_is_typing(void)
{
    return ImGui::GetInputTextState(ImGui::GetActiveID()) && ImGui::IsAnyItemActive();
}

bool im_is_busy(void)
{
    return ImGui::IsAnyItemActive();
}

bool im_has_popup(void)
{
    return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

void im_let_go(void)
{
    ImGui::ClearActiveID();
}

void im_begin_panel(const char *id, rect place, bool has_menus)
{
    ImGui::SetNextWindowPos(ImVec2(place.x, place.y));
    ImGui::SetNextWindowSize(ImVec2(place.width, place.height));
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoFocusOnAppearing |
                     (has_menus ? ImGuiWindowFlags_MenuBar : 0));
}

void im_end_panel(void)
{
    ImGui::End();
}

void im_begin_scroller(const char *id, double height)
{
    ImGui::BeginChild(id, ImVec2(0, height));
}

void im_end_scroller(void)
{
    ImGui::EndChild();
}

bool im_begin_menu_bar(void)
{
    return ImGui::BeginMenuBar();
}

void im_end_menu_bar(void)
{
    ImGui::EndMenuBar();
}

bool im_begin_menu(const char *label)
{
    return ImGui::BeginMenu(literal(label).c_str()) || seen(label, false);
}

void im_end_menu(void)
{
    ImGui::EndMenu();
}

bool im_begin_tabs(const char *id)
{
    return ImGui::BeginTabBar(id);
}

void im_end_tabs(void)
{
    ImGui::EndTabBar();
}

bool im_begin_tab(const char *label, const char *note, bool comes_forward)
{
    std::string whole = literal(label) + literal(note) + "###" + label;
    return seen(label, ImGui::BeginTabItem(whole.c_str(), nullptr,
                                           comes_forward ? ImGuiTabItemFlags_SetSelected : 0));
}

void im_end_tab(void)
{
    ImGui::EndTabItem();
}

bool im_begin_choice(const char *id, const char *chosen)
{
    return ImGui::BeginCombo(hidden(id).c_str(), literal(chosen).c_str(),
                             ImGuiComboFlags_HeightLarge) ||
           seen(id, false);
}

void im_end_choice(void)
{
    ImGui::EndCombo();
}

void im_open_popup(const char *id)
{
    ImGui::OpenPopup(id);
}

bool im_begin_popup(const char *id)
{
    ImGui::SetNextWindowSizeConstraints(ImVec2(0, 0),
                                        ImVec2(FLT_MAX, ImGui::GetIO().DisplaySize.y * 0.8F));
    return ImGui::BeginPopup(id);
}

bool im_begin_dialog(const char *title)
{
    if (!ImGui::IsPopupOpen(title)) {
        ImGui::OpenPopup(title);
    }
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always,
                            ImVec2(0.5, 0.5));
    ImGui::SetNextWindowSize(ImVec2(ImGui::GetFontSize() * 36, 0));
    return ImGui::BeginPopupModal(title, nullptr,
                                  ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
}

void im_close_popup(void)
{
    ImGui::CloseCurrentPopup();
}

void im_end_popup(void)
{
    ImGui::EndPopup();
}

bool im_is_new(void)
{
    return ImGui::IsWindowAppearing();
}

void im_push_number(int id)
{
    ImGui::PushID(id);
}

void im_pop_id(void)
{
    ImGui::PopID();
}

void im_begin_disabled(bool disabled)
{
    ImGui::BeginDisabled(disabled);
}

void im_end_disabled(void)
{
    ImGui::EndDisabled();
}

void im_same_line(void)
{
    ImGui::SameLine();
}

void im_separator(void)
{
    ImGui::Separator();
}

void im_width(double width)
{
    ImGui::SetNextItemWidth(width);
}

rect im_room(void)
{
    ImVec2 at = ImGui::GetCursorScreenPos(), size = ImGui::GetContentRegionAvail();
    return { at.x, at.y, size.x, size.y };
}

void im_move_to(vec2 place)
{
    ImGui::SetCursorScreenPos(to_im(place));
}

double im_row_height(void)
{
    return ImGui::GetFrameHeight();
}

vec2 im_measure(const char *text)
{
    ImVec2 size = ImGui::CalcTextSize(text);
    return { size.x, size.y };
}

rect im_visible(void)
{
    const ImDrawList *list = ImGui::GetWindowDrawList();
    return to_rect(list->GetClipRectMin(), list->GetClipRectMax());
}

double im_scroll(void)
{
    return ImGui::GetScrollY();
}

void im_scroll_to(double y)
{
    ImGui::SetScrollY(y);
}

void im_scroll_to_end(void)
{
    ImGui::SetScrollHereY(1);
}

void im_text(color ink, const char *text)
{
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(ImColor(to_im(ink)), "%s", text);
    seen(text, false);
}

void im_paragraph(color ink, const char *text)
{
    ImGui::PushStyleColor(ImGuiCol_Text, to_im(ink));
    ImGui::PushTextWrapPos(0);
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
    seen(text, false);
}

void im_tip(const char *text)
{
    bool rests = ImGui::GetCurrentContext()->HoveredIdTimer > 0.4F && !ImGui::IsAnyItemActive();
    if (text && rests && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(ImGui::GetFontSize() * 28);
        ImGui::TextUnformatted(text);
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

bool im_button(const char *label, bool lit)
{
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetStyleColorVec4(lit ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    ImGui::PushStyleColor(
        ImGuiCol_ButtonHovered,
        ImGui::GetStyleColorVec4(lit ? ImGuiCol_ButtonActive : ImGuiCol_ButtonHovered));
    bool clicked = ImGui::Button(literal(label).c_str());
    ImGui::PopStyleColor(2);
    return seen(label, clicked);
}

bool im_icon_button(const char *id, const char *face)
{
    return seen(id, ImGui::Button((literal(face) + hidden(id)).c_str()));
}

bool im_menu_item(const char *label, const char *shortcut, bool ticked)
{
    return seen(label, ImGui::MenuItem(literal(label).c_str(), shortcut, ticked));
}

bool im_option(const char *label, bool chosen)
{
    return seen(label, ImGui::Selectable(literal(label).c_str(), chosen));
}

bool im_heading(const char *label, bool *closed)
{
    bool stays = true;
    bool open = ImGui::CollapsingHeader(literal(label).c_str(), closed ? &stays : nullptr,
                                        ImGuiTreeNodeFlags_DefaultOpen);
    if (closed) {
        *closed = !stays;
    }
    return seen(label, open);
}

bool im_tick_box(const char *id, const char *label, bool *ticked)
{
    return seen(id, ImGui::Checkbox((literal(label) + hidden(id)).c_str(), ticked));
}

bool im_slider(const char *id, int *number, int min, int max, const char *shown)
{
    bool moved =
        ImGui::SliderInt(hidden(id).c_str(), number, min, max, "", ImGuiSliderFlags_NoInput);
    rect place = to_rect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    vec2 size = im_measure(shown);
    im_draw_text({ place.x + (place.width - size.x) / 2, place.y + (place.height - size.y) / 2 },
                 place.width, to_color(ImGui::GetColorU32(ImGuiCol_Text)), shown);
    return seen(id, moved);
}

bool im_swatch(const char *id, color shade)
{
    return seen(id,
                ImGui::ColorButton(id, ImColor(to_im(shade)),
                                   ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop));
}

bool im_color_picker(color *shade)
{
    ImVec4 parts = ImColor(to_im(*shade));
    bool moved =
        ImGui::ColorPicker4("##picker", &parts.x,
                            ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_NoInputs |
                                ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoOptions);
    *shade = to_color(ImGui::ColorConvertFloat4ToU32(parts));
    return seen("picker", moved);
}

const char *im_entry(const char *id, const char *text, const char *hint)
{
    im *self = current();
    std::string label = hidden(id), buffer = text;
    ImGuiID own = ImGui::GetID(label.c_str());
    buffer.resize(buffer.size() + 4096);
    ImGui::InputTextWithHint(label.c_str(), hint, &buffer[0], buffer.size(),
                             ImGuiInputTextFlags_AutoSelectAll);
    buffer.resize(buffer.find('\0'));
    bool active = seen(id, ImGui::IsItemActive()), was_changed = self->typed_in == own;
    self->typed_in = was_changed ? 0 : self->typed_in;
    self->untyped = ImGui::IsItemActivated() ? text : self->untyped; // In a game, `text` moves on.
    self->typing_goes_on |= active;
    if (active && self->untyped != buffer) {
        self->typed_in = own;
        self->typed = buffer;
    }
    return was_changed && !active && !self->escaped ? self->typed.c_str() : nullptr;
}

bool im_line(const char *id, char *text, int size, const char *hint, const char *replacement)
{
    int flags = ImGuiInputTextFlags_EnterReturnsTrue |
                (replacement ? ImGuiInputTextFlags_CallbackAlways : 0);
    bool entered = ImGui::InputTextWithHint(hidden(id).c_str(), hint, text, size, flags,
                                            replacement ? replace_text : nullptr,
                                            const_cast<char *>(replacement));
    return seen(id, entered);
}

bool im_was_entered(void)
{
    return current()->entered && ImGui::IsItemDeactivated();
}

bool im_is_active(void)
{
    return ImGui::IsItemActive();
}

void im_focus_next(void)
{
    ImGui::SetKeyboardFocusHere();
}

im_area im_blank(const char *id, vec2 size)
{
    ImGui::InvisibleButton(literal(id).c_str(), ImVec2(max_of(size.x, 1), max_of(size.y, 1)));
    bool hovered = seen(id, ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem));
    return { to_rect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax()),
             hovered,
             ImGui::IsItemActive(),
             ImGui::IsItemActivated(),
             hovered && ImGui::IsMouseDoubleClicked(0),
             hovered && ImGui::IsMouseReleased(1) };
}

void im_draw_box(rect box, color shade, bool filled)
{
    ImDrawList *list = ImGui::GetWindowDrawList();
    ImVec2 low(box.x, box.y), high(box.x + box.width, box.y + box.height);
    if (filled) {
        list->AddRectFilled(low, high, to_im(shade));
    } else {
        list->AddRect(low, high, to_im(shade), 0, 0, ImGui::GetIO().FontGlobalScale);
    }
}

void im_draw_triangle(vec2 a, vec2 b, vec2 c, color shade)
{
    ImGui::GetWindowDrawList()->AddTriangleFilled(to_im(a), to_im(b), to_im(c), to_im(shade));
}

void im_draw_text(vec2 at, double width, color ink, const char *text)
{
    ImVec4 clip(at.x, at.y, at.x + width, FLT_MAX);
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, to_im(at), to_im(ink), text, nullptr, 0, &clip);
}

void im_draw_image(uint32_t image, const vec2 corners[4], rect texels, color tint)
{
    ImDrawList *list = ImGui::GetWindowDrawList();
    ImVec2 a = to_im(corners[0]), b = to_im(corners[1]), c = to_im(corners[2]),
           d = to_im(corners[3]);
    ImVec2 low(texels.x, texels.y), high(texels.x + texels.width, texels.y + texels.height);
    if (image) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never read as a pointer.
        list->AddImageQuad((ImTextureID)(uintptr_t)image, a, b, c, d, low, ImVec2(high.x, low.y),
                           high, ImVec2(low.x, high.y), to_im(tint));
    } else {
        list->AddQuadFilled(a, b, c, d, to_im(tint));
    }
}
