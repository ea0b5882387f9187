/* TrueType and OpenType. FreeType only paints: its hints never change what is measured. */
#include "media/text/face.h"

#include <freetype/freetype.h>
#include <freetype/ftbitmap.h>
#include <math.h>

typedef struct {
    FontFace face;
    FT_Library library;
    FT_Face outlines;
} OutlineFace;

static Texture *texture_of(FT_Library library, const FT_Bitmap *painted) {
    FT_Bitmap grey;
    FT_Bitmap_Init(&grey);
    Texture *texture = NULL;
    if (FT_Bitmap_Convert(library, painted, &grey, 1) == 0 && grey.width && grey.rows &&
        grey.num_grays > 1 && grey.pitch > 0) {
        texture = texture_create((int)grey.width, (int)grey.rows);
        for (size_t i = 0; i < (size_t)grey.width * grey.rows; i++)
            texture->pixels[i] = grey.buffer[i] * 255U / (grey.num_grays - 1) * 0x01010101U;
    }
    FT_Bitmap_Done(library, &grey);
    return texture;
}

static Glyph make_glyph(FontFace *face, uint32_t id) {
    OutlineFace *own = (OutlineFace *)face;
    FT_GlyphSlot slot = own->outlines->glyph;
    if (FT_Load_Glyph(own->outlines, id, FT_LOAD_DEFAULT) || slot->bitmap.width > GLYPH_MAX_SIDE ||
        slot->bitmap.rows > GLYPH_MAX_SIDE || FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL))
        return (Glyph){0};
    Texture *texture = texture_of(own->library, &slot->bitmap);
    return (Glyph){texture, slot->bitmap_left, -slot->bitmap_top};
}

static void free_own(FontFace *face) {
    FT_Done_FreeType(((OutlineFace *)face)->library);
}

/* Glyphs are drawn at whole pixels, so a fraction would only make the gaps uneven. */
static hb_position_t tell_whole_advance(hb_font_t *font, void *data, hb_codepoint_t id,
                                        void *unused) {
    (void)data, (void)unused;
    double advance = hb_font_get_glyph_h_advance(hb_font_get_parent(font), id);
    return (hb_position_t)round(advance / UNITS_IN_PIXEL) * UNITS_IN_PIXEL;
}

static hb_font_t *create_shaper(hb_face_t *tables, int size) {
    hb_font_t *exact = hb_font_create(tables);
    hb_font_set_scale(exact, size * UNITS_IN_PIXEL, size * UNITS_IN_PIXEL);
    hb_font_funcs_t *functions = hb_font_funcs_create();
    hb_font_funcs_set_glyph_h_advance_func(functions, tell_whole_advance, NULL, NULL);
    hb_font_t *shaper = hb_font_create_sub_font(exact);
    hb_font_set_funcs(shaper, functions, NULL, NULL);
    hb_font_funcs_destroy(functions);
    hb_font_destroy(exact);
    return shaper;
}

static int whole_pixels(double units) {
    return (int)clamp(ceil(units / UNITS_IN_PIXEL), 1, GLYPH_MAX_SIDE);
}

FontFace *outline_face_open(hb_blob_t *bytes, int size) {
    OutlineFace *own = memory_zeroed(1, sizeof *own);
    hb_face_t *tables = hb_face_create(bytes, 0);
    own->face = (FontFace){create_shaper(tables, size), .make_glyph = make_glyph, free_own};
    bool has_glyphs = hb_face_get_glyph_count(tables) > 0;
    hb_face_destroy(tables);
    unsigned length = 0;
    const FT_Byte *start = (const FT_Byte *)hb_blob_get_data(bytes, &length);
    if (!has_glyphs || FT_Init_FreeType(&own->library) ||
        FT_New_Memory_Face(own->library, start, (FT_Long)length, 0, &own->outlines) ||
        FT_Set_Pixel_Sizes(own->outlines, 0, size)) {
        face_close(&own->face);
        return NULL;
    }
    hb_font_extents_t extents = {0};
    hb_font_get_h_extents(own->face.shaper, &extents);
    own->face.ascent = whole_pixels(extents.ascender);
    own->face.line_height =
        whole_pixels((double)extents.ascender - extents.descender + extents.line_gap);
    /* Some fonts keep a whole line more, for rare stacks of marks. */
    own->face.reach =
        (Reach){(int)lesser(own->face.ascent, ceil(size * 1.1)),
                (int)lesser(own->face.line_height - own->face.ascent, ceil(size * 0.5))};
    return &own->face;
}
