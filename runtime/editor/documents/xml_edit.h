/* Turns what a designer asks for into changes of the XML or Tiled files that it belongs in. No
 * other byte changes. The changes are made to documents, and reach the game by a reload.
 *
 * An edit goes to the package that is being worked on or, if a later mod has the last word on its
 * subject, to that mod. What belongs to an earlier package is changed by a <Patch>.
 *
 * Each call returns false with the cause in `why`, such as a file inside a zip. */
#pragma once
#include "editor/documents/documents.h"
#include "levels/level.h"

typedef struct {
    Content *content;
    Documents *documents;
    const Level *level; /* as the documents now give it */
    Buffer *why;
    Source written; /* where the last call's change went */
} Editing;

/* Without a property, the value is whether the component is to be there. */
typedef struct {
    const Schema *component;
    const Property *property;
    Value value;  /* borrowed, as is the next */
    Value before; /* a list as it is now, if a patch is to say only what differs from it */
} PropertyEdit;

/* A character in an XML level or a patch; in a Tiled map, a tile's number with its flags. */
typedef struct {
    bool is_number;
    uint32_t code;
} Tile;

typedef struct {
    int column, row;
    Tile tile;
} PaintedCell;

typedef ARRAY(PaintedCell) PaintedCells;

typedef struct {
    const Placement *placement;
    Point place;
} Placing;

typedef ARRAY(Placing) Placings;

/* A Tiled object, which is pasted whole into the map that it is from. */
typedef struct {
    const XmlNode *node; /* NULL for any other copy */
    Name map;
    size_t layer; /* among the layers of objects */
    Point place;
} CopiedObject;

/* An actor to be placed: a prototype's, or a copy of one that was. */
typedef struct {
    Blueprint *blueprint;
    Name name;
    bool is_one_off;
    Name parent; /* a one-off's */
    Point place; /* of its centre */
    CopiedObject object;
} Newcomer;

typedef ARRAY(Newcomer) Newcomers;

CellRange painted_range(const PaintedCells *cells);

/* The last mod that the command line names, or else the game. */
const Package *edited_package(const Content *content);
/* Whether its tiles and new actors go into a patch, and not into its own file, which it must have.
 */
bool level_takes_patch(const Content *content, const Level *level);

/* Gives this prototype the value, and so its heirs, but never its parent. */
bool xml_edit_prototype(Editing *editing, Name type, const PropertyEdit *edit);
/* Changes or adds an override on one <Spawn>, <Actor> or Tiled object. Here and below, an actor
 * that a character in the tiles places first becomes a <Spawn>. */
bool xml_edit_placement(Editing *editing, const Placement *placement, const PropertyEdit *edit);
/* These two parse each file once, however many there are, and sort the array. A placement is moved
 * so that its actor starts with its centre at the place. */
bool xml_edit_positions(Editing *editing, Placings *placings);
bool xml_edit_removals(Editing *editing, Placings *placings);
bool xml_edit_name(Editing *editing, const Placement *placement, Name name);
/* Gives each copy its `object`, if a Tiled object alone speaks for its placement, which may be
 * NULL. */
void xml_edit_copy_objects(Editing *editing, const Placement *const *placements, Arena *arena,
                           Newcomers *copies);
/* A name that the level has already is made unique, and links among the newcomers follow it. */
bool xml_edit_place(Editing *editing, const Newcomers *newcomers);
/* The cells are in the order of reading, each once. A level grows to hold them; a patch cannot. */
bool xml_edit_paint(Editing *editing, const Layer *layer, const PaintedCells *cells);
/* With the cells of that layer, and a spawn of that type. Either may be NULL. */
bool xml_edit_new_level(Editing *editing, const char *path, const Layer *like, Name player);

/* The name or, if it is among the keys of `taken`, one with a number after it. It is added. */
Name name_made_unique(Names *names, Map *taken, Name name);
Map level_names(const Level *level); /* those of its placements, as keys */
/* Appends a value as Tiled keeps it, and returns Tiled's name for its type. */
const char *tiled_format(const Property *property, Value value, Buffer *text);
