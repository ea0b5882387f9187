/* What a Font is made of, for those who lay text out. */
#pragma once
#include "media/text/face.h"
#include "media/text/font.h"

enum { FONT_MAX_FACES = 32, ASCII_COUNT = 128 };

struct Font {
    FontFace *faces[FONT_MAX_FACES];
    size_t face_count;
    FontFace *ascii_faces[ASCII_COUNT];
    Map other_faces; /* by code */
    struct Layouts *layouts;
};

hb_blob_t *font_blob_of(Buffer *bytes); /* takes them */
Font *font_create(void);
void font_finish(Font *font, int size); /* once its faces are in */
/* The first face that has the whole of a letter, with its accents. NULL if none does. */
FontFace *font_face_with(Font *font, const uint32_t *codes, size_t count);
/* The same, or else one that has the letter alone, or else the last, which shows a box. */
FontFace *font_face_for(Font *font, const uint32_t *codes, size_t count);
