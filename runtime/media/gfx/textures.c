#include "media/gfx/textures.h"

#include "content/images/aseprite.h"
#include "content/images/formats.h"
#include "content/images/image_size.h"
#include "media/gfx/pixels.h"
#include "media/gfx/png_read.h"

#include <SDL_image.h>

/* One file under one colour key. */
typedef struct Decoded {
    Texture texture;
    uint32_t color_key;
    struct Decoded *next; /* of the same file */
} Decoded;

struct Textures {
    Files *files;
    Diagnostics *diagnostics;
    Map decoded_by_file, lent_by_file;
};

Texture *texture_create(int width, int height) {
    Texture *texture = memory_zeroed(1, sizeof *texture);
    texture->width = width;
    texture->height = height;
    texture->pixels = memory_zeroed((size_t)width * height + 1, sizeof *texture->pixels);
    return texture;
}

static void empty_texture(Texture *texture) {
    if (texture->silhouette) free(texture->silhouette->pixels);
    free(texture->silhouette);
    free(texture->pixels);
    *texture = (Texture){0};
}

void texture_free(Texture *texture) {
    if (texture) empty_texture(texture);
    free(texture);
}

Texture *texture_silhouette(Texture *texture) {
    if (!texture->silhouette) {
        texture->silhouette = texture_create(texture->width, texture->height);
        for (size_t i = 0; i < (size_t)texture->width * texture->height; i++)
            texture->silhouette->pixels[i] = (texture->pixels[i] >> 24) * 0x01010101U;
    }
    return texture->silhouette;
}

uint32_t texture_frame_pixel(const Texture *texture, const ImageFrame *frame, int x, int y) {
    ImageFrame one = frame_crop(frame, x, y, 1, 1);
    if (one.trim.left || one.x >= texture->width || one.y >= texture->height) return 0;
    return texture->pixels[(size_t)one.y * texture->width + one.x];
}

bool texture_take_surface(Texture *texture, SDL_Surface *loaded, uint32_t color_key) {
    if (!loaded) return false;
    SDL_Surface *surface = NULL;
    if (loaded->w > TEXTURE_MAX_SIDE || loaded->h > TEXTURE_MAX_SIDE)
        SDL_SetError("it is more than %d pixels wide or high", TEXTURE_MAX_SIDE);
    else
        surface = SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_ARGB8888, 0);
    SDL_FreeSurface(loaded);
    if (!surface) return false;

    empty_texture(texture);
    texture->width = surface->w;
    texture->height = surface->h;
    texture->pixels = memory_resize(NULL, (size_t)surface->w * surface->h + 1, sizeof(uint32_t));
    uint32_t keyed_pixel = pixel_of_color(color_key);
    uint32_t common_bits = UINT32_MAX;
    uint32_t *out = texture->pixels;
    for (int y = 0; y < surface->h; y++) {
        const uint32_t *row = (uint32_t *)surface->pixels + (size_t)y * (surface->pitch / 4);
        for (int x = 0; x < surface->w; x++) {
            uint32_t pixel = row[x] == keyed_pixel ? 0 : row[x];
            common_bits &= pixel;
            *out++ = pixel_scale(pixel | 0xff000000U, pixel >> 24);
        }
    }
    texture->opaque = common_bits >> 24 == 0xff;
    SDL_FreeSurface(surface);
    return true;
}

static SDL_Surface *load_surface(const File *file, const Buffer *bytes) {
    if (has_png_signature(bytes)) return decode_png(bytes, TEXTURE_MAX_SIDE);
    const char *extension = strrchr(file->path, '.');
    SDL_RWops *stream = SDL_RWFromConstMem(buffer_text(bytes), (int)bytes->size);
    return IMG_LoadTyped_RW(stream, 1, extension ? extension + 1 : NULL);
}

/* A bad header is worded as content/ words it, so that one fault is one line. */
static void report_undecodable(const Textures *textures, const File *file) {
    Source source = {file->label};
    int width, height;
    if (image_size_of(textures->files, file, &width, &height))
        report_error(textures->diagnostics, source, "cannot read the image: %s", SDL_GetError());
    else
        report_not_an_image(textures->diagnostics, file);
}

static void decode_aseprite(Textures *textures, const File *file, const Buffer *bytes,
                            Decoded *decoded) {
    AsepritePicture picture;
    if (aseprite_paint(file, bytes, textures->diagnostics, &picture)) {
        SDL_Surface *surface =
            SDL_CreateRGBSurfaceWithFormatFrom(picture.pixels, picture.width, picture.height, 32,
                                               4 * picture.width, SDL_PIXELFORMAT_ARGB8888);
        if (!texture_take_surface(&decoded->texture, surface, decoded->color_key))
            report_undecodable(textures, file);
    }
    free(picture.pixels);
}

/* A file that cannot be decoded, such as a half-written one, leaves the old pixels. */
static void decode(Textures *textures, const File *file, Decoded *decoded) {
    Name outer = diagnostics_begin(textures->diagnostics, file->label);
    Buffer bytes = {0};
    if (!file->deleted && files_read(textures->files, file, &bytes)) {
        if (file_is_aseprite(file))
            decode_aseprite(textures, file, &bytes, decoded);
        else if (!texture_take_surface(&decoded->texture, load_surface(file, &bytes),
                                       decoded->color_key))
            report_undecodable(textures, file);
    }
    buffer_free(&bytes);
    diagnostics_end(textures->diagnostics, outer);
}

Textures *textures_create(Files *files, Diagnostics *diagnostics) {
    Textures *textures = memory_zeroed(1, sizeof *textures);
    textures->files = files;
    textures->diagnostics = diagnostics;
    return textures;
}

void textures_destroy(Textures *textures) {
    for (size_t i = 0; i < textures->decoded_by_file.capacity; i++) {
        const MapSlot *slot = &textures->decoded_by_file.slots[i];
        for (Decoded *decoded = slot->key ? slot->pointer : NULL, *next; decoded; decoded = next) {
            next = decoded->next;
            empty_texture(&decoded->texture);
            free(decoded);
        }
    }
    map_free(&textures->decoded_by_file);
    map_free(&textures->lent_by_file);
    free(textures);
}

void textures_lend(Textures *textures, const File *file, Texture *texture) {
    if (texture)
        map_put(&textures->lent_by_file, map_key(file), texture);
    else
        map_remove(&textures->lent_by_file, map_key(file));
}

Texture *textures_get(Textures *textures, const File *file, uint32_t color_key) {
    Decoded *first = map_get(&textures->decoded_by_file, map_key(file));
    for (Decoded *decoded = first; decoded; decoded = decoded->next)
        if (decoded->color_key == color_key) return &decoded->texture;
    Texture *lent = map_get(&textures->lent_by_file, map_key(file));
    if (lent) return lent;

    Decoded *decoded = memory_zeroed(1, sizeof *decoded);
    decoded->color_key = color_key;
    decoded->next = first;
    map_put(&textures->decoded_by_file, map_key(file), decoded);
    decode(textures, file, decoded);
    return &decoded->texture;
}

bool textures_reload(Textures *textures, const FileList *changed) {
    bool any = false;
    for (size_t i = 0; i < changed->count; i++) {
        const File *file = changed->items[i];
        Decoded *decoded = map_get(&textures->decoded_by_file, map_key(file));
        for (; decoded; decoded = decoded->next) {
            decode(textures, file, decoded);
            any = true;
        }
    }
    return any;
}
