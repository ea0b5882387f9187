#include "editor/problems.h"

#include "base/color.h"
#include "base/text.h"
#include "platform/platform.h"

#include <string.h>

enum {
    CONTEXT_LINES = 2,
    MAX_DETAIL_LINES = 7,
    MAX_LOCALS = 10,
    MAX_WIDTH = 760,
    MAX_EXCERPT_LINE = 400
};

#define EXCERPT_SECONDS 1.0 /* after which the file is read again, in case it was edited */

void problems_free(Problems *problems) {
    buffer_free(&problems->excerpt);
}

/* A new error or breakpoint unfolds the panel and is the one shown. It folds when the last goes. */
void problems_update(Problems *problems) {
    const Diagnostics *diagnostics = &problems->session->diagnostics;
    uint64_t errors = 0;
    size_t newest = 0;
    for (size_t i = 0; i < diagnostics->current.count; i++) {
        const Diagnostic *diagnostic = &diagnostics->current.items[i];
        if (diagnostic->severity == SEVERITY_WARNING) continue;
        errors = hash_bytes(diagnostic->message, strlen(diagnostic->message),
                            errors + diagnostic->source.line);
        newest = i;
    }
    if (errors == problems->errors) return;
    problems->errors = errors;
    problems->unfolded = errors != 0;
    problems->shown = newest;
}

static void read_excerpt(Problems *problems, Source source) {
    bool same = source.file == problems->excerpted.file && source.line == problems->excerpted.line;
    if (same && clock_seconds() < problems->excerpt_time + EXCERPT_SECONDS) return;
    problems->excerpted = source;
    problems->excerpt_time = clock_seconds();
    problems->first_line = source.line > CONTEXT_LINES ? source.line - CONTEXT_LINES : 1;
    buffer_truncate(&problems->excerpt, 0);

    Files *files = problems->session->content->files;
    const File *file = source.file && source.line > 0 ? files_find_label(files, source.file) : NULL;
    Buffer bytes = {0};
    bool readable = file && !file->deleted && files_read(files, file, &bytes);
    const char *text = buffer_text(&bytes);
    text += text_bom_size(text, bytes.size);
    for (int line = 1; readable && *text && line - CONTEXT_LINES <= source.line; line++) {
        size_t length = strcspn(text, "\n");
        if (line >= problems->first_line)
            buffer_printf(&problems->excerpt, "%.*s\n", (int)lesser(length, MAX_EXCERPT_LINE),
                          text);
        text += length + (text[length] == '\n');
    }
    buffer_free(&bytes);
}

static int count_lines(const char *text, int most) {
    int count = 0;
    for (; *text && count < most; count++)
        text = text_until(text, '\n') + (strchr(text, '\n') != NULL);
    return count;
}

static void draw_excerpt(const Problems *problems, Ui *ui, Box room, uint32_t color) {
    ui_rounded(ui, room, COLOR_SUNKEN);
    room = inset(room, 0, GAP);
    int number = problems->first_line;
    for (const char *text = buffer_text(&problems->excerpt); *text; number++) {
        int length = (int)strcspn(text, "\n");
        bool culprit = number == problems->excerpted.line;
        Box row = cut_top(&room, LINE_HEIGHT);
        if (culprit) ui_fill(ui, row, color_faded(color, 0.22));
        ui_label(ui, cut_left(&row, 48), (Ink){FACE_CODE, culprit ? color : COLOR_DIM, 1}, "%d",
                 number);
        ui_label(ui, inset(row, PADDING, 0), (Ink){FACE_CODE, culprit ? COLOR_TEXT : COLOR_DIM},
                 "%.*s", length, text);
        text += length + 1;
    }
}

static void draw_detail(Ui *ui, Box room, const char *text, int lines, uint32_t color) {
    for (int line = 0; line < lines; line++) {
        int length = (int)strcspn(text, "\n");
        ui_label(ui, cut_top(&room, LINE_HEIGHT), (Ink){FACE_CODE, color}, "%.*s", length, text);
        text += length + 1;
    }
}

