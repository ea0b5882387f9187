#include "media/scene/pen.h"

#include "media/gfx/canvas_target.h"

typedef struct SavedPen {
    Canvas *canvas;
    CanvasState state;
    uint32_t color;
} SavedPen;

static bool save(Pen *pen) {
    if (pen->saved.count > PEN_MAX_PUSHES) return false;
    array_push(&pen->saved, (SavedPen){pen->canvas, pen->canvas->state, pen->color});
    return true;
}

static void restore(Pen *pen) {
    const SavedPen *saved = &array_pop(&pen->saved);
    pen->canvas = saved->canvas;
    pen->color = saved->color;
    canvas_restore(pen->canvas, &saved->state);
}

void pen_begin(Pen *pen, Canvas *canvas) {
    pen->canvas = canvas;
    pen->color = COLOR_WHITE;
    save(pen);
}

void pen_end(Pen *pen) {
    pen->saved.count = 1;
    restore(pen);
    pen->canvas = NULL;
}

bool pen_push(Pen *pen) {
    if (!save(pen)) return false;
    pen->canvas->state.outer_clip = pen->canvas->state.pipeline.clip;
    return true;
}

bool pen_pop(Pen *pen) {
    if (pen->saved.count == 1 || array_last(&pen->saved).canvas != pen->canvas) return false;
    restore(pen);
    return true;
}

bool pen_enter(Pen *pen, Canvas *canvas) {
    if (!save(pen)) return false;
    pen->canvas = canvas;
    pen->color = COLOR_WHITE;
    return true;
}

void pen_leave(Pen *pen) {
    for (const Canvas *left = pen->canvas; pen->canvas == left;)
        restore(pen);
}

bool pen_is_on(const Pen *pen, const Canvas *canvas) {
    array_each (saved, &pen->saved)
        if (saved->canvas == canvas) return true;
    return pen->canvas == canvas;
}
