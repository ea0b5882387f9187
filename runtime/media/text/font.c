#include "media/text/font.h"

#include "media/text/pixel_font.h"

#include <SDL_ttf.h>

enum { ASCII_COUNT = 128, MAX_CACHED_GLYPHS = 8192, MAX_CACHED_PIXELS = 1 << 22 };

struct Font {
    TTF_Font *outlines; /* NULL for the built-in one */
    Buffer bytes;
    Glyph *ascii[ASCII_COUNT];
    Map glyphs; /* by code + 1; owns them */
    size_t cached_pixels;
};

Font *font_builtin(void) {
    return memory_zeroed(1, sizeof(Font));
}

Font *font_open(Buffer *bytes, int size, Buffer *why) {
    Font *font = memory_zeroed(1, sizeof *font);
    font->bytes = *bytes;
    *bytes = (Buffer){0};
    if (TTF_Init() == 0) {
        SDL_RWops *stream = SDL_RWFromConstMem(buffer_text(&font->bytes), (int)font->bytes.size);
        font->outlines = TTF_OpenFontRW(stream, 1, size);
        if (font->outlines) return font;
        TTF_Quit();
    }
    buffer_append_text(why, "it is not a TrueType or OpenType font");
    font_close(font);
    return NULL;
}

static void forget_glyphs(Font *font) {
    for (size_t i = 0; i < font->glyphs.capacity; i++) {
        if (!font->glyphs.slots[i].key) continue;
        Glyph *glyph = font->glyphs.slots[i].pointer;
        texture_free(glyph->sprite.texture);
        free(glyph);
    }
    map_free(&font->glyphs);
    memset(font->ascii, 0, sizeof font->ascii);
    font->cached_pixels = 0;
}

void font_close(Font *font) {
    if (!font) return;
    forget_glyphs(font);
    if (font->outlines) {
        TTF_CloseFont(font->outlines);
        TTF_Quit();
    }
    buffer_free(&font->bytes);
    free(font);
}

/* Narrows the glyph to the rows that have ink, since the rest cost as much to draw. */
static void trim(Glyph *glyph, Texture *texture) {
    int first = texture->height;
    int last = -1;
    for (int i = 0; i < texture->width * texture->height; i++) {
        if (!texture->pixels[i]) continue;
        last = i / texture->width;
        if (last < first) first = last;
    }
    if (last < 0) first = 0;
    glyph->sprite = (Sprite){texture, 0, first, texture->width, last - first + 1};
    glyph->top += first;
}

static Glyph *make_glyph(Font *font, uint32_t code) {
    Glyph *glyph = memory_zeroed(1, sizeof *glyph);
    Texture *texture = NULL;
    if (font->outlines) {
        const SDL_Color white = {255, 255, 255, 255};
        int left = 0;
        int top = 0;
        TTF_GlyphMetrics32(font->outlines, code, &left, NULL, NULL, &top, NULL);
        glyph->left = SDL_min(left, 0);
        glyph->top = SDL_min(TTF_FontAscent(font->outlines) - top, 0);
        texture = texture_create(0, 0);
        texture_take_surface(texture, TTF_RenderGlyph32_Blended(font->outlines, code, white), 0);
    } else {
        texture = pixel_font_letter(code);
        glyph->top = -PIXEL_FONT_OVERHANG;
    }
    font->cached_pixels += (size_t)texture->width * texture->height;
    trim(glyph, texture);
    return glyph;
}

const Glyph *font_glyph(Font *font, uint32_t code) {
    if (code < ASCII_COUNT && font->ascii[code]) return font->ascii[code];
    Glyph *glyph = map_get(&font->glyphs, code + 1ULL);
    if (glyph) return glyph;
    if (font->glyphs.count == MAX_CACHED_GLYPHS || font->cached_pixels > MAX_CACHED_PIXELS)
        forget_glyphs(font);
    glyph = make_glyph(font, code);
    map_put(&font->glyphs, code + 1ULL, glyph);
    if (code < ASCII_COUNT) font->ascii[code] = glyph;
    return glyph;
}

