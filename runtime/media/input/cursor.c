#include "media/input/cursor.h"

static const SDL_SystemCursor SYSTEM_CURSORS[CURSOR_SHAPE_COUNT] = {
    [CURSOR_ARROW] = SDL_SYSTEM_CURSOR_ARROW, [CURSOR_HAND] = SDL_SYSTEM_CURSOR_HAND,
    [CURSOR_TEXT] = SDL_SYSTEM_CURSOR_IBEAM,  [CURSOR_CROSSHAIR] = SDL_SYSTEM_CURSOR_CROSSHAIR,
    [CURSOR_NONE] = SDL_SYSTEM_CURSOR_ARROW,
};

void cursor_follow(Cursor *cursor, CursorShape shape, bool is_confined) {
    /* SDL lets go of the mouse by itself while the window is not the active one. */
    SDL_Window *window = SDL_GetKeyboardFocus();
    if (window && (bool)SDL_GetWindowMouseGrab(window) != is_confined)
        SDL_SetWindowMouseGrab(window, is_confined);
    if (shape == cursor->shape) return;
    SDL_Cursor *made = SDL_CreateSystemCursor(SYSTEM_CURSORS[shape]);
    SDL_SetCursor(made);
    SDL_ShowCursor(shape != CURSOR_NONE);
    cursor_free(cursor);
    *cursor = (Cursor){shape, made};
}

void cursor_free(Cursor *cursor) {
    if (cursor->made) SDL_FreeCursor(cursor->made);
}
