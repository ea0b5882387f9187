/* Takes edited files into a running session, layer by layer. */
#include "session/session.h"

#include "base/hash.h"
#include "base/text.h"
#include "session/mod_trials.h"

#include <strings.h>

static bool any_under(const FileList *files, const char *folder) {
    array_each (file, files)
        if (text_starts_with((*file)->path, folder)) return true;
    return false;
}

static bool level_is_touched(const Level *level, const FileList *changed) {
    array_each (file, changed) {
        array_each (part, &level->files)
            if (strcasecmp((*part)->path, (*file)->path) == 0) return true;
    }
    return false;
}

/* NULL if the edit has an error, and so changes nothing. */
static Level *read_level_again(Session *session) {
    Diagnostics *diagnostics = &session->diagnostics;
    size_t errors = diagnostics->errors;
    Level *level = content_load_level(session->content, session->world->level->path, NO_SOURCE);
    session->level_edit_refused = diagnostics->errors > errors;
    if (!session->level_edit_refused) return level;
    level_free(level);
    return NULL;
}

static void reload_world(Session *session, const FileList *changed, bool patches_changed,
                         bool assets_changed) {
    const Level *level = session->world->level;
    bool stale = patches_changed || session->level_edit_refused || level_is_touched(level, changed);
    Level *edited = level->path && stale ? read_level_again(session) : NULL;
    Name outer = simulation_begin_placing(&session->simulation);
    world_reload(session->world, edited, assets_changed);
    diagnostics_end(&session->diagnostics, outer);
}

static void take_changes(Session *session, const FileList *changed, Name start, uint64_t patches) {
    session->scripts->reload(session->scripts, changed);
    content_resolve(session->content);
    bool assets_changed = any_under(changed, "assets/");
    reload_world(session, changed, patches != session->content->level_patch_hash, assets_changed);
    media_reload(session->media, changed, assets_changed);
    /* A game that had no level to play gets the one that it now has. */
    if (session->content->game.start != start && !session->world->level->path)
        session->unread_level = session->content->game.start;
    if (session->unread_level) session_start(session, session->unread_level);
    session_settle(session);
}

static uint64_t hash_layers(const Files *files) {
    uint64_t hash = 0;
    for (size_t layer = 0; layer < files_package_count(files); layer++)
        hash = hash_integer(hash + map_key(files_package(files, layer)));
    return hash;
}

/* A mod that comes in is tried first. One that was left out may have been mended, so it is too. */
static void refresh_content(Session *session, const char *const *disk_paths, size_t count,
                            FileList *changed) {
    Content *content = session->content;
    uint64_t layers = hash_layers(content->files);
    content_refresh(content, disk_paths, count, changed);
    bool any_new = layers != hash_layers(content->files);
    if (!count && !any_new) return;
    FileList on_trial = {0};
    layers = hash_layers(content->files);
    bool any_pardoned = mods_drop_objections(content->mods);
    if (any_pardoned) content_refresh(content, NULL, 0, &on_trial);
    if ((any_new || any_pardoned) && mods_try(session))
        content_refresh(content, NULL, 0, &on_trial);
    if (layers != hash_layers(content->files)) {
        array_each (file, &on_trial)
            array_push(changed, *file);
    } else if (on_trial.count && !changed->count) {
        content_resolve(content);
    }
    array_free(&on_trial);
}

void session_follow_mods(Session *session) {
    FileList changed = {0};
    content_refresh(session->content, NULL, 0, &changed);
    take_changes(session, &changed, session->content->game.start, 0);
    array_free(&changed);
}

void session_reload(Session *session, const char *const *disk_paths, size_t count) {
    FileList changed = session->touched;
    session->touched = (FileList){0};
    session->reload_count++;
    Name start = session->content->game.start;
    uint64_t patches = session->content->level_patch_hash;
    refresh_content(session, disk_paths, count, &changed);
    /* Without paths it is the game that turned a mod on or off, which a replay does too. */
    if (changed.count && count) timeline_interrupt(session->timeline, "an edit");
    if (changed.count) timeline_note_change(session->timeline);
    if (changed.count) take_changes(session, &changed, start, patches);
    array_free(&changed);
}
