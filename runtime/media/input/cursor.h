/* The mouse's pointer, while it is over the window. */
#pragma once
#include "world/actions.h"

#include <SDL.h>

/* All zero is a valid start. */
typedef struct {
    CursorShape shape;
    SDL_Cursor *made;
} Cursor;

void cursor_follow(Cursor *cursor, CursorShape shape, bool is_confined);
void cursor_free(Cursor *cursor);
