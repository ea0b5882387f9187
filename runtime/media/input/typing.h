/* Typed text from SDL's events: characters, editing keys, pastes, and what an input method is
 * still composing. An input method may keep keys for itself, so it is on only while text is wanted.
 */
#pragma once
#include "world/actions.h"

#include <SDL.h>

/* All zero is a valid start. */
typedef struct {
    InputWishes wishes;
    Buffer waiting;
    Buffer composition;
    int caret;
    bool is_in_shortcut; /* the last key went down with Ctrl */
    SDL_Rect place;
} Typing;

void typing_set_hints(void); /* before SDL's video starts */
/* Once a frame. `caret` is in the window's points; `for_tools` keeps typing on for the overlay. */
void typing_follow(Typing *typing, const InputWishes *wishes, Box caret, bool for_tools);
bool typing_handle(Typing *typing, const SDL_Event *event); /* true if no action should see it */
void typing_take(Typing *typing, InputFrame *frame);
void typing_free(Typing *typing);

/* SDL has no input method in a browser, so the page calls these. They post SDL's own events. */
void typing_post_text(const char *text);
void typing_post_composition(const char *text, int caret);
