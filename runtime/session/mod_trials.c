#include "session/mod_trials.h"

#include "base/hash.h"
#include "content/prototypes.h"
#include "timeline/settings.h"

#include <string.h>

typedef ARRAY(Name) Ids;

/* What is wrong with the game alone, and which prototypes it can make. */
typedef struct {
    Map errors;
    ARRAY(char *) prototypes;
} Baseline;

typedef struct {
    Buffer reason; /* empty if the game is not broken */
    Buffer file;   /* the mod's, that has most to do with it; may be empty */
    int line;
} Breakage;

static const Package *package_at(const Content *content, Source source) {
    const File *file = files_find_label(content->files, source.file);
    return file ? file->package : NULL;
}

static bool is_games_error(const Session *session, const Diagnostic *diagnostic) {
    const Package *package = package_at(session->content, diagnostic->source);
    return diagnostic->severity == SEVERITY_ERROR && package && package->layer < LAYER_FIRST_MOD;
}

/* ---- What a mod replaces ---- */

static const File *first_replacing_file(const Content *content, const Package *mod) {
    static const char *const FOLDERS[] = {"scripts", "actors"};
    FileList files = {0};
    for (size_t i = 0; i < COUNT_OF(FOLDERS); i++)
        files_list_in(mod, FOLDERS[i], NULL, &files);
    const File *found = NULL;
    array_each (file, &files)
        for (size_t layer = 0; !found && layer < LAYER_FIRST_MOD; layer++)
            if (files_find_in(files_package(content->files, layer), (*file)->path)) found = *file;
    array_free(&files);
    return found;
}

bool mods_may_break_game(const Session *session) {
    const Content *content = session->content;
    size_t layers = files_package_count(content->files);
    if (layers == LAYER_FIRST_MOD) return false;
    if (content->replacements.count) return true;
    array_each (diagnostic, &session->diagnostics.current)
        if (is_games_error(session, diagnostic)) return true;
    for (size_t layer = LAYER_FIRST_MOD; layer < layers; layer++)
        if (first_replacing_file(content, files_package(content->files, layer))) return true;
    return false;
}

/* ---- One trial ---- */

static void load_only(Session *trial, const Ids *ids, size_t count) {
    Mods *mods = trial->content->mods;
    Map kept = {0};
    for (size_t i = 0; i < count; i++)
        map_insert(&kept, map_key(names_intern(trial->names, ids->items[i])));
    for (size_t i = 0; i < mods_count(mods); i++) {
        Name id = mods_at(mods, i)->manifest.id;
        if (!map_find(&kept, map_key(id)))
            mods_object_to(mods, id, NO_SOURCE, "it is not on trial");
    }
    map_free(&kept);
    FileList changed = {0};
    content_refresh(trial->content, NULL, 0, &changed);
    array_free(&changed);
}

static void copy_settings(const Session *from, Session *to) {
    Buffer bytes = {0};
    settings_write(from->settings, &bytes);
    Reader reader = reader_of(bytes.bytes, bytes.size);
    settings_read(to->settings, &reader);
    buffer_free(&bytes);
}

/* The game with the first `count` of these mods, silent and with all its levels read, or NULL. */
static Session *open_trial(const Session *session, const Ids *ids, size_t count) {
    SessionOptions options = {.content = session->options.content,
                              .mutes_scripts = true,
                              .create_host = session->options.create_host};
    options.content.choices = ALL_MODS_ON;
    Session *trial = session_create(&options, NULL);
    if (!trial) return NULL;
    copy_settings(session, trial);
    load_only(trial, ids, count);
    session_load(trial);
    content_visit_levels(trial->content, files_package(trial->content->files, LAYER_GAME), NULL,
                         NULL);
    return trial;
}

static uint64_t hash_place(Source source) {
    return hash_bytes(source.file, strlen(source.file), (uint64_t)source.line) | 1;
}

static void read_baseline(const Session *trial, Baseline *baseline) {
    array_each (diagnostic, &trial->diagnostics.current)
        if (is_games_error(trial, diagnostic))
            map_insert(&baseline->errors, hash_place(diagnostic->source));
    for (size_t i = 0; i < content_prototype_count(trial->content); i++)
        array_push(&baseline->prototypes,
                   memory_copy_text(content_prototype_at(trial->content, i)->type));
}

