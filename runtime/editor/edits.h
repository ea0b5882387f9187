/* The editor's commands, which the console and the views share. Each changes documents and reloads
 * them at once, so call it between ticks. If the game does not then show what was asked for, the
 * change is taken back, and the command gives false with the cause in `why`. */
#pragma once
#include "editor/documents/value_parts.h"
#include "editor/documents/xml_edit.h"
#include "session/session.h"

typedef struct Edits {
    Session *session;
    Documents documents;
    Buffer why;
    Source written; /* by the last command */
    bool joins_steps;
    Name level_before; /* to return to if the making of a new one is undone */
    bool is_in_console_line;
    const ActorId *selected; /* the inspector's; NULL without a window */
    /* The window's, if there is one: where the control of that name is, in pixels. */
    void *window;
    bool (*locate)(void *window, const char *name, Box *box);
} Edits;

typedef struct {
    ActorId actor;
    Point place;
} Move;

typedef struct {
    Newcomers copies; /* with their blueprints retained */
    Arena arena;
} Clipboard;

/* A prototype or, without a type, one actor's placement. */
typedef struct {
    Name type;
    ActorId actor;
} EditTarget;

Edits *edits_create(Session *session); /* sets `session->edits` */
/* Copies what is still unsaved to the user's folder, and says so. Takes NULL. */
void edits_destroy(Edits *edits);
void edits_update(
    Edits *edits); /* once a frame: merges other editors' changes into unsaved files */
/* While it is on, as during a drag, commands are undone as one. */
void edits_join_steps(Edits *edits, bool joins);

bool edits_place(Edits *edits, const char *type, Point place, ActorId *placed);
/* Replaces what the clipboard holds. Actors are copied as the files give them. */
void edits_copy(Edits *edits, const ActorId *actors, size_t count, Clipboard *clipboard);
/* The first goes to the place, and the others keep their distances. It appends the new actors. */
bool edits_paste(Edits *edits, const Clipboard *clipboard, Point place, ActorIds *placed);
void clipboard_empty(Clipboard *clipboard);
/* What a file calls this actor, as a new value. It gives the actor a name if it has to. */
bool edits_refer_to(Edits *edits, ActorId actor, Value *reference);
bool edits_move(Edits *edits, ActorId actor, Point place);
/* Each `actor` becomes the one that stands for its placement afterwards. */
bool edits_move_all(Edits *edits, Move *moves, size_t count);
bool edits_remove(Edits *edits, const ActorId *actors, size_t count);
/* The layer is the one with that `order`. It sorts the cells; of two in one place, the later wins.
 */
bool edits_paint(Edits *edits, uint32_t layer_order, PaintedCells *cells);
/* Paints one of `level_terrains` there, or erases it, and fits the tiles around to that. */
bool edits_paint_terrain(Edits *edits, uint32_t layer_order, size_t terrain, bool erases,
                         PaintedCells *cells);
/* The value must have come through `property_accept` or `property_parse`. */
bool edits_set(Edits *edits, EditTarget target, const PropertyEdit *edit);
/* Changes a part of the value that the files give, or all of it. */
bool edits_change_part(Edits *edits, EditTarget target, const Schema *component,
                       const Property *property, const PartChange *change);
/* With those that it requires. */
bool edits_add_component(Edits *edits, EditTarget target, const Schema *component);
bool edits_remove_component(Edits *edits, EditTarget target, const Schema *component);
bool edits_new_level(Edits *edits, const char *name); /* and enters it */
bool edits_undo(Edits *edits);
bool edits_redo(Edits *edits);
bool edits_save(Edits *edits);
bool edits_discard(Edits *edits); /* all that is unsaved; it can be undone */

ActorId edits_selected(const Edits *edits);                              /* takes NULL */
const Blueprint *edits_blueprint(const Edits *edits, EditTarget target); /* NULL if there is none */
/* The layer of tiles of that name or, for NULL, the first that collides. NULL if there is none. */
const Layer *level_tile_layer(const Level *level, const char *name);
ActorId first_player(const World *world); /* the oldest actor that is tagged so, if any */
PaintedCell layer_cell_under(const Layer *layer, Point point, Tile tile);
/* Borrowed; nil if the blueprint is NULL or has no such property. */
Value blueprint_value(const Blueprint *blueprint, Name component, Name property);
