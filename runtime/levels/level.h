/* The one level model that the readers of every format fill. Once loaded it only gains arts;
 * the world keeps the tiles that a game changes. */
#pragma once
#include "base/geometry.h"
#include "content/content.h"
#include "content/level_paths.h"
#include "levels/layers.h"
#include "xml/xml.h"

typedef struct Content Content;

typedef struct {
    Name name;
    /* Shaped like <Spawn> or, when `one_off`, <Actor>: its children are components, and it may have
     * `tags`. A reference to a Tiled object is the text "#12", followed, if that is a polyline or a
     * polygon, by its points as offsets from this placement: "#12 0,0 64,-32". May be NULL. */
    const XmlNode *overrides;
    bool one_off;
    bool may_name_others; /* a child that is no component is the map maker's own, and no mistake */
    const XmlNode *const *changes; /* the patches' <Change>s, which come after the overrides */
    size_t change_count;
} PlacementDetails;

typedef struct {
    /* Not zero, and unique in the level. It is a Tiled object's id, or a hash of its `id`, of its
     * name, or of its type and position and a count of duplicates. See identity.h. */
    uint64_t key;
    Name type;
    double x, y;
    Source source;
    const PlacementDetails *details; /* NULL for most */
    float width, height;             /* zero, or the size for an unsized Trigger or Mover */
    float lift;                      /* how far `level_finish` raised it, to stand on the floor */
    /* If a <Key>'s character placed it: in which <Tiles>, and which of its uses there, from 1. */
    uint32_t tiles, use;
    char symbol;
    bool has_x, has_y;
    bool lenient;  /* an unknown type warns once and leaves a plain actor */
    bool on_floor; /* `y` is where its feet go, until `level_finish` */
} Placement;

static inline Name placement_name(const Placement *placement) {
    return placement->details ? placement->details->name : NULL;
}

/* A level's XML, as a script gave it. Its mistakes are reported from `source` on. */
typedef struct {
    Span xml;
    Source source;
} LevelText;

enum { LEVEL_MAX_TEXT = 64 << 20 };

typedef struct Level {
    Name path;      /* as level_paths.h has it; NULL for a level given as text */
    LevelText text; /* of such a level */
    uint64_t text_hash;
    Arena arena;
    bool has_gravity, sort_by_y;
    double gravity;
    Box bounds; /* of the tiles, for the camera; empty without any */
    CollisionGrid grid;
    ARRAY(Placement) placements;
    FileList files; /* every file that it was read from, for reloads */

    const char *format; /* "xml", "tmx", "tmj", "ldtk" or "wwd" */
    Orientation orientation;
    bool has_background;
    uint32_t background;
    uint32_t ambient;    /* zero if it has none */
    ARRAY(Layer) layers; /* by z */
    ARRAY(TileArt) arts;
    Map art_by_number; /* these three are for tile_names.h */
    size_t indexed_arts;
    bool has_every_tile;
    const XmlNode *tilesets; /* its children are a Tiled map's; else NULL */
    bool is_infinite;
    const struct Legend *legend; /* an XML level's <Key>s, for patches; else NULL */
    Point parallax_origin;       /* with the view's centre here, no layer is shifted */
    size_t object_count;         /* in the file, whether or not they became actors */
} Level;

typedef ARRAY(const XmlNode *) LevelPatches;

/* It reports all that is wrong. NULL if nothing can be used; else the level without its broken
 * parts. */
Level *level_parse(Files *files, Names *names, Diagnostics *diagnostics, LevelText text);
Level *level_empty(void);
/* Applies the children of each <Patch level="...">, in order. */
void level_patch(Level *level, Content *content, const LevelPatches *patches);
/* Settles what depends on the game's prototypes and images. Call it once, after any patches. */
void level_finish(Level *level, Content *content);
void level_free(Level *level); /* takes NULL */

/* With the mods' patches. It reports what is wrong with each placement too, and retracts what an
 * earlier reading did. NULL after a report at `asked_by` or in the level. The caller frees it. */
Level *content_load_level(Content *content, const char *path, Source asked_by);
Level *content_parse_level(Content *content, LevelText text);  /* likewise, but has no patches */
Level *content_read_level(Content *content, const char *path); /* as its own files have it */
/* A level of an LDtk project is looked for in its file. Of any other, only the file is. */
bool content_has_level(Content *content, const char *path);
typedef void LevelVisitor(void *context, Level *level);
/* Loads in turn each level that a package ships and no later one replaces, and frees it. `visit`
 * may be NULL. */
void content_visit_levels(Content *content, const Package *package, LevelVisitor *visit,
                          void *context);
void content_check_placements(Content *content, const Level *level);
/* The prototype with the placement's overrides and size, but not its position. NULL after a
 * report. The caller releases it. */
Blueprint *content_placed_blueprint(Content *content, const Placement *placement);
