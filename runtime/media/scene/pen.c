#include "media/scene/pen.h"

#include "media/gfx/canvas_target.h"
#include "media/gfx/shading.h"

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

void pen_begin(Pen *pen, Canvas *canvas, ActorId actor) {
    pen->actor = actor;
    pen->canvas = canvas;
    pen->color = COLOR_WHITE;
    /* Most hooks leave the canvas as it was, and so what was kept for the last one holds. */
    if (pen->saved.count && pen->saved.items[0].canvas == canvas && !canvas->has_changed) return;
    pen->saved.count = 0;
    save(pen);
    canvas->has_changed = false;
}

void pen_free(Pen *pen) {
    array_each (shading, &pen->shadings)
        free(*shading);
    array_free(&pen->shadings);
    array_free(&pen->saved);
}

void pen_end(Pen *pen) {
    pen->saved.count = 1;
    const SavedPen *before = &pen->saved.items[0];
    if (before->canvas->has_changed) canvas_restore(before->canvas, &before->state);
    pen->canvas = NULL;
}

bool pen_push(Pen *pen) {
    if (!save(pen)) return false;
    pen->canvas->state.outer_clip = pen->canvas->state.pipeline.clip;
    pen->canvas->has_changed = true;
    return true;
}

bool pen_pop(Pen *pen) {
    if (pen->saved.count == 1 || array_last(&pen->saved).canvas != pen->canvas) return false;
    restore(pen);
    return true;
}

Shading *pen_shading(Pen *pen) {
    while (pen->shadings.count < pen->saved.count)
        array_push(&pen->shadings, memory_zeroed(1, sizeof(Shading)));
    return pen->shadings.items[pen->saved.count - 1];
}

bool pen_enter(Pen *pen, Canvas *canvas, bool clears) {
    if (!save(pen)) return false;
    canvas_aim(canvas, canvas->state.pipeline.target, 1);
    if (clears) canvas_clear(canvas, 0);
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
