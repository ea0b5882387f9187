/* What a back end does for a Canvas. Everything is drawn as quads, into a target, through a
 * pipeline. Places are the target's pixels, and colours are pixels as in pixels.h. The back end can
 * be replaced at any time, as when the graphics card is reset: targets then start blank, and all
 * else is sent again when it is next drawn. */
#pragma once
#include "base/blend.h"
#include "media/gfx/doubles.h"
#include "media/gfx/textures.h"

#include <math.h>

typedef struct Renderer Renderer;
struct Shader;

typedef struct {
    float x, y;
} Corner;

typedef enum {
    QUAD_SHARP,  /* texels stretched over a parallelogram */
    QUAD_SMOOTH, /* the same, with neighbouring texels mixed */
    QUAD_FILL,   /* an upright box */
    /* These two cover the squares of the pipeline's grid whose middles lie inside them. */
    QUAD_CONVEX, /* its first two corners differ */
    QUAD_RING,   /* the ellipse that fits in a parallelogram */
} QuadKind;

/* Along each side, a pixel of a smooth quad takes a sample for every two texels that it covers. */
enum { MAX_SAMPLES_ACROSS = 4 };

/* A graphics card reads this as it is. */
typedef struct {
    Corner corners[4]; /* where the texels' corners go, clockwise from their top left */
    union {
        struct {
            uint16_t x, y, width, height;
        } texels;   /* inside the texture */
        float hole; /* a ring's, as a part of its radius */
    };
    uint32_t tint;
    uint16_t kind;
    uint16_t upright; /* its edges lie between pixels, or in a batch are snapped so that they do */
} Quad;

/* A quad is copied as three vectors soon after it is made. The processor would stall on that if it
 * had been written a field at a time. */
static inline Floats *quad_vectors(const Quad *quad) {
    return (Floats *)quad;
}

static inline void quad_set_box(Quad *quad, Floats box) { /* left, top, right and bottom */
    quad_vectors(quad)[0] = (Floats){box[0], box[1], box[2], box[1]};
    quad_vectors(quad)[1] = (Floats){box[2], box[3], box[0], box[3]};
}

/* All but its corners. It has the texels from 0,0 to `width` and `height`. */
static inline void quad_set_rest(Quad *quad, QuadKind kind, bool upright, uint32_t tint, int width,
                                 int height) {
    quad_vectors(quad)[2] = (Floats)(Bits){0, width | height << 16, tint, kind | upright << 16};
}

/* A texture that can be drawn into. It has pixels only while the software back end has it. */
typedef struct {
    Texture texture;
    size_t stride;  /* pixels from one row to the next */
    bool is_window; /* then the display looks after its size and its pixels */
    unsigned framebuffer;
} Target;

typedef struct {
    Target *target;
    PixelBox clip;             /* inside the target */
    int grain, grid_x, grid_y; /* the side of the grid's squares, and a corner of one */
    Blend blend;
    const struct Shading *shading; /* may be NULL */
} Pipeline;

typedef struct {
    Texture *texture; /* NULL for a shape */
    Quad quad;
} BatchItem;

/* Quads that are drawn together in many frames, so that they can stay on the card. */
typedef struct Batch {
    ARRAY(BatchItem) items;
    struct CardBatch *on_card;
} Batch;

/* The point `anchor` of a batch is drawn at the pixel `at`. Floats are exact only near it. */
typedef struct {
    Corner anchor, at;
    float scale;
} BatchPlace;

typedef struct {
    void (*close)(Renderer *renderer);
    void (*open_target)(Renderer *renderer, Target *target);
    void (*close_target)(Renderer *renderer, Target *target);
    void (*read_target)(Renderer *renderer, Target *target, uint32_t *pixels);
    void (*use)(Renderer *renderer, const Pipeline *pipeline);
    void (*clear)(Renderer *renderer, uint32_t color); /* all of the target */
    void (*draw)(Renderer *renderer, Texture *texture, const Quad *quads, int count);
    void (*draw_batch)(Renderer *renderer, Batch *batch, BatchPlace place);
    /* A back end that holds nothing back, and has no copies, leaves these out. */
    void (*flush)(Renderer *renderer);
    void (*forget_batch)(Renderer *renderer, Batch *batch);
    void (*forget_textures)(Renderer *renderer);
    /* NULL in one that has no shaders. False, and the driver's words, leaves the shader as it was.
     */
    bool (*compile)(Renderer *renderer, const struct Shader *shader, Buffer *log);
} Backend;

struct Renderer {
    const Backend *backend;
    void *state;            /* the back end's */
    const Pipeline *in_use; /* NULL once that has changed */
    ARRAY(Target *) targets;
    uint32_t generation; /* grows each time that the targets lose their pictures */
    uint32_t last_stamp; /* for the back end, to tell its copies from those of one before it */
    int largest_target;  /* its side */
    bool smooth;         /* the game's filter; write freely */
};

Renderer *renderer_create(void); /* with the software back end */
void renderer_destroy(Renderer *renderer);
void renderer_use_software(Renderer *renderer);
/* For the current context. False, and the cause, if that will not do; the back end is then the
 * software one. `texture_limit` is the side of the largest texture, or zero for the card's own. */
bool renderer_use_opengl(Renderer *renderer, int texture_limit, Buffer *why);
void renderer_install(Renderer *renderer, const Backend *backend, void *state); /* for those two */

Target *renderer_add_target(Renderer *renderer, int width, int height); /* clear */
void renderer_remove_target(Renderer *renderer, Target *target);
void renderer_flush(Renderer *renderer);
void renderer_reuse_batch(Renderer *renderer, Batch *batch); /* empties it, to be filled again */
void renderer_free_batch(Renderer *renderer, Batch *batch);
void renderer_forget_textures(Renderer *renderer); /* gives back the room of those that changed */

static inline bool renderer_smooths(const Renderer *renderer, const Texture *texture) {
    return texture->filter == FILTER_AS_GAME ? renderer->smooth : texture->filter == FILTER_SMOOTH;
}

/* Ties are a little off the half, where people like to put things, so that rounding errors cannot
 * make those tremble. The two differ so that a diagonal has no ties either. */
#define SNAP_BIAS (1.0 / 61)
#define ROW_BIAS (1.0 / 127)

/* To the nearest whole number. Beside this one a double has no room for a fraction, so adding it
 * rounds; `round` and `floor` are calls on processors that must do without SSE4. */
static inline Doubles snap_both(Doubles pixels) {
    const double huge = 0x1.8p52;
    return (pixels + SNAP_BIAS + huge) - huge;
}

static inline double snap(double pixels) {
    return snap_both((Doubles){pixels, pixels})[0];
}

/* Where a point of a parallelogram is, given as parts of its top and its left side. */
static inline Corner quad_point(const Quad *quad, float across, float down) {
    const Corner *at = quad->corners;
    return (Corner){at[0].x + (at[1].x - at[0].x) * across + (at[3].x - at[0].x) * down,
                    at[0].y + (at[1].y - at[0].y) * across + (at[3].y - at[0].y) * down};
}

static inline PixelBox box_of_upright(const Quad *quad) {
    PixelBox box = {(int)quad->corners[0].x, (int)quad->corners[0].y, (int)quad->corners[2].x,
                    (int)quad->corners[2].y};
    if (box.left > box.right) box = (PixelBox){box.right, box.top, box.left, box.bottom};
    if (box.top > box.bottom) box = (PixelBox){box.left, box.bottom, box.right, box.top};
    return box;
}

PixelBox quad_bounds_within(const Quad *quad, PixelBox clip);
