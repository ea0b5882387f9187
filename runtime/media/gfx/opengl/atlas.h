/* The card's copies of textures. Small ones share a few large pages, so that many sprites are drawn
 * at once. One that is too large for the card is cut into parts. */
#pragma once
#include "media/gfx/opengl/calls.h"
#include "media/gfx/renderer.h"

/* A row of a shared page, filled from the left with textures no taller than itself. */
typedef struct {
    GLuint page;
    int top, height, used;
} Shelf;

typedef struct {
    const Gl *gl;
    int limit;      /* the side of the largest page */
    uint32_t stamp; /* on the textures that it holds */
    ARRAY(GLuint) pages;
    ARRAY(Shelf) shelves;
    size_t pixels; /* of all pages */
} Atlas;

/* A clear texture that no atlas holds. It is left bound. */
GLuint gl_create_texture(const Gl *gl, int width, int height);

void atlas_empty(Atlas *atlas, uint32_t stamp);
bool atlas_is_full(const Atlas *atlas);
/* Sends what the card lacks of it, which changes the bound texture. */
void atlas_take(Atlas *atlas, Texture *texture);

/* A target has no pixels here, and is a page of its own. */
static inline bool atlas_holds(const Atlas *atlas, const Texture *texture) {
    return !texture->pixels ||
           (texture->atlas.generation == atlas->stamp && pixel_box_is_empty(texture->changed));
}

static inline bool atlas_cuts(const Atlas *atlas, const Texture *texture) {
    return texture->pixels && (texture->width > atlas->limit || texture->height > atlas->limit);
}

/* The quad's texels are counted from x, y on the page. */
typedef void PartVisitor(void *context, GLuint page, int x, int y, const Quad *quad);
/* For a texture that is cut: visits the part of the quad that is on each page. */
void atlas_visit_parts(const Atlas *atlas, const Texture *texture, const Quad *quad,
                       PartVisitor *visit, void *context);

/* Visits the quad as the card needs it, for a texture that the atlas holds or for none. */
static ALWAYS_INLINE void atlas_visit_pages(const Atlas *atlas, const Texture *texture,
                                            const Quad *quad, PartVisitor *visit, void *context) {
    if (!texture)
        visit(context, 0, 0, 0, quad);
    else if (atlas_cuts(atlas, texture))
        atlas_visit_parts(atlas, texture, quad, visit, context);
    else
        visit(context, texture->atlas.page, texture->atlas.x, texture->atlas.y, quad);
}

static inline void quad_copy_to_page(Quad *copy, const Quad *quad, int x, int y) {
    const Floats *from = quad_vectors(quad);
    quad_vectors(copy)[0] = from[0];
    quad_vectors(copy)[1] = from[1];
    quad_vectors(copy)[2] = (Floats)((Bits)from[2] + (Bits){x | (uint32_t)y << 16});
}