/* An outline is measured without being drawn, which at a large size is far slower. */
int font_advance(Font *font, uint32_t code) {
    if (!font->outlines) return font_glyph(font, code)->sprite.width + font_spacing(font);
    int advance = 0;
    TTF_GlyphMetrics32(font->outlines, code, NULL, NULL, NULL, NULL, &advance);
    return advance;
}

int font_kerning(const Font *font, uint32_t previous, uint32_t code) {
    if (!font->outlines || !previous) return 0;
    return TTF_GetFontKerningSizeGlyphs32(font->outlines, previous, code);
}

int font_line_height(const Font *font) {
    return font->outlines ? TTF_FontLineSkip(font->outlines) : PIXEL_FONT_LINE_HEIGHT;
}

int font_spacing(const Font *font) {
    return font->outlines ? 0 : 1;
}

/* ---- A game's fonts ---- */

enum { MAX_OPEN_FONTS = 32 };

typedef struct {
    Name name;
    int size;
    Font *font;
} OpenFont;

struct Fonts {
    Files *files;
    Font *builtin;
    ARRAY(OpenFont) open;
};

Fonts *fonts_create(Files *files) {
    Fonts *fonts = memory_zeroed(1, sizeof *fonts);
    fonts->files = files;
    fonts->builtin = font_builtin();
    return fonts;
}

static void fonts_forget(Fonts *fonts) {
    array_each (open, &fonts->open)
        font_close(open->font);
    array_free(&fonts->open);
}

void fonts_destroy(Fonts *fonts) {
    fonts_forget(fonts);
    font_close(fonts->builtin);
    free(fonts);
}

Font *fonts_builtin(Fonts *fonts) {
    return fonts->builtin;
}

static const File *find_font_file(Files *files, Name name) {
    static const char *const extensions[] = {"", ".ttf", ".otf"};
    const File *file = NULL;
    Buffer path = {0};
    for (size_t i = 0; !file && i < COUNT_OF(extensions); i++) {
        buffer_truncate(&path, 0);
        buffer_printf(&path, "assets/%s%s", name, extensions[i]);
        file = files_find(files, path.bytes);
    }
    buffer_free(&path);
    return file;
}

Font *fonts_get(Fonts *fonts, Name name, int size, Buffer *why) {
    array_each (open, &fonts->open)
        if (open->name == name && open->size == size) return open->font;

    buffer_printf(why, "cannot use the font '%s': ", name);
    const File *file = find_font_file(fonts->files, name);
    Buffer bytes = {0};
    if (!file || !files_read(fonts->files, file, &bytes)) {
        buffer_append_text(why, "there is no such file under assets/");
        buffer_free(&bytes);
        return NULL;
    }
    Font *font = font_open(&bytes, size, why);
    if (!font) return NULL;
    if (fonts->open.count == MAX_OPEN_FONTS) fonts_forget(fonts);
    array_push(&fonts->open, (OpenFont){name, size, font});
    return font;
}

static void open_again(Fonts *fonts, OpenFont *open, const File *file, Diagnostics *diagnostics) {
    Name outer = diagnostics_begin(diagnostics, file->label);
    Buffer bytes = {0};
    Buffer why = {0};
    Font *font =
        files_read(fonts->files, file, &bytes) ? font_open(&bytes, open->size, &why) : NULL;
    if (font) {
        font_close(open->font);
        open->font = font;
    } else if (why.size) {
        report_error(diagnostics, (Source){file->label, 0}, "cannot read the font: %s", why.bytes);
    }
    buffer_free(&bytes);
    buffer_free(&why);
    diagnostics_end(diagnostics, outer);
}

void fonts_reload(Fonts *fonts, const FileList *changed, Diagnostics *diagnostics) {
    array_each (open, &fonts->open) {
        const File *file = find_font_file(fonts->files, open->name);
        array_each (edited, changed)
            if (*edited == file) open_again(fonts, open, file, diagnostics);
    }
}
