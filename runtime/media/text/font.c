#include "media/text/font_faces.h"
#include "media/text/layout.h"
#include "media/text/pixel_font.h"

#include <string.h>
#include <utf8proc.h>

Font *font_create(void) {
    Font *font = memory_zeroed(1, sizeof *font);
    font->layouts = layouts_create();
    return font;
}

void font_finish(Font *font, int size) {
    int zoom = font->face_count ? size / PIXEL_FONT_LINE_HEIGHT : 1;
    font->faces[font->face_count++] = pixel_face_open(zoom > 1 ? zoom : 1);
}

Font *font_builtin(void) {
    Font *font = font_create();
    font_finish(font, 0);
    return font;
}

hb_blob_t *font_blob_of(Buffer *bytes) {
    hb_blob_t *blob = hb_blob_create(bytes->bytes, (unsigned)bytes->size, HB_MEMORY_MODE_READONLY,
                                     bytes->bytes, free);
    *bytes = (Buffer){0};
    return blob;
}

Font *font_open(Buffer *bytes, int size, Buffer *why) {
    hb_blob_t *blob = font_blob_of(bytes);
    FontFace *face = outline_face_open(blob, size);
    hb_blob_destroy(blob);
    if (!face) {
        buffer_append_text(why, "it is not a TrueType or OpenType font");
        return NULL;
    }
    Font *font = font_create();
    font->faces[font->face_count++] = face;
    font_finish(font, size);
    return font;
}

void font_close(Font *font) {
    if (!font) return;
    for (size_t i = 0; i < font->face_count; i++)
        face_close(font->faces[i]);
    map_free(&font->faces_by_code);
    layouts_destroy(font->layouts);
    free(font);
}

int font_line_height(const Font *font) {
    return font->faces[0]->line_height;
}

static bool has_all(FontFace *face, const uint32_t *codes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!code_is_invisible(codes[i]) && !face_has(face, codes[i])) return false;
    return true;
}

static FontFace *font_face_with(Font *font, const uint32_t *codes, size_t count) {
    uint32_t composed[LETTER_MAX_CODES];
    memcpy(composed, codes, count * sizeof *codes);
    size_t composed_count = utf8proc_normalize_utf32((int32_t *)composed, (utf8proc_ssize_t)count,
                                                     UTF8PROC_COMPOSE | UTF8PROC_STABLE);
    for (size_t i = 0; i < font->face_count; i++) {
        FontFace *face = font->faces[i];
        if (has_all(face, codes, count) || has_all(face, composed, composed_count)) return face;
    }
    return NULL;
}

bool font_shows(Font *font, uint32_t code) {
    return font_face_with(font, &code, 1) != NULL;
}

FontFace *font_face_for(Font *font, const uint32_t *codes, size_t count) {
    FontFace *face = count > 1 ? font_face_with(font, codes, count) : NULL;
    if (face) return face;
    face = map_get(&font->faces_by_code, *codes);
    if (face) return face;
    face = font_face_with(font, codes, 1);
    if (!face) face = font->faces[font->face_count - 1];
    map_put(&font->faces_by_code, *codes, face);
    return face;
}
