#include "editor/ui.h"

#include "base/color.h"
#include "base/text.h"
#include "media/text/text.h"
#include "platform/platform.h"

#include <math.h>
#include <string.h>

enum { TRACK_WIDTH = 8 }; /* of a scroll bar, for the mouse */
enum { FONT_SIZE = 13, MAX_FONT_BYTES = 16 << 20, MAX_LABEL_BYTES = 512, WHEEL_PIXELS = 66 };

/* NULL if the system has none. */
static Font *open_font(Face face, int size) {
    static const SystemFont FONTS[FACE_COUNT] = {SYSTEM_FONT_PLAIN, SYSTEM_FONT_BOLD,
                                                 SYSTEM_FONT_CODE};
    char *path = system_font_path(FONTS[face]);
    Buffer bytes = {0};
    Buffer why = {0};
    bool was_read = path && disk_read(path, MAX_FONT_BYTES, &bytes);
    Font *font = was_read ? font_open(&bytes, size, &why) : NULL;
    buffer_free(&bytes);
    buffer_free(&why);
    free(path);
    return font;
}

static TextStyle style_of(Ui *ui, Ink ink) {
    Typeface *typeface = &ui->typefaces[ink.face];
    if (typeface->zoom != ui->zoom) {
        font_close(typeface->font);
        Font *font = open_font(ink.face, FONT_SIZE * ui->zoom);
        *typeface = (Typeface){font ? font : font_builtin(), font ? 1.0 / ui->zoom : 1, ui->zoom};
    }
    return (TextStyle){typeface->font, typeface->scale, .anchor_x = ink.anchor, .color = ink.color};
}

void ui_free(Ui *ui) {
    for (Face face = 0; face < FACE_COUNT; face++)
        font_close(ui->typefaces[face].font);
    array_free(&ui->controls);
    buffer_free(&ui->text);
}

Box cut_top(Box *room, double size) {
    room->top += size;
    return (Box){room->left, room->top - size, room->right, room->top};
}

Box cut_bottom(Box *room, double size) {
    room->bottom -= size;
    return (Box){room->left, room->bottom, room->right, room->bottom + size};
}

Box cut_left(Box *room, double size) {
    room->left += size;
    return (Box){room->left - size, room->top, room->left, room->bottom};
}

Box cut_right(Box *room, double size) {
    room->right -= size;
    return (Box){room->right, room->top, room->right + size, room->bottom};
}

bool ui_hovers(const Ui *ui, Box box) {
    Box pixel = {ui->mouse.x, ui->mouse.y, ui->mouse.x + 1, ui->mouse.y + 1};
    return !ui->held && boxes_overlap(pixel, box) && boxes_overlap(pixel, ui->clip);
}

const WindowEvent *ui_take(Ui *ui, WindowEventType type) {
    const WindowEvent *event = ui->event;
    if (!event || event->type != type) return NULL;
    ui->event = NULL;
    return event;
}

bool ui_take_key(Ui *ui, const char *name) {
    return ui->event && strcmp(ui->event->text, name) == 0 && ui_take(ui, WINDOW_KEY);
}

bool ui_take_press(Ui *ui, Box box) {
    return ui_hovers(ui, box) && ui_take(ui, WINDOW_PRESS);
}

void ui_absorb(Ui *ui, Box box) {
    if (!ui_take_press(ui, box) && ui_hovers(ui, box)) ui_take(ui, WINDOW_WHEEL);
}

Box ui_clip(Ui *ui, Box box) {
    Box before = ui->clip;
    ui->clip = box;
    if (ui->canvas) canvas_clip(ui->canvas, &box);
    return before;
}

bool ui_shows(const Ui *ui, Box box) {
    return boxes_overlap(box, ui->clip);
}

void ui_fill(Ui *ui, Box box, uint32_t color) {
    if (ui->canvas) canvas_fill_box(ui->canvas, box, color);
}

void ui_rounded(Ui *ui, Box box, uint32_t color) {
    for (int corner = 2; corner > 0; corner--) {
        ui_fill(ui, inset(cut_top(&box, 1), corner, 0), color);
        ui_fill(ui, inset(cut_bottom(&box, 1), corner, 0), color);
    }
    ui_fill(ui, box, color);
}

double ui_width(Ui *ui, Face face, const char *text, size_t length) {
    TextStyle style = style_of(ui, (Ink){face});
    return text_measure(&style, text, length).x;
}

static void shorten_to_fit(Ui *ui, Face face, double width) {
    Buffer *text = &ui->text;
    size_t length = strcspn(buffer_text(text), "\n");
    double needed = ui_width(ui, face, buffer_text(text), length);
    if (needed <= width && length == text->size) return;
    width = greater(width - ui_width(ui, face, "…", strlen("…")), 0);
    while (needed > width) {
        length = (size_t)((double)length * width / needed);
        while (length && (text->bytes[length] & 0xc0) == 0x80)
            length--;
        needed = ui_width(ui, face, text->bytes, length);
    }
    buffer_truncate(text, length);
    buffer_append_text(text, "…");
}

