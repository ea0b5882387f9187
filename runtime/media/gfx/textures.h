/* The pixels of image files, decoded when first asked for. A Texture stays at its address until
 * `textures_destroy`, and a reload updates it in place. */
#pragma once
#include "content/images.h"
#include "media/gfx/pixels.h"

typedef struct Textures Textures;

/* How it is stretched. */
typedef enum { FILTER_AS_GAME, FILTER_SHARP, FILTER_SMOOTH } TextureFilter;

typedef struct Texture {
    int width, height; /* zero if the file could not be decoded: it then draws nothing */
    uint32_t *pixels;  /* 0xAARRGGBB, with the colour multiplied by the alpha */
    bool opaque;
    TextureFilter filter;
    PixelBox changed;           /* since a graphics card last took it; see `texture_touch` */
    struct Texture *silhouette; /* see `texture_silhouette` */
    struct {
        uint32_t generation; /* of the atlas that holds it; zero: none does */
        int page, x, y;
    } atlas;
} Texture;

enum { TEXTURE_MAX_SIDE = 16384 };

Textures *textures_create(Files *files, Diagnostics *diagnostics);
void textures_destroy(Textures *textures);
/* Never NULL. `color_key` is zero, or 0xRRGGBBff to make that colour clear. Costs a hash lookup. */
Texture *textures_get(Textures *textures, const File *file, uint32_t color_key);
/* Until it is called again with NULL, this texture is what a File of the caller's own gives. */
void textures_lend(Textures *textures, const File *file, Texture *texture);
bool textures_reload(Textures *textures, const FileList *changed); /* whether any was in use */

/* For pixels that come from no file. The texture starts clear, and the caller frees it. */
Texture *texture_create(int width, int height);
void texture_free(Texture *texture);
Texture *texture_silhouette(Texture *texture); /* the same shape in plain white */
/* At a place in a frame as it is shown; clear outside it. */
uint32_t texture_frame_pixel(const Texture *texture, const ImageFrame *frame, int x, int y);
/* Replaces its pixels and frees the surface, which may be NULL. False with SDL's error set. */
struct SDL_Surface;
bool texture_take_surface(Texture *texture, struct SDL_Surface *loaded, uint32_t color_key);

/* Call it after writing to pixels of a texture that may have been drawn already. */
static inline void texture_touch(Texture *texture, PixelBox box) {
    texture->changed = pixel_box_union(texture->changed, box);
}
