/* The size of a PNG, JPEG, GIF or BMP picture, or of one frame of an Aseprite file, from its
 * header. */
#pragma once
#include "files/files.h"

enum { IMAGE_MAX_SIDE = 16384, IMAGE_MAX_FRAMES = 65536 };

/* False if it is none of those, or is empty. */
bool image_size_of(Files *files, const File *file, int *width, int *height);
