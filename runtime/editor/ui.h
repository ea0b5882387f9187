/* The editor's widgets, in immediate mode. The whole interface is one function that is run once for
 * each window event, with no canvas, and once for each frame, with no event. So a widget's place is
 * written once, and the first widget that an event concerns takes it. */
#pragma once
#include "media/overlay.h"

#define COLOR_PANEL 0x1b1e27ffU
#define COLOR_RAISED 0x272b38ffU
#define COLOR_HOVER 0x363c4effU
#define COLOR_SUNKEN 0x12141bffU
#define COLOR_LINE 0x343949ffU
#define COLOR_TEXT 0xe2e5eeffU
#define COLOR_DIM 0x8f97adffU
#define COLOR_ACCENT 0x62b0ffffU
#define COLOR_CHOSEN 0x2d5f9effU
#define COLOR_GOOD 0x7ddc8cffU
#define COLOR_EDITED 0xffc457ffU
#define COLOR_BAD 0xff7373ffU

enum { ROW_HEIGHT = 22, LINE_HEIGHT = 17, PADDING = 10, GAP = 4 };

typedef enum { FACE_PLAIN, FACE_BOLD, FACE_CODE, FACE_COUNT } Face;

typedef struct {
    Face face;
    uint32_t color;
    double anchor; /* 0 left, 0.5 centre, 1 right */
} Ink;

typedef struct {
    Font *font;
    double scale;
    int zoom; /* that it was opened for */
} Typeface;

typedef struct {
    uint64_t name; /* its `text_key` */
    Box box;
} NamedBox;

/* All zero but for `zoom` is a valid start. */
typedef struct {
    Canvas *canvas;           /* NULL while handling an event */
    const WindowEvent *event; /* NULL while drawing, and once the event is taken */
    Point mouse;
    Box clip;
    const void *focus; /* the widget that has the keyboard; NULL: the game has */
    const void *held;  /* the widget on which the mouse button went down */
    int zoom;          /* pixels to a unit */
    Typeface typefaces[FACE_COUNT];
    ARRAY(NamedBox) controls; /* those of the last frame */
    Buffer text;
} Ui;

void ui_free(Ui *ui);

/* ---- Layout: each cuts a strip off one side of `room`, and returns it ---- */

Box cut_top(Box *room, double size);
Box cut_bottom(Box *room, double size);
Box cut_left(Box *room, double size);
Box cut_right(Box *room, double size);

static inline Box inset(Box box, double x, double y) {
    return (Box){box.left + x, box.top + y, box.right - x, box.bottom - y};
}

/* ---- Input ---- */

bool ui_hovers(const Ui *ui, Box box);
const WindowEvent *ui_take(Ui *ui,
                           WindowEventType type); /* NULL unless the event is of that type */
bool ui_take_key(Ui *ui, const char *name);
bool ui_take_press(Ui *ui, Box box);
void ui_absorb(Ui *ui, Box box); /* takes what is left of the mouse's events over a panel */

/* ---- Drawing ---- */

Box ui_clip(Ui *ui, Box box);         /* returns the clip before */
bool ui_shows(const Ui *ui, Box box); /* whether any of it is inside the clip */
void ui_fill(Ui *ui, Box box, uint32_t color);
void ui_rounded(Ui *ui, Box box, uint32_t color);
double ui_width(Ui *ui, Face face, const char *text, size_t length);
/* One line, in the middle of the box's height, cut short with dots if it does not fit. */
void ui_label(Ui *ui, Box box, Ink ink, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
/* Wraps the text to the room's width, and cuts it off the room's top. */
void ui_paragraph(Ui *ui, Box *room, Ink ink, const char *text);
double ui_paragraph_height(Ui *ui, double width, Face face, const char *text);
void ui_tag(Ui *ui, Point above, uint32_t color, const char *text); /* a label over the game */

/* ---- Widgets ---- */

/* Lets tests and tools find a control. Buttons and tags are known by their text. */
void ui_name(Ui *ui, Box box, const char *format, ...) __attribute__((format(printf, 3, 4)));
bool ui_locate(const Ui *ui, const char *name, Box *box); /* the topmost */

bool ui_button(Ui *ui, Box box, const char *text, bool chosen);
bool ui_icon(Ui *ui, Box box, const char *sign); /* a small button, without a name or a frame */
bool ui_button_if(Ui *ui, Box box, const char *text, bool is_enabled);

/* A list that scrolls. Cut its rows off the room that `begin` returns, and give the rest to `end`.
 */
typedef struct {
    double offset;
    Box view, outer_clip;
} Scroll;

Box ui_scroll_begin(Ui *ui, Scroll *scroll, Box view);
void ui_scroll_end(Ui *ui, Scroll *scroll, Box rest);
