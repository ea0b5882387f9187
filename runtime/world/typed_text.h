/* What is typed, on its way into ticks. A frame's text is either characters or one editing key,
 * which is written as a control character, so that the two keep their order. */
#pragma once
#include "world/actions.h"

typedef enum {
    EDIT_BACKSPACE,
    EDIT_DELETE,
    EDIT_LEFT,
    EDIT_RIGHT,
    EDIT_HOME,
    EDIT_END,
    EDIT_COUNT
} EditKey;

extern const char *const EDIT_NAMES[EDIT_COUNT + 1]; /* ends with NULL */

/* `waiting` holds what no tick has shown yet. A backspace in the text is that key. Tabs and line
 * ends become spaces, and other control characters and broken UTF-8 are left out. */
void typed_add_text(Buffer *waiting, const char *text);
void typed_add_edit(Buffer *waiting, EditKey key);
void typed_take(Buffer *waiting, InputFrame *frame); /* as much as one tick shows */

int typed_edit(const InputFrame *frame); /* its EditKey, or -1 */
void typed_set_composition(InputFrame *frame, const char *text, int caret);
