#include "editor/console.h"

#include "session/completion.h"

#include <string.h>

enum { MAX_LINE_BYTES = 2000, MAX_HISTORY = 500, WHEEL_LINES = 3, PAGE_LINES = 8 };

static void add_lines(Console *console, const char *text, size_t size, uint32_t color) {
    for (const char *end = text + size; text <= end;) {
        const char *newline = memchr(text, '\n', end - text);
        size_t length = (newline ? newline : end) - text;
        ConsoleLine *line = &console->lines[console->line_count++ % CONSOLE_MAX_LINES];
        free(line->text);
        size_t kept = length < MAX_LINE_BYTES ? length : MAX_LINE_BYTES;
        *line = (ConsoleLine){memcpy(memory_zeroed(kept + 1, 1), text, kept), color};
        if (console->scrolled) console->scrolled++; /* so that what is being read stays put */
        text += length + 1;
    }
}

void console_print(Console *console, const char *text, size_t length) {
    add_lines(console, text, length, COLOR_TEXT);
}

void console_free(Console *console) {
    for (size_t i = 0; i < CONSOLE_MAX_LINES; i++)
        free(console->lines[i].text);
    array_each (entry, &console->history)
        free(*entry);
    array_free(&console->history);
    buffer_free(&console->input.text);
    buffer_free(&console->draft);
}

void console_toggle(Console *console, Ui *ui) {
    console->open = !console->open;
    if (console->open)
        ui->focus = &console->input;
    else if (ui->focus == &console->input)
        ui->focus = NULL;
}

static void remember(Console *console, const char *line) {
    console->recalled = 0;
    if (console->history.count && strcmp(array_last(&console->history), line) == 0) return;
    if (console->history.count == MAX_HISTORY) {
        free(console->history.items[0]);
        memmove(console->history.items, console->history.items + 1,
                --console->history.count * sizeof(char *));
    }
    array_push(&console->history, memory_copy_text(line));
}

static void recall(Console *console, size_t back) {
    if (back > console->history.count) return;
    if (!console->recalled) {
        buffer_truncate(&console->draft, 0);
        buffer_append_text(&console->draft, buffer_text(&console->input.text));
    }
    console->recalled = back;
    field_set(&console->input, back ? console->history.items[console->history.count - back]
                                    : buffer_text(&console->draft));
}

static void run_input(Console *console) {
    const char *line = buffer_text(&console->input.text);
    if (!line[strspn(line, " ")]) return;
    console->scrolled = 0;
    remember(console, line);
    Buffer text = {0};
    buffer_printf(&text, "> %s", line);
    add_lines(console, text.bytes, text.size, COLOR_DIM);
    buffer_truncate(&text, 0);
    bool worked = session_evaluate(console->session, "console", line, &text);
    if (text.size) add_lines(console, text.bytes, text.size, worked ? COLOR_ACCENT : COLOR_BAD);
    buffer_free(&text);
    field_set(&console->input, "");
}

static void complete(Console *console) {
    Buffer typed = {0};
    Buffer addition = {0};
    Buffer choices = {0};
    buffer_append(&typed, buffer_text(&console->input.text), console->input.cursor);
    completion_find(console->session->scripts, buffer_text(&typed), &addition, &choices);
    if (addition.size) field_insert(&console->input, addition.bytes);
    if (choices.size) add_lines(console, choices.bytes, choices.size, COLOR_GOOD);
    buffer_free(&typed);
    buffer_free(&addition);
    buffer_free(&choices);
}

static size_t kept_lines(const Console *console) {
    return console->line_count < CONSOLE_MAX_LINES ? console->line_count : CONSOLE_MAX_LINES;
}

static void scroll_back(Console *console, int lines) {
    double oldest = greater((double)kept_lines(console) - 1, 0);
    console->scrolled = (size_t)clamp((double)console->scrolled + lines, 0, oldest);
}

static void draw_lines(Console *console, Ui *ui, Box room) {
    Box outer = ui_clip(ui, room);
    scroll_back(console, 0);
    for (size_t back = console->scrolled; back < kept_lines(console) && room.bottom > room.top;
         back++) {
        ConsoleLine line = console->lines[(console->line_count - 1 - back) % CONSOLE_MAX_LINES];
        double height = ui_paragraph_height(ui, room.right - room.left, FACE_CODE, line.text);
        Box box = cut_bottom(&room, height + 1);
        ui_paragraph(ui, &box, (Ink){FACE_CODE, line.color}, line.text);
    }
    ui_clip(ui, outer);
}

void console_show(Console *console, Ui *ui, Box box) {
    ui_fill(ui, box, COLOR_PANEL);
    ui_fill(ui, cut_top(&box, 1), COLOR_LINE);
    Box room = inset(box, PADDING, 6);
    Box input = cut_bottom(&room, ROW_HEIGHT + 2);
    if (ui->canvas) draw_lines(console, ui, inset(room, 6, 2));

    if (ui->focus == &console->input) {
        if (ui_take_key(ui, "Up")) recall(console, console->recalled + 1);
        if (ui_take_key(ui, "Down") && console->recalled) recall(console, console->recalled - 1);
        if (ui_take_key(ui, "Tab")) complete(console);
        if (ui_take_key(ui, "PageUp")) scroll_back(console, PAGE_LINES);
        if (ui_take_key(ui, "PageDown")) scroll_back(console, -PAGE_LINES);
    }
    const char *hint = "Lua. Tab completes, Up recalls, Escape closes.";
    FieldResult result = field_show(ui, &console->input, input, FACE_CODE, hint);
    if (result == FIELD_ENTERED) run_input(console);
    if (result == FIELD_CANCELLED) console_toggle(console, ui);

    const WindowEvent *wheel = ui_hovers(ui, box) ? ui_take(ui, WINDOW_WHEEL) : NULL;
    if (wheel) scroll_back(console, wheel->wheel * WHEEL_LINES);
    if (ui_take_press(ui, box)) ui->focus = &console->input;
}
