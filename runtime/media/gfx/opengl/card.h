/* The state of the OpenGL back end, shared by its files. Each quad is one instance of four
 * vertices. Targets have their top row first, as textures do, and only the window is upside down.
 */
#pragma once
#include "media/gfx/opengl/atlas.h"
#include "media/gfx/opengl/programs.h"
#include "media/gfx/shading.h"

/* The sizes of streams double up to the step, and then grow by it. */
enum {
    STREAM_DOUBLINGS = 11,
    STREAM_STEP = 1 << STREAM_DOUBLINGS,
    MAX_WAITING_QUADS = 8 * STREAM_STEP,
    STREAM_SIZES = STREAM_DOUBLINGS + MAX_WAITING_QUADS / STREAM_STEP,
};

/* Quads in a buffer on the card, which are all on one page. */
typedef struct {
    GLuint buffer, layout;
    GLuint page; /* zero if they have no texels */
    GLsizei count;
    unsigned features;
} QuadBuffer;

typedef struct {
    const Renderer *renderer;
    Gl gl;
    uint32_t stamp;
    Atlas atlas;
    Program programs[FEATURE_SETS];
    Map shaders;  /* what was compiled for each Shader */
    GLuint blank; /* a texture for draws that need none */
    Target under; /* a copy of the target, for the blend modes that the card lacks */

    Pipeline pipeline;
    Shading shading; /* the pipeline's, if it has one */
    bool mixes;      /* whether its blend mode is one of those */
    /* What OpenGL was last told, or NULL if that is not known. */
    const Target *bound_target;
    const Program *bound_program;
    unsigned bound_features;
    BatchPlace bound_place;

    /* One for each size, since a driver reuses memory best when a buffer keeps its size. */
    QuadBuffer streams[STREAM_SIZES];
    QuadBuffer waiting; /* with no buffer of its own */
    Quad quads[MAX_WAITING_QUADS];
} Card;

static inline unsigned quad_features(const Quad *quad) {
    static const uint8_t FEATURES[] = {[QUAD_SMOOTH] = FEATURE_SMOOTH,
                                       [QUAD_CONVEX] = FEATURE_SHAPES,
                                       [QUAD_RING] = FEATURE_SHAPES};
    return FEATURES[quad->kind];
}

void card_flush(Card *card);
void card_open_buffer(Card *card, QuadBuffer *buffer);
void card_close_buffer(Card *card, QuadBuffer *buffer);
void card_fill_buffer(Card *card, const QuadBuffer *buffer, size_t count,
                      GLenum usage); /* from `quads` */
/* `reach` is the part of the target that it may change. */
void card_draw_buffer(Card *card, const QuadBuffer *buffer, BatchPlace place, PixelBox reach);

void card_draw_batch(Renderer *renderer, Batch *batch, BatchPlace place);
void card_forget_batch(Renderer *renderer, Batch *batch);

bool card_compile(Renderer *renderer, const Shader *shader, Buffer *log);
bool card_can_shade(Renderer *renderer, const Shader *shader); /* whether any version compiles */
const Program *card_use_shading(Card *card, unsigned features);
void card_forget_shaders(Card *card);
bool shadings_equal(const Shading *a, const Shading *b); /* each may be NULL */
