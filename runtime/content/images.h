/* What the simulation knows of an image: its frames and their size, and the tags and slices that an
 * artist gave it. Pixels are the business of media/. An image is a file under assets/ (extension
 * optional), a folder of frames in natural order, or a part of a file: "items#potion".
 * An Image stays at its address, and a reload updates it in place. */
#pragma once
#include "base/geometry.h"
#include "files/files.h"

typedef struct {
    const File *file;
    int x, y;           /* where its pixels are in the file's picture */
    int width, height;  /* as it is shown: upright, and with what was trimmed */
    uint32_t color_key; /* zero, or 0xRRGGBBff to make that colour clear */
    struct {
        uint16_t left, top, right, bottom;
    } trim;                 /* clear margins that the picture leaves out */
    bool rotated;           /* the picture holds it a quarter turn clockwise */
    uint16_t milliseconds;  /* zero if its file gives no duration */
    float pivot_x, pivot_y; /* in pixels from its middle */
} ImageFrame;

typedef struct {
    Name name;
    int width, height;  /* of the largest frame; 32 by 32 if it is missing */
    ImageFrame *frames; /* none if it is missing: draw a placeholder */
    size_t frame_count;
    uint32_t index;      /* dense, for those who keep something per image */
    uint32_t version;    /* grows when a reload changes it */
    Point pivot_reach;   /* the furthest that any frame's pivot is from its middle */
    struct Sheet *sheet; /* holds the frames, with the tags and slices; never NULL */
} Image;

/* A rectangle of a frame, as a frame. What lies outside the whole one is clear. Its sides are from
 * 1 to IMAGE_MAX_SIDE. */
ImageFrame frame_crop(const ImageFrame *frame, int x, int y, int width, int height);
