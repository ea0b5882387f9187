#include "media/gfx/batch.h"

#include <SDL.h>

enum {
    PAGE_SIDE = 2048,           /* every card takes a texture of this size */
    WHITE_SIDE = 2,             /* each shared page starts with a white square, for plain colour */
    MAX_QUADS = 4096,           /* in one call to the renderer */
    MAX_ATLAS_PIXELS = 1 << 27, /* past this the atlas starts again with what is still drawn */
};

/* A row of a page, filled from the left with textures no taller than itself. */
typedef struct {
    int page, top, height, used;
} Shelf;

typedef struct {
    SDL_Texture *texture; /* NULL if the card refused it */
    int width, height;
    int shelved; /* the height that shelves take; zero for a page that holds part of a large texture
                  */
} Page;

struct Batch {
    SDL_Renderer *renderer;
    ARRAY(Page) pages;
    ARRAY(Shelf) shelves;
    size_t atlas_pixels;
    uint32_t generation;
    int page; /* of the waiting quads */
    int quads;
    SDL_Vertex vertices[MAX_QUADS * 4];
    int indices[MAX_QUADS * 6];
};

static int add_page(Batch *batch, int width, int height) {
    SDL_Texture *texture = SDL_CreateTexture(batch->renderer, SDL_PIXELFORMAT_ARGB8888,
                                             SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeNearest);
    SDL_SetTextureBlendMode(
        texture,
        SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                                   SDL_BLENDOPERATION_ADD, SDL_BLENDFACTOR_ONE,
                                   SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD));
    array_push(&batch->pages, (Page){texture, width, height, 0});
    batch->atlas_pixels += (size_t)width * height;
    return (int)batch->pages.count - 1;
}

static int add_shared_page(Batch *batch) {
    static const uint32_t white[WHITE_SIDE * WHITE_SIDE] = {~0U, ~0U, ~0U, ~0U};
    int index = add_page(batch, PAGE_SIDE, PAGE_SIDE);
    Page *page = &batch->pages.items[index];
    page->shelved = WHITE_SIDE;
    SDL_UpdateTexture(page->texture, &(SDL_Rect){0, 0, WHITE_SIDE, WHITE_SIDE}, white,
                      WHITE_SIDE * sizeof *white);
    return index;
}

static Shelf *find_shelf(Batch *batch, int width, int height) {
    height = (height + 7) / 8 * 8;
    array_each (shelf, &batch->shelves)
        if (shelf->height == height && shelf->used + width <= PAGE_SIDE) return shelf;

    int index = -1;
    array_each (page, &batch->pages)
        if (page->shelved && page->shelved + height <= PAGE_SIDE)
            index = (int)(page - batch->pages.items);
    if (index < 0) index = add_shared_page(batch);
    array_push(&batch->shelves, (Shelf){index, batch->pages.items[index].shelved, height, 0});
    batch->pages.items[index].shelved += height;
    return &array_last(&batch->shelves);
}

static void send_pixels(Batch *batch, int page, SDL_Rect place, const Texture *texture, int x,
                        int y) {
    SDL_UpdateTexture(batch->pages.items[page].texture, &place,
                      texture->pixels + (size_t)y * texture->width + x,
                      texture->width * (int)sizeof *texture->pixels);
}

/* On pages of its own, row by row. */
static void upload_in_parts(Batch *batch, Texture *texture) {
    texture->atlas.page = (int)batch->pages.count;
    texture->atlas.x = texture->atlas.y = 0;
    for (int y = 0; y < texture->height; y += PAGE_SIDE) {
        for (int x = 0; x < texture->width; x += PAGE_SIDE) {
            SDL_Rect place = {0, 0, SDL_min(texture->width - x, PAGE_SIDE),
                              SDL_min(texture->height - y, PAGE_SIDE)};
            send_pixels(batch, add_page(batch, place.w, place.h), place, texture, x, y);
        }
    }
}

static void upload(Batch *batch, Texture *texture) {
    if (batch->atlas_pixels > MAX_ATLAS_PIXELS) batch_empty_atlas(batch);
    texture->atlas.generation = batch->generation;
    if (texture->width > PAGE_SIDE || texture->height > PAGE_SIDE / 2) {
        upload_in_parts(batch, texture);
        return;
    }
    Shelf *shelf = find_shelf(batch, texture->width, texture->height);
    SDL_Rect place = {shelf->used, shelf->top, texture->width, texture->height};
    shelf->used += texture->width;
    texture->atlas.page = shelf->page;
    texture->atlas.x = place.x;
    texture->atlas.y = place.y;
    send_pixels(batch, shelf->page, place, texture, 0, 0);
}

static void destroy_pages(Batch *batch) {
    array_each (page, &batch->pages)
        if (page->texture) SDL_DestroyTexture(page->texture);
    array_free(&batch->pages);
    array_free(&batch->shelves);
}

void batch_empty_atlas(Batch *batch) {
    batch_flush(batch);
    destroy_pages(batch);
    batch->atlas_pixels = 0;
    batch->generation++;
    batch->page = add_shared_page(batch);
}

