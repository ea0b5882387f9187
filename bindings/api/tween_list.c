#include "bindings/api/tween_list.h"

#include "bindings/script/types.h"

void tween_list_free(TweenList *list) {
    array_free(&list->all);
    map_free(&list->newest);
    list->ended = 0;
}

static Tween *tween_at(const TweenList *list, uint64_t link) {
    return link ? &list->all.items[link - 1] : NULL;
}

static void link_to_actor(TweenList *list, Tween *tween) {
    if (!tween->type) return;
    MapSlot *newest = map_insert(&list->newest, actor_serial(tween->actor));
    tween->older = (uint32_t)newest->number;
    newest->number = (uint64_t)(tween - list->all.items) + 1;
}

static void unlink_from_actor(TweenList *list, const Tween *tween) {
    MapSlot *newest = map_find(&list->newest, actor_serial(tween->actor));
    Tween *newer = tween_at(list, newest->number);
    if (newer == tween) {
        newest->number = tween->older;
        if (!tween->older) map_remove(&list->newest, newest->key);
        return;
    }
    while (tween_at(list, newer->older) != tween)
        newer = tween_at(list, newer->older);
    newer->older = tween->older;
}

Tween *tween_list_find(const TweenList *list, ActorId actor, const ComponentType *type,
                       Name property) {
    const MapSlot *newest = map_find(&list->newest, actor_serial(actor));
    Tween *tween = newest ? tween_at(list, newest->number) : NULL;
    while (tween && (tween->type != type || (property && tween->property != property)))
        tween = tween_at(list, tween->older);
    return tween;
}

void tween_list_end(TweenList *list, Tween *tween) {
    if (tween->type) unlink_from_actor(list, tween);
    tween->has_ended = true;
    list->ended++;
}

void tween_list_tidy(TweenList *list) {
    if (list->ended <= list->all.count / 2) return;
    map_free(&list->newest);
    Tween *kept = list->all.items;
    array_each (tween, &list->all) {
        if (tween->has_ended) continue;
        *kept = *tween;
        link_to_actor(list, kept++);
    }
    list->all.count -= list->ended;
    list->ended = 0;
}

void tween_list_add(TweenList *list, const Tween *tween) {
    Tween *old =
        tween->type ? tween_list_find(list, tween->actor, tween->type, tween->property) : NULL;
    if (old) tween_list_end(list, old);
    tween_list_tidy(list);
    array_push(&list->all, *tween);
    link_to_actor(list, &array_last(&list->all));
}

/* ---- Saves ---- */

void tween_list_save(const TweenList *list, Buffer *out) {
    buffer_put_unsigned(out, list->all.count - list->ended);
    array_each (tween, &list->all) {
        if (tween->has_ended) continue;
        buffer_put_double(out, tween->from);
        buffer_put_double(out, tween->to);
        buffer_put_double(out, tween->elapsed);
        buffer_put_unsigned(out, (uint64_t)tween->duration);
        buffer_put_unsigned(out, tween->ease);
        buffer_put_name(out, tween->event);
        buffer_put_name(out, tween->type ? tween->type->name : NULL);
        if (!tween->type) continue;
        buffer_put_name(out, tween->property);
        buffer_put_unsigned(out, actor_serial(tween->actor));
    }
}

/* False if the game has no such C component. */
static bool read_target(Tween *tween, World *world, Name type, Reader *in) {
    tween->property = reader_name(in, world->names);
    uint64_t serial = reader_unsigned(in);
    if (!tween->property || !serial || serial > ACTOR_LAST_SERIAL) in->failed = true;
    tween->actor = world_id_of_serial(world, (uint32_t)serial);
    tween->type = world_type_named(world, type);
    return !in->failed && tween->type && tween->type->schema && !script_type_of(tween->type);
}

void tween_list_load(TweenList *list, World *world, Reader *in) {
    for (size_t left = reader_count(in); left > 0 && !in->failed; left--) {
        Tween tween = {.from = reader_finite(in, TWEEN_LARGEST_NUMBER)};
        tween.to = reader_finite(in, TWEEN_LARGEST_NUMBER);
        tween.elapsed = reader_finite(in, TWEEN_MOST_TICKS);
        tween.duration = clamp((double)reader_unsigned(in), 1, TWEEN_MOST_TICKS);
        tween.ease = (uint8_t)lesser((double)reader_unsigned(in), EASE_BOUNCE);
        tween.event = reader_name(in, world->names);
        Name type = reader_name(in, world->names);
        if (!type || read_target(&tween, world, type, in)) tween_list_add(list, &tween);
    }
}
