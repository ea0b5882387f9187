/* What a Font is made of, for those who lay text out. */
#pragma once
#include "media/text/face.h"
#include "media/text/font.h"

enum { FONT_MAX_FACES = 32 };

struct Font {
    FontFace *faces[FONT_MAX_FACES];
    size_t face_count;
    Map faces_by_code;
    struct Layouts *layouts;
};

hb_blob_t *font_blob_of(Buffer *bytes); /* takes them */
Font *font_create(void);
void font_finish(Font *font, int size); /* once its faces are in */
/* The first face that has the whole of a letter, with its accents. Or else one that has the letter
 * alone, or else the last, which shows a box. */
FontFace *font_face_for(Font *font, const uint32_t *codes, size_t count);
