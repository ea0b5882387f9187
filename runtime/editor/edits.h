/* The editor's commands, which the console and the views share. Each changes documents and reloads
 * them at once, so call it between ticks. If the game does not then show what was asked for, the
 * change is taken back, and the command gives false with the cause in `why`. */
#pragma once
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
    /* The window's, if there is one: where the control of that name is, in pixels. */
    void *window;
    bool (*locate)(void *window, const char *name, Box *box);
} Edits;

typedef struct {
    ActorId actor;
    Point place;
} Move;

Edits *edits_create(Session *session); /* sets `session->edits` */
/* Copies what is still unsaved to the user's folder, and says so. Takes NULL. */
void edits_destroy(Edits *edits);
void edits_update(
    Edits *edits); /* once a frame: merges other editors' changes into unsaved files */
/* While it is on, as during a drag, commands are undone as one. */
void edits_join_steps(Edits *edits, bool joins);

bool edits_place(Edits *edits, const char *type, Point place, ActorId *placed);
bool edits_move(Edits *edits, ActorId actor, Point place);
/* Each `actor` becomes the one that stands for its placement afterwards. */
bool edits_move_all(Edits *edits, Move *moves, size_t count);
bool edits_remove(Edits *edits, const ActorId *actors, size_t count);
/* The layer is the one with that `order`. It sorts the cells; of two in one place, the later wins.
 */
bool edits_paint(Edits *edits, uint32_t layer_order, PaintedCells *cells);
/* The value must have come through `property_accept` or `property_parse`. */
bool edits_set_actor(Edits *edits, ActorId actor, const PropertyEdit *edit);
bool edits_set_prototype(Edits *edits, const char *type, const PropertyEdit *edit);
bool edits_new_level(Edits *edits, const char *name); /* and enters it */
bool edits_undo(Edits *edits);
bool edits_redo(Edits *edits);
bool edits_save(Edits *edits);
bool edits_discard(Edits *edits); /* all that is unsaved; it can be undone */

/* The layer of tiles of that name or, for NULL, the first that collides. NULL if there is none. */
const Layer *level_tile_layer(const Level *level, const char *name);
ActorId first_player(const World *world); /* the oldest actor that is tagged so, if any */
PaintedCell layer_cell_under(const Layer *layer, Point point, Tile tile);
/* Borrowed; nil if the blueprint is NULL or has no such property. */
Value blueprint_value(const Blueprint *blueprint, Name component, Name property);
