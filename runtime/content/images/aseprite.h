/* Aseprite's own files, as docs/ase-file-specs.md of its repository describes them. A file is shown
 * as one picture that has its frames in rows, the first at the top left. */
#pragma once
#include "content/images/sheet.h"

enum {
    ASEPRITE_MAX_PIXELS = 1 << 26,  /* of all frames together; and of any one cel */
    ASEPRITE_MAX_PAINTED = 1 << 30, /* the pixels of every layer of every frame */
    ASEPRITE_MAX_CELS = 1 << 22,    /* frames times layers */
    ASEPRITE_MAX_DEPTH = 32,
};

typedef struct {
    int width, height;
    uint32_t *pixels; /* 0xAARRGGBB, not multiplied by the alpha; the caller frees them */
} AsepritePicture;

bool file_is_aseprite(const File *file); /* by its name and its first bytes */
/* Both are false after a report. The first unpacks no pixels. */
bool aseprite_read_sheet(const File *file, const Buffer *bytes, Names *names,
                         Diagnostics *diagnostics, Sheet *sheet);
bool aseprite_paint(const File *file, const Buffer *bytes, Diagnostics *diagnostics,
                    AsepritePicture *picture);
