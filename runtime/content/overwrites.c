/* Each place has a chain of the writes to it and to the places inside it. */
#include "content/overwrites.h"

#include "base/hash.h"

typedef struct PatchWrite {
    const Package *mod;
    Source source;
    uint64_t place, value;
    bool undone;
} PatchWrite;

typedef struct PatchLink {
    size_t write;
    size_t next; /* 1 + an index, or zero */
} PatchLink;

enum { COMPONENT_LEVEL, PROPERTY_LEVEL, ITEM_LEVEL };

static uint64_t hash_value(Value value, uint64_t seed) {
    Buffer bytes = {0};
    buffer_put_value(&bytes, value);
    uint64_t hash = hash_bytes(bytes.bytes, bytes.size, seed);
    buffer_free(&bytes);
    return hash;
}

static int level_of(PatchedPlace place) {
    if (!place.property) return COMPONENT_LEVEL;
    return place.key.type == VALUE_NIL ? PROPERTY_LEVEL : ITEM_LEVEL;
}

static uint64_t hash_place(PatchedPlace place, int level) {
    uint64_t hash = hash_integer(map_key(place.component));
    if (level >= PROPERTY_LEVEL) hash = hash_integer(hash + map_key(place.property));
    return (level == ITEM_LEVEL ? hash_value(place.key, hash) : hash) | 1;
}

static const Package *mod_at(const Overwrites *overwrites, Source source) {
    const File *file = source.file ? files_find_label(overwrites->files, source.file) : NULL;
    return file && file->package->layer >= LAYER_FIRST_MOD ? file->package : NULL;
}

static void warn(Overwrites *overwrites, PatchedPlace place, const PatchWrite *later,
                 const PatchWrite *earlier) {
    Buffer what = {0};
    buffer_append_text(&what, place.component);
    if (place.property) buffer_printf(&what, ".%s", place.property);
    Value word = place.key.type == VALUE_LIST ? value_item(place.key, 0) : place.key;
    if (value_text(word)) buffer_printf(&what, " '%s'", value_text(word));
    report_warning(overwrites->diagnostics, later->source,
                   "the unrelated mods '%s' and '%s' both change %s; this overwrites %s:%d",
                   earlier->mod->id, later->mod->id, what.bytes, earlier->source.file,
                   earlier->source.line);
    buffer_free(&what);
}

/* Undoes the writes in a chain: all of them, or only those to the chain's own place. */
static void undo_chain(Overwrites *overwrites, uint64_t chain, bool only_own, PatchedPlace place,
                       const PatchWrite *later) {
    MapSlot *first = map_find(&overwrites->first_link_by_place, chain);
    for (size_t at = first ? first->number : 0; at; at = overwrites->links.items[at - 1].next) {
        PatchWrite *earlier = &overwrites->writes.items[overwrites->links.items[at - 1].write];
        /* A write to the place itself emptied the chain, and any later one undid it. */
        if (only_own && earlier->place != chain) return;
        bool agrees = earlier->place == later->place && earlier->value == later->value;
        bool is_meant = earlier->mod == later->mod || package_builds_on(later->mod, earlier->mod);
        if (!earlier->undone && !agrees && !is_meant) warn(overwrites, place, later, earlier);
        earlier->undone = true;
    }
    if (first) first->number = 0;
}

static void record(Overwrites *overwrites, PatchedPlace place, PatchWrite write) {
    for (int level = COMPONENT_LEVEL; level <= level_of(place); level++) {
        MapSlot *first = map_insert(&overwrites->first_link_by_place, hash_place(place, level));
        array_push(&overwrites->links, (PatchLink){overwrites->writes.count, first->number});
        first->number = overwrites->links.count;
    }
    array_push(&overwrites->writes, write);
}

static bool repeats_last(const Overwrites *overwrites, const PatchWrite *write) {
    const MapSlot *first = map_find(&overwrites->first_link_by_place, write->place);
    if (!first || !first->number) return false;
    const PatchLink *link = &overwrites->links.items[first->number - 1];
    const PatchWrite *last = &overwrites->writes.items[link->write];
    return last->place == write->place && last->value == write->value;
}

bool overwrites_note(Overwrites *overwrites, PatchedPlace place, Value value, Source source) {
    PatchWrite write = {mod_at(overwrites, source), source};
    if (!write.mod) return false;
    write.place = hash_place(place, level_of(place));
    write.value = hash_value(value, 0);
    bool is_repeat = repeats_last(overwrites, &write);
    /* Setting a property brings back a component that was removed. */
    if (place.property)
        undo_chain(overwrites, hash_place(place, COMPONENT_LEVEL), true, place, &write);
    undo_chain(overwrites, write.place, false, place, &write);
    record(overwrites, place, write);
    return is_repeat;
}

void overwrites_note_addition(Overwrites *overwrites, PatchedPlace list, Source source) {
    PatchWrite write = {mod_at(overwrites, source), source};
    if (write.mod) record(overwrites, list, write);
}

void overwrites_free(Overwrites *overwrites) {
    array_free(&overwrites->writes);
    array_free(&overwrites->links);
    map_free(&overwrites->first_link_by_place);
}
