/* The commands that place, move and remove actors. A group costs one reload, as one actor does. */
#include "editor/command.h"

#include <inttypes.h>
#include <math.h>

static bool is_at(const Placement *placement, Point place) {
    return placement && hypot(placement->x - place.x, placement->y - place.y) < 0.01;
}

/* ---- Placing, copying and pasting ---- */

static uint64_t newest_id(const World *world) {
    uint64_t newest = 0;
    array_each (actor, &world->actors)
        if (actor->id.bits > newest) newest = actor->id.bits;
    return newest;
}

static bool place_all(Command *command, const Newcomers *newcomers, ActorIds *placed) {
    const World *world = command->edits->session->world;
    uint64_t newest = newest_id(world);
    if (!edits_can_change_level(command->edits) || !xml_edit_place(&command->editing, newcomers) ||
        !command_take_effect(command))
        return false;
    array_each (actor, &world->actors)
        if (actor->id.bits > newest && actor->placement) array_push(placed, actor->id);
    array_sort(placed, compare_actor_ids);
    return true;
}

bool edits_place(Edits *edits, const char *type, Point place, ActorId *placed) {
    Command command = command_begin(edits);
    Newcomer newcomer = {content_prototype(edits->session->content, type), .place = place};
    if (!newcomer.blueprint) content_explain_prototype(edits->session->content, type, &edits->why);
    ActorIds ids = {0};
    bool worked = newcomer.blueprint && place_all(&command, &(Newcomers){&newcomer, 1}, &ids);
    *placed = ids.count ? array_last(&ids) : NO_ACTOR;
    array_free(&ids);
    return command_end(&command, worked);
}

void clipboard_empty(Clipboard *clipboard) {
    array_each (copy, &clipboard->copies)
        blueprint_release(copy->blueprint);
    array_free(&clipboard->copies);
    arena_free(&clipboard->arena);
}

/* By where the level puts it, since it may have wandered off. */
static Newcomer copy_of(const World *world, const Actor *actor) {
    Newcomer copy = {blueprint_retain(actor->blueprint),
                     .place = {actor->position->x, actor->position->y}};
    copy.is_one_off = !content_prototype(world->content, actor->blueprint->type);
    const Placement *placement = actor_placement(world, actor);
    if (!placement) return copy;
    copy.name = placement_name(placement);
    copy.place = (Point){placement->x, placement->y};
    const PlacementDetails *details = placement->details;
    if (!details || !details->one_off) return copy;
    copy.is_one_off = true;
    if (details->overrides)
        copy.parent = text_name(world->names, xml_attribute(details->overrides, "parent"));
    return copy;
}

void edits_copy(Edits *edits, const ActorId *actors, size_t count, Clipboard *clipboard) {
    Command command = command_begin(edits);
    const World *world = edits->session->world;
    ARRAY(const Placement *) placements = {0};
    clipboard_empty(clipboard);
    for (size_t i = 0; i < count; i++) {
        if (!actor_alive(world, actors[i])) continue;
        const Actor *actor = world_actor(world, actors[i]);
        array_push(&clipboard->copies, copy_of(world, actor));
        array_push(&placements, actor_placement(world, actor));
    }
    xml_edit_copy_objects(&command.editing, placements.items, &clipboard->arena,
                          &clipboard->copies);
    array_free(&placements);
}

bool edits_paste(Edits *edits, const Clipboard *clipboard, Point place, ActorIds *placed) {
    Command command = command_begin(edits);
    if (!clipboard->copies.count) return edits_refuse(edits, "there is no actor to copy");
    Point first = clipboard->copies.items[0].place;
    Newcomers newcomers = {0};
    array_each (copy, &clipboard->copies) {
        array_push(&newcomers, *copy);
        array_last(&newcomers).place =
            (Point){place.x + copy->place.x - first.x, place.y + copy->place.y - first.y};
    }
    bool worked = place_all(&command, &newcomers, placed);
    array_free(&newcomers);
    return command_end(&command, worked);
}

/* ---- Names for links ---- */

static bool give_name(Command *command, const Placement *placement, Value *reference) {
    Names *names = command->edits->session->names;
    Map taken = level_names(command->editing.level);
    Name name = name_made_unique(names, &taken, names_fold(names, placement->type));
    map_free(&taken);
    bool worked = xml_edit_name(&command->editing, placement, name) && command_take_effect(command);
    if (worked) *reference = value_string(name);
    return worked;
}

bool command_refer_to(Command *command, ActorId actor, Value *reference) {
    World *world = command->edits->session->world;
    const Placement *placement = edits_placement_of(command->edits, actor);
    if (!placement) return false;
    char id[sizeof "#4294967295"];
    bool is_object = world->level->tilesets && placement->key <= UINT32_MAX;
    snprintf(id, sizeof id, "#%" PRIu32, (uint32_t)placement->key);
    const char *text = is_object ? id : placement_name(placement);
    if (!text || world_find(world, text).bits != actor.bits)
        return give_name(command, placement, reference);
    *reference = value_string(text);
    return true;
}

bool edits_refer_to(Edits *edits, ActorId actor, Value *reference) {
    Command command = command_begin(edits);
    return command_end(&command, command_refer_to(&command, actor, reference));
}

/* ---- Moving ---- */

static bool add_placing(Edits *edits, Placings *placings, ActorId actor, Point place) {
    const Placement *placement = edits_placement_of(edits, actor);
    if (placement) array_push(placings, (Placing){placement, place});
    return placement != NULL;
}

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
    for (size_t i = 0; worked && i < count && i < before.count; i++)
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
