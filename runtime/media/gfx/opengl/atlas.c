#include "media/gfx/opengl/atlas.h"

enum {
    PAGE_SIDE = 2048,           /* every card takes a texture of this size */
    MAX_ATLAS_PIXELS = 1 << 27, /* past this the atlas starts again with what is still drawn */
    BAND_PIXELS = 1 << 16,      /* sent at once */
};

GLuint gl_create_texture(const Gl *gl, int width, int height) {
    GLuint name = 0;
    gl->GenTextures(1, &name);
    gl->BindTexture(GL_TEXTURE_2D, name);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return name;
}

void atlas_empty(Atlas *atlas, uint32_t stamp) {
    atlas->gl->DeleteTextures((GLsizei)atlas->pages.count, atlas->pages.items);
    array_free(&atlas->pages);
    array_free(&atlas->shelves);
    atlas->pixels = 0;
    atlas->stamp = stamp;
}

bool atlas_is_full(const Atlas *atlas) {
    return atlas->pixels > MAX_ATLAS_PIXELS;
}

static GLuint add_page(Atlas *atlas, int width, int height) {
    array_push(&atlas->pages, gl_create_texture(atlas->gl, width, height));
    atlas->pixels += (size_t)width * height;
    return array_last(&atlas->pages);
}

static Shelf *find_shelf(Atlas *atlas, int width, int height) {
    height = (height + 7) / 8 * 8;
    array_each (shelf, &atlas->shelves)
        if (shelf->height == height && shelf->used + width <= PAGE_SIDE) return shelf;

    Shelf last = atlas->shelves.count ? array_last(&atlas->shelves) : (Shelf){.top = PAGE_SIDE};
    Shelf next = {last.page, last.top + last.height, height};
    if (next.top + height > PAGE_SIDE)
        next = (Shelf){add_page(atlas, PAGE_SIDE, PAGE_SIDE), 0, height};
    array_push(&atlas->shelves, next);
    return &array_last(&atlas->shelves);
}

static int least(int a, int b) {
    return a < b ? a : b;
}

/* The `page` of a texture that is cut is the index of its first part; the rest follow by rows. */
static void find_room(Atlas *atlas, Texture *texture) {
    int limit = atlas->limit;
    texture->atlas.generation = atlas->stamp;
    texture->atlas.x = texture->atlas.y = 0;
    if (atlas_cuts(atlas, texture)) {
        texture->atlas.page = (int)atlas->pages.count;
        for (int y = 0; y < texture->height; y += limit)
            for (int x = 0; x < texture->width; x += limit)
                add_page(atlas, least(texture->width - x, limit),
                         least(texture->height - y, limit));
    } else if (texture->width > PAGE_SIDE || texture->height > PAGE_SIDE / 2) {
        texture->atlas.page = (int)add_page(atlas, texture->width, texture->height);
    } else {
        Shelf *shelf = find_shelf(atlas, texture->width, texture->height);
        texture->atlas.page = (int)shelf->page;
        texture->atlas.x = shelf->used;
        texture->atlas.y = shelf->top;
        shelf->used += texture->width;
    }
}

/* Sends a box of the texture to x, y on a page. */
static void send_pixels(const Gl *gl, const Texture *texture, PixelBox box, GLuint page, int x,
                        int y) {
    int width = box.right - box.left;
    int band_rows = least(BAND_PIXELS / width, box.bottom - box.top);
    uint32_t *band = memory_resize(NULL, (size_t)width * band_rows, sizeof *band);
    gl->BindTexture(GL_TEXTURE_2D, page);
    for (int top = box.top; top < box.bottom; top += band_rows) {
        int rows = least(band_rows, box.bottom - top);
        for (int row = 0; row < rows; row++) {
            const uint32_t *from = texture->pixels + (size_t)(top + row) * texture->width;
            for (int column = 0; column < width; column++)
                band[row * width + column] = pixel_swap_red_and_blue(from[box.left + column]);
        }
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, x, y + top - box.top, width, rows, GL_RGBA,
                          GL_UNSIGNED_BYTE, band);
    }
    free(band);
}

typedef struct {
    GLuint page;
    PixelBox texels; /* of the texture */
} Part;

/* Steps through the parts of a texture that is cut, narrowed to a box. Start it all zero. */
static bool next_part(const Atlas *atlas, const Texture *texture, PixelBox box, Part *part) {
    int limit = atlas->limit;
    int x = part->page ? part->texels.right : box.left;
    int y = part->page ? part->texels.top : box.top;
    if (x == box.right) {
        x = box.left;
        y = part->texels.bottom;
    }
    if (y == box.bottom) return false;
    int columns = (texture->width + limit - 1) / limit;
    part->page = atlas->pages.items[texture->atlas.page + y / limit * columns + x / limit];
    part->texels = (PixelBox){x, y, least((x / limit + 1) * limit, box.right),
                              least((y / limit + 1) * limit, box.bottom)};
    return true;
}

void atlas_take(Atlas *atlas, Texture *texture) {
    PixelBox box = {0, 0, texture->width, texture->height};
    if (texture->atlas.generation == atlas->stamp)
        box = pixel_box_intersection(box, texture->changed);
    else
        find_room(atlas, texture);
    texture->changed = (PixelBox){0};
    if (pixel_box_is_empty(box)) return;
    if (!atlas_cuts(atlas, texture)) {
        send_pixels(atlas->gl, texture, box, texture->atlas.page, texture->atlas.x + box.left,
                    texture->atlas.y + box.top);
        return;
    }
    for (Part part = {0}; next_part(atlas, texture, box, &part);)
        send_pixels(atlas->gl, texture, part.texels, part.page, part.texels.left % atlas->limit,
                    part.texels.top % atlas->limit);
}

void atlas_visit_parts(const Atlas *atlas, const Texture *texture, const Quad *quad,
                       PartVisitor *visit, void *context) {
    float width = quad->texels.width;
    float height = quad->texels.height;
    PixelBox box = {quad->texels.x, quad->texels.y, quad->texels.x + quad->texels.width,
                    quad->texels.y + quad->texels.height};
    for (Part part = {0}; next_part(atlas, texture, box, &part);) {
        PixelBox texels = part.texels;
        float left = (float)(texels.left - box.left) / width;
        float right = (float)(texels.right - box.left) / width;
        float top = (float)(texels.top - box.top) / height;
        float bottom = (float)(texels.bottom - box.top) / height;
        Quad piece = {{quad_point(quad, left, top), quad_point(quad, right, top),
                       quad_point(quad, right, bottom), quad_point(quad, left, bottom)},
                      .texels = {texels.left % atlas->limit, texels.top % atlas->limit,
                                 texels.right - texels.left, texels.bottom - texels.top},
                      quad->tint,
                      quad->kind,
                      quad->upright};
        visit(context, part.page, 0, 0, &piece);
    }
}