void ui_label(Ui *ui, Box box, Ink ink, const char *format, ...) {
    if (!ui->canvas || !ui_shows(ui, box)) return;
    va_list arguments;
    va_start(arguments, format);
    buffer_truncate(&ui->text, 0);
    buffer_vprintf(&ui->text, format, arguments);
    va_end(arguments);
    if (ui->text.size > MAX_LABEL_BYTES) buffer_truncate(&ui->text, MAX_LABEL_BYTES);
    shorten_to_fit(ui, ink.face, box.right - box.left);

    TextStyle style = style_of(ui, ink);
    style.anchor_y = 0.5;
    Point at = {floor(box.left + (box.right - box.left) * ink.anchor),
                floor((box.top + box.bottom) / 2)};
    text_draw(ui->canvas, &style, buffer_text(&ui->text), ui->text.size, at);
}

double ui_paragraph_height(Ui *ui, double width, Face face, const char *text) {
    TextStyle style = style_of(ui, (Ink){face});
    style.wrap = width;
    return text_measure(&style, text, strlen(text)).y;
}

void ui_paragraph(Ui *ui, Box *room, Ink ink, const char *text) {
    TextStyle style = style_of(ui, ink);
    style.wrap = room->right - room->left;
    Box box = cut_top(room, ui_paragraph_height(ui, style.wrap, ink.face, text));
    if (ui->canvas) text_draw(ui->canvas, &style, text, strlen(text), (Point){box.left, box.top});
}

void ui_name(Ui *ui, Box box, const char *format, ...) {
    if (!ui->canvas || !ui_shows(ui, box)) return;
    va_list arguments;
    va_start(arguments, format);
    buffer_truncate(&ui->text, 0);
    buffer_vprintf(&ui->text, format, arguments);
    va_end(arguments);
    array_push(&ui->controls, (NamedBox){text_key(buffer_text(&ui->text), ui->text.size), box});
}

bool ui_locate(const Ui *ui, const char *name, Box *box) {
    uint64_t key = text_key(name, strlen(name));
    for (size_t i = ui->controls.count; i-- > 0;) {
        *box = ui->controls.items[i].box;
        if (ui->controls.items[i].name == key) return true;
    }
    return false;
}

void ui_tag(Ui *ui, Point above, uint32_t color, const char *text) {
    double width = ui_width(ui, FACE_PLAIN, text, strlen(text)) + 2 * GAP + 2;
    Box box = box_around(above.x, above.y - LINE_HEIGHT / 2.0 - 3, width, LINE_HEIGHT);
    ui_name(ui, box, "%s", text);
    ui_rounded(ui, box, color_faded(COLOR_SUNKEN, 0.85));
    ui_label(ui, box, (Ink){FACE_PLAIN, color, 0.5}, "%s", text);
}

bool ui_button(Ui *ui, Box box, const char *text, bool chosen) {
    ui_rounded(ui, box, chosen ? COLOR_CHOSEN : ui_hovers(ui, box) ? COLOR_HOVER : COLOR_RAISED);
    ui_label(ui, box, (Ink){FACE_PLAIN, COLOR_TEXT, 0.5}, "%s", text);
    ui_name(ui, box, "%s", text);
    return ui_take_press(ui, box);
}

bool ui_icon(Ui *ui, Box box, const char *sign) {
    bool hovers = ui_hovers(ui, box);
    if (hovers) ui_rounded(ui, box, COLOR_CHOSEN);
    ui_label(ui, box, (Ink){FACE_PLAIN, hovers ? COLOR_TEXT : COLOR_DIM, 0.5}, "%s", sign);
    return ui_take_press(ui, box);
}

bool ui_button_if(Ui *ui, Box box, const char *text, bool is_enabled) {
    if (is_enabled) return ui_button(ui, box, text, false);
    ui_rounded(ui, box, color_faded(COLOR_RAISED, 0.5));
    ui_label(ui, box, (Ink){FACE_PLAIN, color_faded(COLOR_DIM, 0.6), 0.5}, "%s", text);
    return false;
}

Box ui_scroll_begin(Ui *ui, Scroll *scroll, Box view) {
    scroll->view = view;
    scroll->outer_clip = ui_clip(ui, view);
    return (Box){view.left, view.top - scroll->offset, view.right, INFINITY};
}

void ui_scroll_end(Ui *ui, Scroll *scroll, Box rest) {
    Box view = scroll->view;
    double shown = view.bottom - view.top;
    double whole = rest.top + scroll->offset - view.top;
    const WindowEvent *wheel = ui_hovers(ui, view) ? ui_take(ui, WINDOW_WHEEL) : NULL;
    if (wheel) scroll->offset -= wheel->wheel * WHEEL_PIXELS;
    Box track = {view.right - TRACK_WIDTH, view.top, view.right, view.bottom};
    bool is_pressed = whole > shown && ui_take_press(ui, track);
    if (is_pressed) ui->held = scroll;
    if (is_pressed || (ui->held == scroll && ui_take(ui, WINDOW_MOTION)))
        scroll->offset = clamp((ui->mouse.y - view.top) / shown * whole - shown / 2, 0,
                               greater(whole - shown, 0));
    /* Taking an event may cut the rows short, so only a frame knows how long they are. */
    if (ui->canvas || wheel) scroll->offset = clamp(scroll->offset, 0, greater(whole - shown, 0));
    if (whole > shown) {
        double length = greater(shown * shown / whole, ROW_HEIGHT);
        double top = view.top + (shown - length) * scroll->offset / (whole - shown);
        ui_fill(ui, (Box){view.right - 4, top, view.right - 1, top + length}, 0x5a6278ffU);
    }
    ui_clip(ui, scroll->outer_clip);
}
