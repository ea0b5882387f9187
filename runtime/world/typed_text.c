#include "world/typed_text.h"

#include <string.h>
#include <utf8proc.h>

/* Recordings hold an editing key as this plus its number. */
enum { FIRST_EDIT = 1 };

const char *const EDIT_NAMES[] = {"backspace", "delete", "left", "right", "home", "end", NULL};

static bool is_edit(char byte) {
    return byte >= FIRST_EDIT && byte < FIRST_EDIT + EDIT_COUNT;
}

/* The length of as many whole characters as fit. */
static size_t fitting_length(const char *text, size_t room) {
    size_t length = strnlen(text, room);
    while (length > 0 && (text[length] & 0xc0) == 0x80)
        length--;
    return length;
}

void typed_add_edit(Buffer *waiting, EditKey key) {
    *buffer_extend(waiting, 1) = (char)(FIRST_EDIT + key);
}

void typed_add_text(Buffer *waiting, const char *text) {
    while (*text) {
        int32_t letter;
        utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text, -1, &letter);
        if (letter == '\b')
            typed_add_edit(waiting, EDIT_BACKSPACE);
        else if (letter == '\t' || letter == '\n')
            buffer_append_text(waiting, " ");
        else if (size > 0 && utf8proc_category(letter) != UTF8PROC_CATEGORY_CC)
            buffer_append(waiting, text, (size_t)size);
        text += size > 0 ? size : 1;
    }
}

void typed_take(Buffer *waiting, InputFrame *frame) {
    if (!waiting->size) return;
    char *bytes = waiting->bytes;
    size_t room = fitting_length(bytes, sizeof frame->text - 1);
    size_t length = 1;
    while (length < room && !is_edit(bytes[0]) && !is_edit(bytes[length]))
        length++;
    memset(frame->text, 0, sizeof frame->text);
    memcpy(frame->text, bytes, length);
    memmove(bytes, bytes + length, waiting->size - length);
    buffer_truncate(waiting, waiting->size - length);
}

int typed_edit(const InputFrame *frame) {
    return is_edit(frame->text[0]) ? frame->text[0] - FIRST_EDIT : -1;
}

void typed_set_composition(InputFrame *frame, const char *text, int caret) {
    size_t length = fitting_length(text, sizeof frame->composition - 1);
    memset(frame->composition, 0, sizeof frame->composition);
    memcpy(frame->composition, text, length);
    int characters = 0;
    for (size_t i = 0; i < length; i++)
        characters += (text[i] & 0xc0) != 0x80;
    frame->composition_caret = (uint8_t)(caret < 0 || caret > characters ? characters : caret);
}
