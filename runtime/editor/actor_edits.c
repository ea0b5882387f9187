/* The commands that place, move and remove actors. A group costs one reload, as one actor does. */
#include "editor/command.h"

#include <math.h>

static bool is_at(const Placement *placement, Point place) {
    return placement && hypot(placement->x - place.x, placement->y - place.y) < 0.01;
}

static ActorId newest_placed_at(const World *world, Point place) {
    ActorId newest = NO_ACTOR;
    array_each (actor, &world->actors)
        if (actor->id.bits > newest.bits && is_at(actor_placement(world, actor), place))
            newest = actor->id;
    return newest;
}

bool edits_place(Edits *edits, const char *type, Point place, ActorId *placed) {
    Command command = command_begin(edits);
    const Blueprint *prototype = content_prototype(edits->session->content, type);
    if (!prototype) content_explain_prototype(edits->session->content, type, &edits->why);
    bool worked = prototype && edits_can_change_level(edits) &&
                  xml_edit_place(&command.editing, prototype->type, place) &&
                  command_take_effect(&command);
    *placed = worked ? newest_placed_at(edits->session->world, place) : NO_ACTOR;
    return command_end(&command, worked);
}

static bool add_placing(Edits *edits, Placings *placings, ActorId actor, Point place) {
    const Placement *placement = edits_placement_of(edits, actor);
    if (placement) array_push(placings, (Placing){placement, place});
    return placement != NULL;
}

/* ---- Moving ---- */

/* A spawn without an id that moves to where its like was is taken for that one, so it may now have
 * another actor. An actor may also end itself when it hears of an edit. */
static bool find_moved(const World *world, Move *move, const Placement *before) {
    if (!actor_alive(world, move->actor)) return true;
    const Placement *own = actor_placement(world, world_actor(world, move->actor));
    bool is_found = is_at(own, move->place);
    if (is_found && own->source.line == before->source.line) return true;
    array_each (actor, &world->actors) {
        const Placement *other = actor->id.bits ? actor_placement(world, actor) : NULL;
        if (!other || other->type != before->type || !is_at(other, move->place)) continue;
        if (!is_found || other->source.line == before->source.line) move->actor = actor->id;
        is_found = true;
    }
    return is_found;
}

bool edits_move_all(Edits *edits, Move *moves, size_t count) {
    Command command = command_begin(edits);
    Placings placings = {0};
    ARRAY(Placement) before = {0};
    bool worked = true;
    for (size_t i = 0; worked && i < count; i++)
        worked = add_placing(edits, &placings, moves[i].actor, moves[i].place);
    array_each (placing, &placings)
        array_push(&before, *placing->placement);
    worked =
        worked && xml_edit_positions(&command.editing, &placings) && command_take_effect(&command);
    for (size_t i = 0; worked && i < before.count; i++)
        worked =
            edits_confirm(edits, find_moved(edits->session->world, &moves[i], &before.items[i]));
    array_free(&placings);
    array_free(&before);
    return command_end(&command, worked);
}

bool edits_move(Edits *edits, ActorId actor, Point place) {
    return edits_move_all(edits, &(Move){actor, place}, 1);
}

/* ---- Removing ---- */

bool edits_remove(Edits *edits, const ActorId *actors, size_t count) {
    Command command = command_begin(edits);
    const World *world = edits->session->world;
    size_t expected = world->level->placements.count - count;
    Placings placings = {0};
    bool worked = true;
    for (size_t i = 0; worked && i < count; i++)
        worked = add_placing(edits, &placings, actors[i], (Point){0});
    worked = worked && xml_edit_removals(&command.editing, &placings) &&
             command_take_effect(&command) &&
             edits_confirm(edits, world->level->placements.count <= expected);
    array_free(&placings);
    return command_end(&command, worked);
}
