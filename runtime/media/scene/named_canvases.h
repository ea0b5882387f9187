/* The canvases that scripts draw into, each of which is then an image. They are no part of the
 * world: one that has not been used lately may be dropped for room, and a graphics card may lose
 * them all. */
#pragma once
#include "base/value.h"
#include "content/images.h"
#include "media/gfx/canvas.h"

enum { CANVAS_MAX_SIDE = 4096, CANVASES_MAX_PIXELS = 1 << 26 };

typedef struct {
    Canvas *canvas;
    Image image;
    ImageFrame frame;
    File file;           /* by which Textures knows it */
    Value version;       /* what a script said that it shows; nil if that is not known */
    uint32_t generation; /* the renderer's, at that time */
    uint64_t used_frame;
} NamedCanvas;

/* All zero has none. */
typedef struct {
    Map by_name;
    ARRAY(NamedCanvas *) replaced; /* in this frame, so they may still be in use */
    size_t pixels;
    uint64_t frame;
    Name language; /* in which they were drawn */
} NamedCanvases;

void named_canvases_free(NamedCanvases *canvases);
void named_canvases_begin_frame(NamedCanvases *canvases);
void named_canvases_outdate(NamedCanvases *canvases); /* forgets their versions */

NamedCanvas *named_canvas_find(NamedCanvases *canvases, Name name); /* NULL if there is none */
/* It starts clear if it is new, or had another size. NULL if there is no room. */
NamedCanvas *named_canvas_obtain(NamedCanvases *canvases, const Canvas *beside, Name name,
                                 int width, int height);
bool named_canvas_shows(const NamedCanvas *named, Value version); /* never for nil */
void named_canvas_set_version(NamedCanvas *named, Value version);
