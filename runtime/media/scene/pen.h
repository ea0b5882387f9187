/* What a draw hook draws with. It starts afresh for each hook. */
#pragma once
#include "base/actor_id.h"
#include "media/gfx/canvas.h"

typedef struct {
    Canvas *canvas; /* NULL between hooks */
    uint32_t color;
    ActorId actor; /* whose hook it is */
    struct Scene *scene;
    ARRAY(struct SavedPen) saved;     /* the first is from before the hook */
    ARRAY(struct Shading *) shadings; /* one for each depth of pushes */
} Pen;

enum { PEN_MAX_PUSHES = 256 };

void pen_begin(Pen *pen, Canvas *canvas, ActorId actor);
void pen_free(Pen *pen);
void pen_end(Pen *pen); /* leaves the canvas as it found it */

/* Keeps the colour and the canvas's state, and makes its clip the limit of those that follow.
 * False if there are too many. */
bool pen_push(Pen *pen);
bool pen_pop(Pen *pen); /* false if nothing was pushed on this canvas */

struct Shading *pen_shading(Pen *pen); /* to fill in; what a push has kept is not touched */

/* Goes on with a fresh pen on another canvas, until the pen leaves it. False as for a push. */
bool pen_enter(Pen *pen, Canvas *canvas, bool clears);
void pen_leave(Pen *pen);
bool pen_is_on(const Pen *pen, const Canvas *canvas); /* now, or once it leaves others */
