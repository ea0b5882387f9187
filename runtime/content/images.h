/* What the simulation knows of an image: its frames and their size, read from file headers. Pixels
 * are the business of media/. An image is a file under assets/ (extension optional), a folder of
 * frames in natural order, or a sheet, whose name gives its frame size: "rat" finds rat@24x16.png.
 * An Image stays at its address, and a reload updates it in place. */
#pragma once
#include "files/files.h"

typedef struct {
    const File *file;
    int x, y, width, height;
    uint32_t color_key; /* zero, or 0xRRGGBBff to make that colour clear */
} ImageFrame;

typedef struct {
    Name name;
    int width, height;  /* of the largest frame; 32 by 32 if it is missing */
    ImageFrame *frames; /* none if it is missing: draw a placeholder */
    size_t frame_count;
    uint32_t index;   /* dense, for those who keep something per image */
    uint32_t version; /* grows when a reload changes it */
} Image;
