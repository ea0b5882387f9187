/* Where a level's rows and columns of tiles went when some were put in or taken out. The level of
 * before is needed only as a hash of each line, which is little enough for a save to hold. */
#pragma once
#include "levels/level.h"

/* The rows, or the columns. */
typedef struct {
    double start, size; /* in pixels: where the first begins, and of each */
    ARRAY(uint64_t) hashes;
} TileLines;

typedef struct {
    TileLines columns, rows;
} LevelLines;

LevelLines level_lines(const Level *level);
void level_lines_free(LevelLines *lines);
void level_lines_write(const LevelLines *lines, Buffer *out);
LevelLines level_lines_read(Reader *in);

typedef struct {
    int lines; /* by how many it moved; a removed one has that of its neighbour */
    bool is_removed;
} LineMove;

typedef struct {
    double start, size, new_start;
    ARRAY(LineMove) moves; /* for each old line; none if they are as many as before */
} AxisShift;

/* All zero moves nothing. */
typedef struct {
    AxisShift x, y;
} TileShift;

TileShift tile_shift_between(const LevelLines *before, const LevelLines *after);
void tile_shift_free(TileShift *shift);

Point tile_shift_point(const TileShift *shift, Point point); /* where the tile under it took it */
bool tile_shift_removes(const TileShift *shift, Point point);
bool tile_shift_cell(const TileShift *shift, int *column, int *row); /* false if it was removed */
