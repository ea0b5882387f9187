#include "editor/field.h"

#include <ctype.h>
#include <string.h>

enum { MAX_FIELD_BYTES = 1 << 16 };

void field_set(Field *field, const char *text) {
    field->selected = true;
    field_insert(field, text);
}

static void erase(Field *field, size_t from, size_t to) {
    if (field->selected) {
        from = 0;
        to = field->text.size;
    }
    if (from < to) memmove(field->text.bytes + from, field->text.bytes + to, field->text.size - to);
    buffer_truncate(&field->text, field->text.size - (to - from));
    field->cursor = from;
    field->selected = false;
}

void field_insert(Field *field, const char *text) {
    erase(field, field->cursor, field->cursor);
    size_t length = strnlen(text, MAX_FIELD_BYTES - field->text.size);
    size_t after = field->text.size - field->cursor;
    buffer_extend(&field->text, length);
    char *gap = field->text.bytes + field->cursor;
    memmove(gap + length, gap, after);
    for (size_t i = 0; i < length; i++)
        gap[i] = (unsigned char)text[i] < ' ' ? ' ' : text[i];
    field->cursor += length;
}

/* The next place for the cursor, one letter or one word to the left (-1) or right (1). */
static size_t step(const Field *field, size_t from, int direction, bool by_word) {
    const unsigned char *text = (const unsigned char *)buffer_text(&field->text);
    size_t end = direction < 0 ? 0 : field->text.size;
    while (from != end) {
        from += direction;
        bool inside_letter = (text[from] & 0xc0) == 0x80;
        bool inside_word = from > 0 && (isalnum(text[from - 1]) || text[from - 1] == '_') &&
                           (isalnum(text[from]) || text[from] == '_');
        if (!inside_letter && !(by_word && inside_word)) break;
    }
    return from;
}

static void move_cursor(Field *field, size_t to) {
    field->cursor = to;
    field->selected = false;
}

static void paste(Field *field) {
    Buffer clipboard = {0};
    media_paste(&clipboard);
    field_insert(field, buffer_text(&clipboard));
    buffer_free(&clipboard);
}

static FieldResult take_keys(Ui *ui, Field *field) {
    bool control = ui->event->control;
    size_t left = step(field, field->cursor, -1, control);
    size_t right = step(field, field->cursor, 1, control);
    if (ui_take_key(ui, "Return") || ui_take_key(ui, "Keypad Enter")) return FIELD_ENTERED;
    if (ui_take_key(ui, "Escape")) return FIELD_CANCELLED;
    if (ui_take_key(ui, "Left")) move_cursor(field, left);
    if (ui_take_key(ui, "Right")) move_cursor(field, right);
    if (ui_take_key(ui, "Home")) move_cursor(field, 0);
    if (ui_take_key(ui, "End")) move_cursor(field, field->text.size);
    if (ui_take_key(ui, "Backspace")) erase(field, left, field->cursor);
    if (ui_take_key(ui, "Delete")) erase(field, field->cursor, right);
    if (control && ui_take_key(ui, "A")) field->selected = true;
    if (control && ui_take_key(ui, "U")) erase(field, 0, field->cursor);
    if (control && ui_take_key(ui, "V")) paste(field);
    const WindowEvent *typed = ui_take(ui, WINDOW_TEXT);
    if (typed) field_insert(field, typed->text);
    ui_take(ui, WINDOW_KEY);
    return FIELD_IDLE;
}

/* The first byte to show, so that the cursor stays in the box. */
static size_t first_shown(Ui *ui, const Field *field, Face face, double width) {
    const char *text = buffer_text(&field->text);
    size_t first = field->cursor;
    for (double used = 0; first > 0;) {
        size_t before = step(field, first, -1, false);
        used += ui_width(ui, face, text + before, first - before);
        if (used > width) break;
        first = before;
    }
    return first;
}

static void draw_field(Ui *ui, const Field *field, Box box, Face face, const char *hint) {
    bool focused = ui->focus == field;
    ui_rounded(ui, box, focused ? COLOR_ACCENT : COLOR_LINE);
    ui_rounded(ui, inset(box, 1, 1), COLOR_SUNKEN);
    Box inner = inset(box, 6, 3);
    size_t first = first_shown(ui, field, face, inner.right - inner.left - 2 * PADDING);
    const char *text = buffer_text(&field->text) + first;
    double cursor = inner.left + ui_width(ui, face, text, field->cursor - first);
    if (focused && field->selected)
        ui_fill(ui, (Box){inner.left, inner.top, cursor, inner.bottom}, COLOR_CHOSEN);
    if (field->text.size)
        ui_label(ui, inner, (Ink){face, COLOR_TEXT}, "%s", text);
    else
        ui_label(ui, inset(inner, 3, 0), (Ink){FACE_PLAIN, COLOR_DIM}, "%s", hint);
    if (focused) ui_fill(ui, (Box){cursor, inner.top, cursor + 1, inner.bottom}, COLOR_TEXT);
}

FieldResult field_show(Ui *ui, Field *field, Box box, Face face, const char *hint) {
    if (ui->canvas) draw_field(ui, field, box, face, hint);
    if (ui_take_press(ui, box)) {
        ui->focus = field;
        move_cursor(field, field->text.size);
    }
    return ui->event && ui->focus == field ? take_keys(ui, field) : FIELD_IDLE;
}
