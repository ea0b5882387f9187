#include "editor/command.h"

#include "base/text.h"
#include "files/drafts.h"
#include "platform/platform.h"

#include <string.h>

Edits *edits_create(Session *session) {
    Edits *edits = memory_zeroed(1, sizeof *edits);
    edits->session = session;
    edits->documents.names = session->names;
    return session->edits = edits;
}

static void rescue(Session *session, const Document *document) {
    const char *user_folder = timeline_user_folder(session->timeline);
    if (!user_folder || !document->is_unsaved || !document->text.size) return;
    Buffer path = {0};
    buffer_printf(&path, "%s/unsaved/%s/%s", user_folder, document->package->id,
                  document->disk_path + strlen(document->package->folder) + 1);
    char *folder = path_folder(path.bytes);
    if (disk_make_folders(folder) &&
        disk_write(path.bytes, document->text.bytes, document->text.size))
        report_note(&session->diagnostics, (Source){document->label},
                    "its edits were not saved; a copy with them is in %s", path.bytes);
    else
        report_warning(&session->diagnostics, (Source){document->label},
                       "its edits were not saved");
    free(folder);
    buffer_free(&path);
}

void edits_destroy(Edits *edits) {
    if (!edits) return;
    array_each (document, &edits->documents.all)
        rescue(edits->session, *document);
    edits->session->edits = NULL;
    documents_free(&edits->documents);
    buffer_free(&edits->why);
    free(edits);
}

/* Reloads the documents that have changed, and this file too unless it is NULL. */
static void reload(Edits *edits, const File *also) {
    array_each (document, &edits->documents.all)
        documents_follow_disk(&edits->documents, *document);
    FolderList paths = {0};
    documents_take_changes(&edits->documents, &paths);
    Buffer path = {0};
    if (also && files_disk_path(also, &path)) array_push(&paths, path.bytes);
    if (paths.count) session_reload(edits->session, (const char *const *)paths.items, paths.count);
    array_each (each, &paths)
        free(*each);
    array_free(&paths);
}

/* A file without a draft is left to the watcher, which waits until its writer has finished. */
void edits_update(Edits *edits) {
    if (documents_unsaved_count(&edits->documents)) reload(edits, NULL);
}

ActorId edits_selected(const Edits *edits) {
    bool has_one = edits && edits->selected && actor_alive(edits->session->world, *edits->selected);
    return has_one ? *edits->selected : NO_ACTOR;
}

void edits_join_steps(Edits *edits, bool joins) {
    if (!edits->joins_steps) documents_end_step(&edits->documents);
    edits->joins_steps = joins;
}

/* ---- What all commands share ---- */

bool edits_refuse(Edits *edits, const char *cause) {
    buffer_append_text(&edits->why, cause);
    return false;
}

bool edits_refuse_for_error(Edits *edits, const char *cause) {
    const Diagnostic *error = NULL;
    array_each (diagnostic, &edits->session->diagnostics.current)
        if (diagnostic->severity == SEVERITY_ERROR) error = diagnostic;
    edits_refuse(edits, cause);
    if (error) buffer_printf(&edits->why, ": %s", error->message);
    return false;
}

/* The watcher may not have told of another editor's change yet. */
Command command_begin(Edits *edits) {
    const Level *level = edits->session->world->level;
    buffer_truncate(&edits->why, 0);
    const File *file = level->path ? level->files.items[0] : NULL;
    reload(edits, file && !files_draft_root(file) ? file : NULL);
    if (!edits->joins_steps) documents_end_step(&edits->documents);
    Session *session = edits->session;
    return (Command){edits,
                     {session->content, &edits->documents, session->world->level, &edits->why},
                     edits->documents.done.count};
}

/* Lines and characters are counted in the file, so it must be the one that gave the level. */
bool edits_can_change_level(Edits *edits) {
    const Level *level = edits->session->world->level;
    if (!level->path) return edits_refuse(edits, "this level has no file");
    bool is_writable = strcmp(level->format, "xml") == 0 || strcmp(level->format, "tmx") == 0;
    if (!is_writable && !level_takes_patch(edits->session->content, level)) {
        buffer_printf(&edits->why,
                      "only XML levels and .tmx maps are written back; change %s in the program "
                      "that made it, or as a mod's patch with --mod",
                      level->path);
        return false;
    }
    return !edits->session->level_edit_refused ||
           edits_refuse_for_error(edits, "the level's file has an error to mend first");
}