Batch *batch_create(SDL_Renderer *renderer) {
    static const int triangles[6] = {0, 1, 2, 0, 2, 3};
    Batch *batch = memory_zeroed(1, sizeof *batch);
    batch->renderer = renderer;
    for (int i = 0; i < MAX_QUADS * 6; i++)
        batch->indices[i] = i / 6 * 4 + triangles[i % 6];
    batch_empty_atlas(batch);
    return batch;
}

void batch_destroy(Batch *batch) {
    destroy_pages(batch);
    free(batch);
}

void batch_flush(Batch *batch) {
    if (batch->quads && batch->pages.items[batch->page].texture)
        SDL_RenderGeometry(batch->renderer, batch->pages.items[batch->page].texture,
                           batch->vertices, batch->quads * 4, batch->indices, batch->quads * 6);
    batch->quads = 0;
}

void batch_clip(Batch *batch, PixelBox clip) {
    batch_flush(batch);
    SDL_RenderSetClipRect(batch->renderer, &(SDL_Rect){clip.left, clip.top, clip.right - clip.left,
                                                       clip.bottom - clip.top});
}

static void add_quad(Batch *batch, int index, Box texels, const Point corners[4], uint32_t tint) {
    if (index != batch->page || batch->quads == MAX_QUADS) batch_flush(batch);
    batch->page = index;

    /* Without the inset, a pixel on the very edge could show the neighbour in the atlas. */
    const double inset = 1.0 / 128;
    const Page *page = &batch->pages.items[index];
    float left = (float)((texels.left + inset) / page->width);
    float top = (float)((texels.top + inset) / page->height);
    float right = (float)((texels.right - inset) / page->width);
    float bottom = (float)((texels.bottom - inset) / page->height);
    const SDL_FPoint sources[4] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
    SDL_Color color = {tint >> 16 & 0xff, tint >> 8 & 0xff, tint & 0xff, tint >> 24};
    SDL_Vertex *vertices = &batch->vertices[batch->quads++ * 4];
    for (int i = 0; i < 4; i++)
        vertices[i] = (SDL_Vertex){{(float)corners[i].x, (float)corners[i].y}, color, sources[i]};
}

/* Where a texel's corner is drawn. The sprite's corners make a parallelogram. */
static Point place_of(const Sprite *sprite, const Point corners[4], double x, double y) {
    double across = (x - sprite->x) / sprite->width;
    double down = (y - sprite->y) / sprite->height;
    Point origin = corners[0];
    return (Point){origin.x + (corners[1].x - origin.x) * across + (corners[3].x - origin.x) * down,
                   origin.y + (corners[1].y - origin.y) * across +
                       (corners[3].y - origin.y) * down};
}

static void add_parts(Batch *batch, const Sprite *sprite, const Point corners[4], uint32_t tint) {
    const Texture *texture = sprite->texture;
    int columns = (texture->width + PAGE_SIDE - 1) / PAGE_SIDE;
    int right = sprite->x + sprite->width;
    int bottom = sprite->y + sprite->height;
    for (int y = sprite->y / PAGE_SIDE * PAGE_SIDE; y < bottom; y += PAGE_SIDE) {
        for (int x = sprite->x / PAGE_SIDE * PAGE_SIDE; x < right; x += PAGE_SIDE) {
            Box part = {SDL_max(x, sprite->x), SDL_max(y, sprite->y), SDL_min(x + PAGE_SIDE, right),
                        SDL_min(y + PAGE_SIDE, bottom)};
            const Point places[4] = {place_of(sprite, corners, part.left, part.top),
                                     place_of(sprite, corners, part.right, part.top),
                                     place_of(sprite, corners, part.right, part.bottom),
                                     place_of(sprite, corners, part.left, part.bottom)};
            int page = texture->atlas.page + y / PAGE_SIDE * columns + x / PAGE_SIDE;
            Box texels = {part.left - x, part.top - y, part.right - x, part.bottom - y};
            add_quad(batch, page, texels, places, tint);
        }
    }
}

void batch_quad(Batch *batch, const Sprite *sprite, const Point corners[4], uint32_t tint) {
    if (!sprite) {
        int page = batch->pages.items[batch->page].shelved ? batch->page : 0;
        add_quad(batch, page, (Box){0, 0, WHITE_SIDE, WHITE_SIDE}, corners, tint);
        return;
    }
    Texture *texture = sprite->texture;
    if (texture->atlas.generation != batch->generation || !pixel_box_is_empty(texture->changed))
        upload(batch, texture);
    texture->changed = (PixelBox){0};
    if (texture->width > PAGE_SIDE || texture->height > PAGE_SIDE) {
        add_parts(batch, sprite, corners, tint);
        return;
    }
    double left = texture->atlas.x + sprite->x;
    double top = texture->atlas.y + sprite->y;
    Box texels = {left, top, left + sprite->width, top + sprite->height};
    add_quad(batch, texture->atlas.page, texels, corners, tint);
}
