/* The terrain sets of a map's tilesets, which say what each tile shows at its edges and corners. */
#pragma once
#include "levels/level.h"

/* Clockwise from the top edge, so the corners are the odd ones. */
enum { TERRAIN_SIDES = 8, TERRAIN_MAX_COLORS = 255 };

typedef struct {
    uint32_t number;               /* Tiled's, with its flags */
    uint8_t colors[TERRAIN_SIDES]; /* from 1; zero is no terrain */
    double chance;                 /* against the others that fit; zero: only if no other does */
} TerrainTile;

typedef struct {
    bool has_edges, has_corners;
    size_t color_count;
    ARRAY(TerrainTile) tiles; /* and the flips and turns of them that the tileset allows */
    Map tile_by_number;       /* an index */
} TerrainSet;

typedef struct {
    Name name;
    size_t set;
    uint8_t color;
    uint32_t picture; /* a tile's number */
} Terrain;

typedef struct {
    ARRAY(TerrainSet) sets;
    ARRAY(Terrain) all;
} Terrains;

Terrains level_terrains(Content *content, const Level *level); /* none unless it is Tiled's */
void terrains_free(Terrains *terrains);
/* False, and all zero, for a tile that is not in the set. */
bool terrain_colors_of(const TerrainSet *set, uint32_t number, uint8_t colors[TERRAIN_SIDES]);
