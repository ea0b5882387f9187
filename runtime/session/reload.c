/* Takes edited files into a running session, layer by layer. */
#include "session/session.h"

#include "base/text.h"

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
    Name outer = session_begin_placing(session);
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

void session_reload(Session *session, const char *const *disk_paths, size_t count) {
    FileList changed = {0};
    Name start = session->content->game.start;
    uint64_t patches = session->content->level_patch_hash;
    content_refresh(session->content, disk_paths, count, &changed);
    /* Without paths it is the game that turned a mod on or off, which a replay does too. */
    if (changed.count && count) timeline_interrupt(session->timeline, "an edit");
    if (changed.count) take_changes(session, &changed, start, patches);
    array_free(&changed);
}
