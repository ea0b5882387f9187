#include "media/text/face.h"

enum { MAX_CACHED_PIXELS = 1 << 22, MAX_GLYPH_ID = 0xffff };

static void forget_glyphs(FontFace *face) {
    array_each (glyph, &face->glyphs) {
        if (*glyph && (*glyph)->texture) texture_free((*glyph)->texture);
        free(*glyph);
    }
    array_free(&face->glyphs);
    face->cached_pixels = 0;
}

void face_close(FontFace *face) {
    if (!face) return;
    forget_glyphs(face);
    if (face->free_own) face->free_own(face);
    hb_font_destroy(face->shaper);
    free(face);
}

bool face_has(FontFace *face, uint32_t code) {
    hb_codepoint_t id = 0;
    return hb_font_get_nominal_glyph(face->shaper, code, &id) && id;
}

const Glyph *face_make_glyph(FontFace *face, uint32_t id) {
    if (id > MAX_GLYPH_ID) return face_glyph(face, 0);
    if (face->cached_pixels > MAX_CACHED_PIXELS) forget_glyphs(face);
    while (face->glyphs.count <= id)
        array_push(&face->glyphs, NULL);
    Glyph *glyph = face->glyphs.items[id] = memory_zeroed(1, sizeof *glyph);
    *glyph = face->make_glyph(face, id);
    if (glyph->texture)
        face->cached_pixels += (size_t)glyph->texture->width * glyph->texture->height;
    return glyph;
}

/* ---- Faces of pictures. Told only this, HarfBuzz composes accents, places those that are left,
 * mirrors brackets, and joins Arabic if the face has its presentation forms. ---- */

static hb_bool_t tell_glyph(hb_font_t *font, void *face, hb_codepoint_t code, hb_codepoint_t *id,
                            void *unused) {
    (void)font, (void)unused;
    *id = ((PictureFace *)face)->find(face, code);
    return *id != 0;
}

static hb_position_t tell_advance(hb_font_t *font, void *face, hb_codepoint_t id, void *unused) {
    (void)font, (void)unused;
    return ((PictureFace *)face)->metrics(face, id).advance * UNITS_IN_PIXEL;
}

static hb_bool_t tell_extents(hb_font_t *font, void *face, hb_codepoint_t id,
                              hb_glyph_extents_t *extents, void *unused) {
    (void)font, (void)unused;
    GlyphMetrics ink = ((PictureFace *)face)->metrics(face, id);
    *extents = (hb_glyph_extents_t){ink.left * UNITS_IN_PIXEL, -ink.top * UNITS_IN_PIXEL,
                                    ink.width * UNITS_IN_PIXEL, -ink.height * UNITS_IN_PIXEL};
    return true;
}

static hb_position_t tell_kerning(hb_font_t *font, void *face, hb_codepoint_t first,
                                  hb_codepoint_t second, void *unused) {
    (void)font, (void)unused;
    const MapSlot *pair =
        first ? map_find(&((PictureFace *)face)->kerning, kerning_key(first, second)) : NULL;
    return pair ? (int)pair->number * UNITS_IN_PIXEL : 0;
}

void picture_face_start(PictureFace *face) {
    enum { EM_IN_ACCENT_GAPS = 16 }; /* so that HarfBuzz leaves one pixel under an accent */
    hb_font_funcs_t *functions = hb_font_funcs_create();
    hb_font_funcs_set_nominal_glyph_func(functions, tell_glyph, NULL, NULL);
    hb_font_funcs_set_glyph_h_advance_func(functions, tell_advance, NULL, NULL);
    hb_font_funcs_set_glyph_extents_func(functions, tell_extents, NULL, NULL);
    hb_font_funcs_set_glyph_h_kerning_func(functions, tell_kerning, NULL, NULL);
    hb_face_t *no_tables = hb_face_create(hb_blob_get_empty(), 0);
    hb_font_t *shaper = face->face.shaper = hb_font_create(no_tables);
    hb_font_set_funcs(shaper, functions, face, NULL);
    hb_font_set_scale(shaper, EM_IN_ACCENT_GAPS * UNITS_IN_PIXEL,
                      EM_IN_ACCENT_GAPS * UNITS_IN_PIXEL);
    hb_face_destroy(no_tables);
    hb_font_funcs_destroy(functions);
}
