#include "media/input/typing.h"

#include "platform/platform.h"
#include "world/typed_text.h"

enum { MAX_PASTED_BYTES = 4096 };

static const SDL_Keycode EDIT_KEYS[EDIT_COUNT] = {SDLK_BACKSPACE, SDLK_DELETE, SDLK_LEFT,
                                                  SDLK_RIGHT,     SDLK_HOME,   SDLK_END};

void typing_set_hints(void) {
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
}

void typing_follow(Typing *typing, const InputWishes *wishes, Box caret, bool for_tools) {
    typing->wishes = *wishes;
    if (!wishes->reads_text) {
        buffer_truncate(&typing->waiting, 0);
        buffer_truncate(&typing->composition, 0);
    }
    bool is_wanted = wishes->reads_text || for_tools;
    SDL_Rect place = {(int)caret.left, (int)caret.top, (int)(caret.right - caret.left),
                      (int)(caret.bottom - caret.top)};
    bool starts = is_wanted && !SDL_IsTextInputActive();
    if (starts) SDL_StartTextInput();
    if (is_wanted && (starts || !SDL_RectEquals(&place, &typing->place)))
        SDL_SetTextInputRect(&place);
    if (!is_wanted && SDL_IsTextInputActive()) SDL_StopTextInput();
    typing->place = place;
    system_place_text_field(wishes->has_field && !for_tools, place.x, place.y, place.h);
}

static bool types_character(SDL_Scancode key) {
    return (key >= SDL_SCANCODE_A && key <= SDL_SCANCODE_0) ||
           (key >= SDL_SCANCODE_SPACE && key <= SDL_SCANCODE_SLASH) ||
           (key >= SDL_SCANCODE_KP_DIVIDE && key <= SDL_SCANCODE_NONUSBACKSLASH &&
            key != SDL_SCANCODE_KP_ENTER);
}

static void paste(Typing *typing) {
    char *clipboard = SDL_GetClipboardText();
    if (strlen(clipboard) > MAX_PASTED_BYTES) clipboard[MAX_PASTED_BYTES] = '\0';
    if (typing->waiting.size < MAX_PASTED_BYTES) typed_add_text(&typing->waiting, clipboard);
    SDL_free(clipboard);
}

/* In another alphabet, shortcuts go by the US letter in the same place. */
static bool is_paste_key(const SDL_Keysym *key) {
    return key->sym == SDLK_v || (key->sym > 0x7f && key->scancode == SDL_SCANCODE_V);
}

static bool press_key(Typing *typing, const SDL_Keysym *key) {
    if (typing->composition.size) return true;
    typing->is_in_shortcut = key->mod & KMOD_CTRL && !(key->mod & KMOD_ALT); /* both are AltGr */
    if (typing->is_in_shortcut && is_paste_key(key)) paste(typing);
    for (EditKey edit = 0; edit < EDIT_COUNT; edit++) {
        if (key->sym != EDIT_KEYS[edit]) continue;
        typed_add_edit(&typing->waiting, edit);
        return typing->wishes.has_field;
    }
    return typing->wishes.has_field && types_character(key->scancode);
}

static void compose(Typing *typing, const char *text, int caret) {
    buffer_truncate(&typing->composition, 0);
    typed_add_text(&typing->composition, text);
    typing->caret = caret;
}

bool typing_handle(Typing *typing, const SDL_Event *event) {
    if (!typing->wishes.reads_text) return false;
    switch (event->type) {
    case SDL_KEYDOWN: return press_key(typing, &event->key.keysym);
    case SDL_KEYUP: typing->is_in_shortcut = false; break;
    case SDL_TEXTINPUT:
        compose(typing, "", 0);
        /* X11 types a foreign letter even with Ctrl. */
        if (!typing->is_in_shortcut) typed_add_text(&typing->waiting, event->text.text);
        break;
    case SDL_TEXTEDITING: compose(typing, event->edit.text, event->edit.start); break;
    case SDL_TEXTEDITING_EXT: compose(typing, event->editExt.text, event->editExt.start); break;
    default: break;
    }
    return false;
}

void typing_take(Typing *typing, InputFrame *frame) {
    typed_take(&typing->waiting, frame);
    typed_set_composition(frame, buffer_text(&typing->composition), typing->caret);
}

void typing_free(Typing *typing) {
    buffer_free(&typing->waiting);
    buffer_free(&typing->composition);
}

void typing_post_text(const char *text) {
    for (size_t length = 1; *text && length; text += length) {
        SDL_Event event = {.type = SDL_TEXTINPUT};
        length = SDL_utf8strlcpy(event.text.text, text, sizeof event.text.text);
        SDL_PushEvent(&event);
    }
}

void typing_post_composition(const char *text, int caret) {
    SDL_Event event = {
        .editExt = {.type = SDL_TEXTEDITING_EXT, .text = SDL_strdup(text), .start = caret}};
    if (event.editExt.text && SDL_PushEvent(&event) != 1) SDL_free(event.editExt.text);
} // NOLINT(clang-analyzer-unix.Malloc): whoever polls the event frees its text
