/* The rows of a <Tiles>, and the legend that gives their characters a meaning. */
#pragma once
#include "levels/reading.h"

#include <limits.h>

typedef struct {
    bool known;
    Cell art;
    Placement spawn; /* with no type if it places nothing; x and y are offsets */
} Meaning;

typedef struct Legend {
    Meaning of[UCHAR_MAX + 1];
} Legend;

typedef struct {
    const char *text;
    int length, line;
} TileRow;

typedef ARRAY(TileRow) TileRows;

Legend basic_legend(void);
/* Adds the parent's <Key>s, which may also have the `more` attributes. */
void legend_read_keys(Reading *reading, const XmlNode *parent, Legend *legend, const char *more);
/* An unknown character is reported once, and means an empty cell. */
Meaning *legend_meaning(Reading *reading, Legend *legend, unsigned char symbol, Source source,
                        int column);
Placement meaning_placed(const Meaning *meaning, int column, int row, Point cell_size);
int split_tile_rows(const XmlNode *node, TileRows *rows); /* returns the length of the longest */
