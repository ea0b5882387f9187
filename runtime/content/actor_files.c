#include "content/actor_files.h"

#include "base/text.h"

#include <string.h>

XmlNode *xml_read_file(Arena *arena, Names *names, Diagnostics *diagnostics, Files *files,
                       const File *file) {
    Buffer bytes = {0};
    XmlNode *root = NULL;
    if (files_read(files, file, &bytes))
        root = xml_parse(arena, names, diagnostics, file->label, buffer_text(&bytes), bytes.size);
    buffer_free(&bytes);
    return root;
}

static void clear(ActorDocument *document) {
    arena_free(&document->arena);
    array_free(&document->errors);
    document->root = NULL;
}

static void read_edit(ActorFiles *actors, ActorFile *entry) {
    clear(&entry->edited);
    Name outer = diagnostics_begin(actors->diagnostics, entry->file->label);
    entry->edited.root = xml_read_file(&entry->edited.arena, actors->names, actors->diagnostics,
                                       actors->files, entry->file);
    diagnostics_end(actors->diagnostics, outer);
}

static void drop(ActorFile *entry) {
    clear(&entry->accepted);
    clear(&entry->edited);
    free(entry);
}

void actor_files_refresh(ActorFiles *actors, const FileList *changed) {
    for (size_t i = 0; i < changed->count; i++) {
        ActorFile *entry = map_get(&actors->by_file, map_key(changed->items[i]));
        if (entry && !entry->file->deleted) read_edit(actors, entry);
    }
    FileList files = {0};
    files_list(actors->files, "actors", ".xml", &files);
    array_each (entry, &actors->in_order)
        (*entry)->listed = false;
    array_each (file, &files) {
        ActorFile *entry = map_get(&actors->by_file, map_key(*file));
        if (!entry) {
            entry = memory_zeroed(1, sizeof *entry);
            entry->file = *file;
            map_put(&actors->by_file, map_key(*file), entry);
            read_edit(actors, entry);
        }
        entry->listed = true;
    }
    array_each (entry, &actors->in_order) {
        if ((*entry)->listed) continue;
        diagnostics_retract(actors->diagnostics, (*entry)->file->label);
        map_remove(&actors->by_file, map_key((*entry)->file));
        drop(*entry);
    }
    actors->in_order.count = 0;
    array_each (file, &files)
        array_push(&actors->in_order, map_get(&actors->by_file, map_key(*file)));
    array_free(&files);
}

static bool has_new_error(const ActorDocument *edited, const ActorDocument *accepted) {
    for (size_t i = 0; i < edited->errors.count; i++) {
        bool known = false;
        for (size_t k = 0; k < accepted->errors.count; k++)
            known = known || accepted->errors.items[k] == edited->errors.items[i];
        if (!known) return true;
    }
    return false;
}

bool actor_files_judge(ActorFiles *actors, const Diagnostics *reported) {
    Map newest_by_label = {0};
    array_each (entry, &actors->in_order) {
        ActorDocument *newest = (*entry)->edited.root ? &(*entry)->edited : &(*entry)->accepted;
        newest->errors.count = 0;
        map_put(&newest_by_label, map_key((*entry)->file->label), newest);
    }
    for (size_t i = 0; i < reported->current.count; i++) {
        const Diagnostic *diagnostic = &reported->current.items[i];
        if (diagnostic->severity != SEVERITY_ERROR || !diagnostic->source.file) continue;
        ActorDocument *newest = map_get(&newest_by_label, map_key(diagnostic->source.file));
        if (newest)
            array_push(&newest->errors, text_key(diagnostic->message, strlen(diagnostic->message)));
    }
    map_free(&newest_by_label);
    bool all_accepted = true;
    array_each (slot, &actors->in_order) {
        ActorFile *entry = *slot;
        if (!entry->edited.root) continue;
        if (entry->accepted.root && has_new_error(&entry->edited, &entry->accepted)) {
            all_accepted = false;
            continue;
        }
        clear(&entry->accepted);
        entry->accepted = entry->edited;
        entry->edited = (ActorDocument){0};
    }
    return all_accepted;
}

void actor_files_free(ActorFiles *actors) {
    array_each (entry, &actors->in_order)
        drop(*entry);
    array_free(&actors->in_order);
    map_free(&actors->by_file);
}
