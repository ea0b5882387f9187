/* A FontFace is one font file at one size, or the built-in font. HarfBuzz chooses and places the
 * glyphs of every kind, in whole numbers, so text measures the same everywhere. */
#pragma once
#include "base/memory.h"
#include "media/gfx/canvas.h"

#include <hb.h>

enum {
    UNITS_IN_PIXEL = 64, /* HarfBuzz's and FreeType's */
    GLYPH_MAX_SIDE = 4096,
};

typedef struct {
    Texture *texture; /* NULL if there is nothing to draw */
    int left, top;    /* from the pen, which is on the baseline */
} Glyph;

typedef struct {
    int above, below; /* the baseline */
} Reach;

/* Each kind's own struct starts with this. */
typedef struct FontFace {
    hb_font_t *shaper;
    int ascent, line_height;
    Reach reach; /* the room that it needs in a line of another face */
    int spacing; /* the part of each advance that only separates letters */
    Glyph (*make_glyph)(struct FontFace *face, uint32_t id); /* the face then owns its texture */
    void (*free_own)(struct FontFace *face);                 /* may be NULL */

    ARRAY(Glyph *) glyphs; /* by id, as far as they have been made */
    size_t cached_pixels;
} FontFace;

/* Where a face of pictures has a glyph, and how much room it takes. */
typedef struct {
    int advance;
    int left, top, width, height;
} GlyphMetrics;

/* A face whose glyphs are ready-made pictures starts with this. Id zero is for a missing letter. */
typedef struct PictureFace {
    FontFace face;
    uint32_t (*find)(struct PictureFace *face, uint32_t code);
    GlyphMetrics (*metrics)(struct PictureFace *face, uint32_t id);
    Map kerning; /* pixels, by `kerning_key` */
} PictureFace;

static inline uint64_t kerning_key(uint32_t first_id, uint32_t second_id) {
    return (uint64_t)first_id << 32 | second_id;
}

void picture_face_start(PictureFace *face); /* gives it a shaper */

void face_close(FontFace *face); /* takes NULL */
bool face_has(FontFace *face, uint32_t code);
const Glyph *face_make_glyph(FontFace *face, uint32_t id);

/* Valid until the next call on this face. */
static inline const Glyph *face_glyph(FontFace *face, uint32_t id) {
    const Glyph *made = id < face->glyphs.count ? face->glyphs.items[id] : NULL;
    return made ? made : face_make_glyph(face, id);
}

/* ---- The kinds ---- */

FontFace *pixel_face_open(int zoom);
FontFace *outline_face_open(hb_blob_t *bytes, int size); /* NULL unless TrueType or OpenType */
/* AngelCode's BMFont, as text or XML. It appends the pictures that it read. NULL after a report. */
FontFace *bitmap_face_open(Files *files, Names *names, Textures *textures, const File *file,
                           FileList *pages, Diagnostics *diagnostics);
