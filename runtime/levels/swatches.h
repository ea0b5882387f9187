/* The tiles that a layer can be painted with, used or not. */
#pragma once
#include "levels/level.h"

typedef struct {
    uint32_t code; /* a character, or Tiled's number */
    TileArt art;   /* without its animation */
    Name spawn;    /* what the character places; may be NULL */
} Swatch;

typedef struct {
    ARRAY(Swatch) all;
    bool are_numbers;
} Swatches;

/* `for_patch`: those that a patch's <Tiles> takes. The caller frees the array. */
Swatches level_swatches(Content *content, const Level *level, const Layer *layer, bool for_patch);
/* The character that gives this cell, or else one that collides as it does. NULL if there is
 * neither. */
const Swatch *swatch_of_cell(const Swatches *swatches, const Level *level, Cell cell);