const Placement *edits_placement_of(Edits *edits, ActorId id) {
    const World *world = edits->session->world;
    if (!actor_alive(world, id)) {
        edits_refuse(edits, "that actor is gone");
        return NULL;
    }
    const Placement *placement = actor_placement(world, world_actor(world, id));
    if (!placement) edits_refuse(edits, "this level's file did not place that actor");
    return placement && edits_can_change_level(edits) ? placement : NULL;
}

/* Whether the game took the change. */
bool command_take_effect(Command *command) {
    Session *session = command->edits->session;
    bool was_refused = session->level_edit_refused;
    reload(command->edits, NULL);
    return was_refused || !session->level_edit_refused ||
           edits_refuse_for_error(command->edits, "the level would have an error");
}

bool command_end(Command *command, bool worked) {
    Edits *edits = command->edits;
    Documents *documents = &edits->documents;
    edits->written = command->editing.written;
    if (documents->done.count <= command->splices_before) return worked;
    if (worked) {
        documents_forget_undone(documents);
    } else {
        documents_roll_back(documents, command->splices_before);
        reload(edits, NULL);
    }
    return worked;
}

bool edits_confirm(Edits *edits, bool is_shown) {
    return is_shown ||
           edits_refuse_for_error(edits, "another file overrules that, or it has an error");
}

/* ---- Levels ---- */

ActorId first_player(const World *world) {
    Name tag = names_intern(world->names, "player");
    ActorId first = NO_ACTOR;
    array_each (actor, &world->actors)
        if (actor_alive(world, actor->id) && actor_has_tag(actor, tag) &&
            (!first.bits || actor->id.bits < first.bits))
            first = actor->id;
    return first;
}

static void enter_level(Session *session, Name path) {
    timeline_interrupt(session->timeline, "an edit");
    session->next_level.path = path;
    session->level_edit_refused = false;
    session_settle(session);
}

bool edits_new_level(Edits *edits, const char *name) {
    Session *session = edits->session;
    Command command = command_begin(edits);
    if (!text_is_id(name))
        return edits_refuse(edits, "a level's name takes letters, digits, - and _");
    Buffer text = {0};
    buffer_printf(&text, "levels/%s%s", name, text_ends_with(name, ".xml") ? "" : ".xml");
    Name path = names_intern(session->names, text.bytes);
    buffer_free(&text);
    if (files_find(session->content->files, path))
        return edits_refuse(edits, "there is such a level");
    const Level *level = session->world->level;
    const Actor *player = world_actor(session->world, first_player(session->world));
    bool is_placeable = player && !(player->flags & ACTOR_GLOBAL) &&
                        content_prototype(session->content, player->blueprint->type);
    bool worked = xml_edit_new_level(&command.editing, path, level_tile_layer(level, NULL),
                                     is_placeable ? player->blueprint->type : NULL);
    if (worked) {
        edits->level_before = level->path;
        reload(edits, NULL);
        enter_level(session, path);
    }
    return command_end(&command, worked);
}

static void leave_unmade_level(Edits *edits) {
    Name path = edits->session->world->level->path;
    if (!path || !edits->level_before || files_find(edits->session->content->files, path)) return;
    enter_level(edits->session, edits->level_before);
    diagnostics_retract(&edits->session->diagnostics, path);
}

/* ---- History and saving ---- */

static bool step_through(Edits *edits, bool (*step)(Documents *), const char *otherwise) {
    command_begin(edits);
    if (!step(&edits->documents)) return edits_refuse(edits, otherwise);
    reload(edits, NULL);
    leave_unmade_level(edits);
    return true;
}

bool edits_undo(Edits *edits) {
    return step_through(edits, documents_undo, "there is nothing to undo");
}

bool edits_redo(Edits *edits) {
    return step_through(edits, documents_redo, "there is nothing to redo");
}

bool edits_save(Edits *edits) {
    command_begin(edits);
    bool saved = documents_save(&edits->documents, &edits->why);
    reload(edits, NULL);
    return saved;
}

bool edits_discard(Edits *edits) {
    Command command = command_begin(edits);
    documents_discard(&edits->documents);
    reload(edits, NULL);
    leave_unmade_level(edits);
    return command_end(&command, true);
}
