/* Takes edited files into a running session, layer by layer. */
#include "session/session.h"

#include "base/hash.h"
#include "base/text.h"
#include "session/mod_trials.h"
#include "timeline/snapshot.h"
#include "world/components/shaders.h"
#include "world/persist/dormant.h"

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

/* They may be of a prototype, which may have been mended. */
static bool level_has_errors(const Session *session) {
    const Level *level = session->world->level;
    if (!level->path) return false;
    array_each (diagnostic, &session->diagnostics.current)
        if (diagnostic->topic == level->files.items[0]->path &&
            diagnostic->severity == SEVERITY_ERROR)
            return true;
    return false;
}

/* It stays as it is until the scripts ask for another, or the mod returns. */
static bool level_left_with_its_mod(const Session *session) {
    const Level *level = session->world->level;
    Files *files = session->content->files;
    const Package *package = level->files.items[0]->package;
    if (file_is_outside(level->files.items[0]) || level_path_file(files, level->path)) return false;
    return package->layer >= files_package_count(files) ||
           files_package(files, package->layer) != package;
}

static void reload_world(Session *session, const FileList *changed, bool patches_changed,
                         bool assets_changed) {
    const Level *level = session->world->level;
    bool stale = patches_changed || session->level_edit_refused || level_has_errors(session) ||
                 level_is_touched(level, changed);
    bool must_read = level->path && stale && !level_left_with_its_mod(session);
    Level *edited = must_read ? read_level_again(session) : NULL;
    Name outer = simulation_begin_placing(&session->simulation);
    world_reload(session->world, edited, assets_changed);
    diagnostics_end(&session->diagnostics, outer);
}

/* What the files were, before they were looked at again. */
typedef struct {
    Name start;
    uint64_t patches;
    ARRAY(Name) mods;
} Before;

static Before note_before(const Content *content) {
    Before before = {content->game.start, content->level_patch_hash};
    for (size_t layer = LAYER_FIRST_MOD; layer < files_package_count(content->files); layer++)
        array_push(&before.mods, files_package(content->files, layer)->id);
    return before;
}

static bool any_mod_leaves_or_returns(Session *session, const Before *before) {
    const Files *files = session->content->files;
    Map gone = {0};
    array_each (mod, &before->mods)
        map_insert(&gone, map_key(*mod));
    bool any_returns = false;
    for (size_t layer = LAYER_FIRST_MOD; layer < files_package_count(files); layer++) {
        Name mod = files_package(files, layer)->id;
        if (!map_remove(&gone, map_key(mod)))
            any_returns |= world_has_missed_mod(session->world, mod);
    }
    bool any_leaves = gone.count > 0;
    array_each (mod, &before->mods)
        if (map_find(&gone, map_key(*mod))) world_note_missed_mod(session->world, *mod);
    map_free(&gone);
    return any_leaves || any_returns;
}

/* Leaves it empty if the game has not begun, or cannot be saved. */
static void save_for_load(Session *session, Buffer *snapshot) {
    Buffer why = {0};
    if (session->unread_level || !snapshot_take(&session->simulation, SAVE_LENIENT, snapshot, &why))
        buffer_free(snapshot);
    buffer_free(&why);
}

/* A level that was asked for along with the mod is still to be entered. */
static void load_again(Session *session, const Buffer *snapshot) {
    __typeof__(session->next_level) next = session->next_level;
    session->next_level = (__typeof__(next)){0};
    Buffer why = {0};
    if (!snapshot_restore(&session->simulation, snapshot, &why))
        report_error(&session->diagnostics, NO_SOURCE, "cannot carry the game over: %s", why.bytes);
    buffer_free(&why);
    array_free(&session->next_level.carry);
    buffer_free(&session->next_level.text);
    session->next_level = next;
}

static void reload_layers(Session *session, const FileList *changed, uint64_t patches) {
    shaders_reload(session->world, changed);
    session->scripts->reload(session->scripts, changed);
    content_resolve(session->content);
    bool assets_changed = any_under(changed, "assets/");
    reload_world(session, changed, patches != session->content->level_patch_hash, assets_changed);
    media_reload(session->media, changed, assets_changed);
}

/* Things go dormant and wake only by a load. So where any may, the game is saved before the reload
 * and loaded after it, as though it had been closed meanwhile. */
static void reload_keeping_dormant(Session *session, const FileList *changed,
                                   const Before *before) {
    bool must_load = any_mod_leaves_or_returns(session, before);
    Buffer snapshot = {0};
    if (must_load || world_has_dormant(session->world)) save_for_load(session, &snapshot);
    reload_layers(session, changed, before->patches);
    if (must_load || world_can_wake(session->world) ||
        session->scripts->can_wake(session->scripts)) {
        /* Undoing a broken script's run is a load too, and may have left something dormant. */
        if (!snapshot.size) save_for_load(session, &snapshot);
        if (snapshot.size) load_again(session, &snapshot);
    }
    buffer_free(&snapshot);
}

static void take_changes(Session *session, const FileList *changed, const Before *before) {
    reload_keeping_dormant(session, changed, before);
    /* A game that had no level to play gets the one that it now has. */
    if (session->content->game.start != before->start && !session->world->level->path)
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
    take_changes(session, &changed, &(Before){session->content->game.start});
    array_free(&changed);
}

void session_reload(Session *session, const char *const *disk_paths, size_t count) {
    FileList changed = session->touched;
    session->touched = (FileList){0};
    session->reload_count++;
    Before before = note_before(session->content);
    refresh_content(session, disk_paths, count, &changed);
    /* Without paths it is the game that turned a mod on or off, which a replay does too. */
    if (changed.count && count) timeline_interrupt(session->timeline, "an edit");
    if (changed.count) timeline_note_change(session->timeline);
    if (changed.count) take_changes(session, &changed, &before);
    array_free(&before.mods);
    array_free(&changed);
}