static void show_heading(Problems *problems, Ui *ui, Box row, Source source, uint32_t color) {
    size_t count = problems->session->diagnostics.current.count;
    if (ui_button(ui, cut_right(&row, 48), "Hide", false)) problems->unfolded = false;
    if (count > 1) {
        cut_right(&row, GAP);
        if (ui_button(ui, cut_right(&row, 48), "Next", false)) problems->shown++;
        ui_label(ui, inset(cut_right(&row, 110), PADDING, 0), (Ink){FACE_PLAIN, COLOR_DIM, 1},
                 "%zu of %zu", problems->shown + 1, count);
    }
    const char *file = source.file ? source.file : "troupe";
    if (source.line > 0)
        ui_label(ui, row, (Ink){FACE_BOLD, color}, "%s:%d", file, source.line);
    else
        ui_label(ui, row, (Ink){FACE_BOLD, color}, "%s", file);
}

static void show_panel(Problems *problems, Ui *ui, Box room, Diagnostic diagnostic) {
    uint32_t color = diagnostic.severity == SEVERITY_ERROR ? COLOR_BAD : COLOR_EDITED;
    int excerpt_lines = count_lines(buffer_text(&problems->excerpt), 2 * CONTEXT_LINES + 1);
    int detail_lines = diagnostic.detail ? count_lines(diagnostic.detail, MAX_DETAIL_LINES) : 0;
    int local_lines = diagnostic.locals ? count_lines(diagnostic.locals, MAX_LOCALS) : 0;
    double excerpt_height = excerpt_lines ? excerpt_lines * LINE_HEIGHT + 2 * GAP : 0;
    room.right = lesser(room.right, room.left + MAX_WIDTH);
    Box inner = inset(room, PADDING + GAP, PADDING);
    double message_height =
        ui_paragraph_height(ui, inner.right - inner.left, FACE_PLAIN, diagnostic.message);
    double height = 2 * PADDING + ROW_HEIGHT + GAP + message_height;
    if (excerpt_lines) height += 2 * GAP + excerpt_height;
    if (local_lines) height += 2 * GAP + local_lines * LINE_HEIGHT;
    if (detail_lines) height += 2 * GAP + detail_lines * LINE_HEIGHT;
    Box panel = cut_top(&room, height);

    ui_rounded(ui, panel, color_faded(COLOR_PANEL, 0.96));
    ui_fill(ui, (Box){panel.left, panel.top + 2, panel.left + 3, panel.bottom - 2}, color);
    show_heading(problems, ui, cut_top(&inner, ROW_HEIGHT), diagnostic.source, color);
    cut_top(&inner, GAP);
    ui_paragraph(ui, &inner, (Ink){FACE_PLAIN, COLOR_TEXT}, diagnostic.message);
    if (excerpt_lines) {
        cut_top(&inner, 2 * GAP);
        draw_excerpt(problems, ui, cut_top(&inner, excerpt_height), color);
    }
    if (local_lines) {
        cut_top(&inner, 2 * GAP);
        draw_detail(ui, cut_top(&inner, local_lines * LINE_HEIGHT), diagnostic.locals, local_lines,
                    COLOR_TEXT);
    }
    cut_top(&inner, 2 * GAP);
    draw_detail(ui, inner, diagnostic.detail, detail_lines, COLOR_DIM);
    ui_absorb(ui, panel);
}

static void show_badge(Problems *problems, Ui *ui, Box room) {
    const Diagnostics *diagnostics = &problems->session->diagnostics;
    size_t errors = 0;
    array_each (diagnostic, &diagnostics->current)
        errors += diagnostic->severity == SEVERITY_ERROR;
    size_t count = errors ? errors : diagnostics->current.count;
    bool is_note = diagnostics->current.items[0].severity == SEVERITY_NOTE;
    const char *kind = is_note ? "note" : "warning";
    Box badge = {room.left, room.bottom - ROW_HEIGHT, room.left + 110, room.bottom};
    if (ui_button(ui, badge, "", false)) problems->unfolded = true;
    ui_label(ui, badge, (Ink){FACE_PLAIN, errors ? COLOR_BAD : COLOR_EDITED, 0.5}, "%zu %s%s",
             count, errors ? "error" : kind, count == 1 ? "" : "s");
}

void problems_show(Problems *problems, Ui *ui, Box room) {
    const Diagnostics *diagnostics = &problems->session->diagnostics;
    if (!diagnostics->current.count) return;
    room = inset(room, PADDING, PADDING);
    if (!problems->unfolded) {
        show_badge(problems, ui, room);
        return;
    }
    problems->shown %= diagnostics->current.count;
    read_excerpt(problems, diagnostics->current.items[problems->shown].source);
    show_panel(problems, ui, room, diagnostics->current.items[problems->shown]);
}