static bool describe_harm(const Session *trial, const Baseline *baseline, Buffer *harm) {
    Content *content = trial->content;
    array_each (diagnostic, &trial->diagnostics.current) {
        Source source = diagnostic->source;
        if (!is_games_error(trial, diagnostic) || map_find(&baseline->errors, hash_place(source)))
            continue;
        buffer_append_text(harm, source.file);
        if (source.line) buffer_printf(harm, ":%d", source.line);
        buffer_printf(harm, ": %s", diagnostic->message);
        return true;
    }
    array_each (type, &baseline->prototypes) {
        if (!prototypes_defines(content->prototypes, *type) || content_prototype(content, *type))
            continue;
        content_explain_prototype(content, *type, harm);
        return true;
    }
    return false;
}

/* Of several, the one that the harm names. */
static const Replacement *find_replacement(const Content *content, const Package *mod,
                                           const char *harm) {
    const Replacement *found = NULL;
    array_each (replacement, &content->replacements) {
        if (package_at(content, replacement->source) != mod) continue;
        if (strstr(harm, replacement->name)) return replacement;
        if (!found) found = replacement;
    }
    return found;
}

static void describe_breakage(const Session *trial, const Mod *mod, const char *harm,
                              Breakage *breakage) {
    const Replacement *replacement = find_replacement(trial->content, mod->package, harm);
    const File *file = first_replacing_file(trial->content, mod->package);
    Source source = mod->manifest.source;
    if (replacement) {
        source = replacement->source;
        buffer_printf(&breakage->reason, "its %s %s replaces the game's, which breaks ",
                      replacement->kind, replacement->name);
    } else if (file) {
        source = (Source){file->label};
        buffer_printf(&breakage->reason, "its %s replaces the game's, which breaks ", file->path);
    } else {
        buffer_append_text(&breakage->reason, "it breaks ");
    }
    buffer_append_text(&breakage->reason, harm);
    buffer_append_text(&breakage->file, source.file);
    breakage->line = source.line;
}

/* Whether the first `count` mods break the game. If so, it describes that as the last one's doing.
 */
static bool breaks_game(const Session *session, const Baseline *baseline, const Ids *ids,
                        size_t count, Breakage *breakage) {
    Session *trial = open_trial(session, ids, count);
    if (!trial) return false;
    Buffer harm = {0};
    const Mod *last = mods_find(trial->content->mods, ids->items[count - 1]);
    bool is_broken = last && describe_harm(trial, baseline, &harm);
    if (is_broken) {
        buffer_truncate(&breakage->reason, 0);
        buffer_truncate(&breakage->file, 0);
        describe_breakage(trial, last, buffer_text(&harm), breakage);
    }
    buffer_free(&harm);
    session_close(trial);
    return is_broken;
}

/* ---- The search ---- */

/* Objects to the first mod with which the game is broken, and takes it out of `ids`. The first
 * `sound` of them are known to be harmless. False if they all are. */
static bool leave_one_out(Session *session, const Baseline *baseline, Ids *ids, size_t *sound) {
    Breakage breakage = {0};
    size_t broken = ids->count;
    if (broken == *sound || !breaks_game(session, baseline, ids, broken, &breakage)) return false;
    while (broken - *sound > 1) {
        size_t middle = (*sound + broken) / 2;
        if (breaks_game(session, baseline, ids, middle, &breakage))
            broken = middle;
        else
            *sound = middle;
    }
    Source source = {names_intern(session->names, buffer_text(&breakage.file)), breakage.line};
    mods_object_to(session->content->mods, ids->items[*sound], source, breakage.reason.bytes);
    memmove(ids->items + *sound, ids->items + broken, (ids->count - broken) * sizeof *ids->items);
    ids->count--;
    buffer_free(&breakage.reason);
    buffer_free(&breakage.file);
    return true;
}

bool mods_try(Session *session) {
    const Files *files = session->content->files;
    Ids ids = {0};
    for (size_t layer = LAYER_FIRST_MOD; layer < files_package_count(files); layer++)
        array_push(&ids, files_package(files, layer)->id);
    Session *alone = ids.count ? open_trial(session, &ids, 0) : NULL;
    bool any_left_out = false;
    if (alone) {
        Baseline baseline = {0};
        read_baseline(alone, &baseline);
        session_close(alone);
        for (size_t sound = 0; leave_one_out(session, &baseline, &ids, &sound);)
            any_left_out = true;
        array_each (type, &baseline.prototypes)
            free(*type);
        array_free(&baseline.prototypes);
        map_free(&baseline.errors);
    }
    array_free(&ids);
    return any_left_out;
}
