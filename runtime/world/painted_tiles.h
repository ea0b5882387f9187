/* The art that scripts have put in cells, for the files of world/. */
#pragma once
#include "levels/tile_shift.h"
#include "world/tiles.h"

typedef struct {
    Name layer_name;
    size_t layer_index; /* in the tiles' `layers` */
    int column, row;
    TileName tile;
} PaintedTile;

typedef ARRAY(PaintedTile) PaintedTiles;

typedef ARRAY(MapSlot) MapSlots;

MapSlots tiles_in_order(const Map *cells);
PaintedTiles tiles_painted(const Tiles *tiles); /* by layer, row and column */
/* Paints one from an earlier reading of the level where it now belongs, if it still can be. */
void tiles_paint_again(World *world, PaintedTile painted, const TileShift *shift);
/* The same for all of the old ones, but for those in cells that the edit changed too. */
void tiles_keep_painted(World *world, const Tiles *old, const TileShift *shift);
void tiles_unpaint(Tiles *tiles, int column, int row); /* what shows this cell of the grid */
void tiles_note_change(Tiles *tiles, TileChange change);
