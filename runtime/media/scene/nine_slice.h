/* Fills a box of any size with a picture whose corners keep their shape. */
#pragma once
#include "media/scene/picture.h"

typedef struct {
    Box border;   /* how many of the frame's pixels each side takes */
    double scale; /* of the border, which shrinks if the box is too small for it */
    bool tiled;   /* the sides and the middle are repeated, and not stretched */
    uint32_t tint;
} NineSlice;

void nine_slice_draw(Canvas *canvas, Picture picture, Box box, const NineSlice *slice);
