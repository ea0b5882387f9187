/* An Aseprite file's layers and cels, checked but still packed. It points into the file's bytes. */
#pragma once
#include "content/images/aseprite.h"
#include "content/images/aseprite_blend.h"

typedef enum { ASE_IMAGE_LAYER, ASE_GROUP, ASE_TILEMAP_LAYER } AseLayerKind;

typedef struct {
    AseLayerKind kind;
    AseBlend blend;
    int depth, opacity;
    bool is_shown; /* it and its groups are visible, and it is no reference layer */
    bool is_background;
    size_t tileset;
} AseLayer;

typedef struct {
    size_t tile_count;
    int tile_width, tile_height;
    Reader packed;
} AseTileset;

typedef struct {
    int x, y, z, opacity;
    int width, height; /* in pixels, or in tiles */
    Reader data;
    bool is_packed;
    uint32_t tile_mask, flip_x_mask, flip_y_mask, flip_diagonal_mask;
} AseCel;

typedef struct {
    uint32_t colors[256];
} AsePalette;

typedef struct {
    size_t palette;
    Map cels; /* by its layer's index plus one; likewise its own */
} AseFrame;

typedef struct {
    const File *file;
    Diagnostics *diagnostics;
    int width, height, pixel_size;
    int columns, rows; /* of frames in the picture */
    int clear_index;
    bool composes_groups; /* each is painted by itself, with its own blend mode and opacity */
    ARRAY(AseLayer) layers;
    ARRAY(AseTileset) tilesets;
    ARRAY(AseCel) cels;
    ARRAY(AsePalette) palettes;
    ARRAY(AseFrame) frames;
} AseDocument;

/* Give it the file and the diagnostics. Tags and slices are read only if there are `names`. */
bool ase_document_read(AseDocument *document, const Buffer *bytes, Names *names, Sheet *sheet);
void ase_document_free(AseDocument *document);
const AseCel *ase_document_cel(const AseDocument *document, size_t frame, size_t layer);
