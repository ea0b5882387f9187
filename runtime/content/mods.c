#include "content/mods.h"

#include "base/hash.h"
#include "base/text.h"
#include "content/mod_order.h"
#include "files/listing.h"
#include "platform/platform.h"

#include <string.h>

typedef struct {
    Mod mod;
    Name identity; /* its real path, so that one mod named twice is not two */
    bool present;
    const File *manifest_file; /* the one that was read */
} Candidate;

struct Mods {
    Names *names;
    Diagnostics *diagnostics;
    Files *files;
    ModChoices choices;
    ARRAY(Candidate *) candidates; /* the command line's first */
    KnownMods known;               /* one for each id */
    ARRAY(Name) rejected;
    uint64_t folder_version;
};

static bool always_on(void *context, Name game, Name mod, bool otherwise) {
    (void)context, (void)game, (void)mod, (void)otherwise;
    return true;
}

const ModChoices ALL_MODS_ON = {.is_on = always_on};

static Name identity_of(Mods *mods, const Package *within, const char *path) {
    Buffer full = {0};
    if (within) buffer_printf(&full, "%s/", within->folder ? within->folder : "zip:");
    buffer_append_text(&full, path);
    char *real = path_resolve(full.bytes);
    Name identity = names_intern(mods->names, real ? real : full.bytes);
    free(real);
    buffer_free(&full);
    return identity;
}

/* `given` is what the command line called it; NULL for one that was found in the game. */
static void consider(Mods *mods, const Package *within, const char *path, const char *given) {
    Name identity = identity_of(mods, within, path);
    array_each (known, &mods->candidates) {
        if ((*known)->identity != identity) continue;
        (*known)->present = true;
        return;
    }
    if (within && within->folder && !disk_is_folder(identity) && !text_ends_with(path, ".zip"))
        return; /* a note to the player, say */
    if (mods->candidates.count == MODS_MAX_COUNT) {
        report_error(mods->diagnostics, NO_SOURCE, "a game has at most %d mods", MODS_MAX_COUNT);
        return;
    }
    Package *package = files_open_mod(mods->files, within, path);
    if (!package) {
        array_push(&mods->rejected, names_intern(mods->names, path));
        return;
    }
    Candidate *candidate = memory_zeroed(1, sizeof *candidate);
    *candidate = (Candidate){.mod = {.package = package,
                                     .path = names_intern(mods->names, given ? given : path),
                                     .forced = given != NULL},
                             .identity = identity,
                             .present = true};
    files_name_package(package, names_intern(mods->names, strrchr(identity, '/') + 1));
    array_push(&mods->candidates, candidate);
}

/* A name that is not on disk may be that of a folder or a zip in the game's mods/. */
static void consider_given(Mods *mods, const char *given) {
    const Package *game = files_package(mods->files, LAYER_GAME);
    const File *installed = NULL;
    if (!disk_is_file(given) && !disk_is_folder(given)) {
        Buffer path = {0};
        buffer_printf(&path, "mods/%s", given);
        installed = files_find_folder_in(game, path.bytes);
        buffer_append_text(&path, ".zip");
        if (!installed) installed = files_find_in(game, path.bytes);
        buffer_free(&path);
    }
    consider(mods, installed ? game : NULL, installed ? installed->path : given, given);
}

/* Appends the game's mods/ and all that is directly in it. Returns a hash of their versions. */
static uint64_t survey_folder(const Mods *mods, FolderList *paths) {
    const Package *game = files_package(mods->files, LAYER_GAME);
    if (!game->folder) return 0;
    const File *spelt = files_find_folder_in(game, "mods");
    Buffer folder = {0};
    buffer_printf(&folder, "%s/%s", game->folder, spelt ? spelt->path : "mods");
    array_push(paths, folder.bytes);
    Listing listing = {0};
    listing_read_disk(&listing, folder.bytes);
    uint64_t version = 0;
    array_each (entry, &listing) {
        Buffer path = {0};
        buffer_printf(&path, "%s/%s", folder.bytes, entry->name);
        version += hash_bytes(path.bytes, path.size, disk_status(path.bytes).version);
        array_push(paths, path.bytes);
    }
    listing_free(&listing);
    return version;
}

FolderList mods_find_changes(const Mods *mods) {
    FolderList paths = {0};
    if (survey_folder(mods, &paths) == mods->folder_version) folder_list_free(&paths);
    return paths;
}

static void look_in_game(Mods *mods) {
    mods->rejected.count = 0;
    array_each (candidate, &mods->candidates)
        (*candidate)->present = (*candidate)->mod.forced;
    const Package *game = files_package(mods->files, LAYER_GAME);
    FolderList paths = {0};
    mods->folder_version = survey_folder(mods, &paths);
    folder_list_free(&paths);
    files_names_in(game, "mods", &paths);
    array_each (path, &paths) {
        bool is_plain_file = files_find_in(game, *path) && !text_ends_with(*path, ".zip");
        if (!is_plain_file) consider(mods, game, *path, NULL);
        free(*path);
    }
    array_free(&paths);
}

/* A broken edit leaves the manifest as it was. */
static void read_manifest(Mods *mods, Mod *mod, const File *file) {
    Manifest manifest = {0};
    bool fine = manifest_read(&manifest, mods->files, mods->names, mods->diagnostics, file);
    if (fine && manifest.id != mod->package->id) {
        /* Its lines should bear the id, which was not known before. */
        files_name_package(mod->package, manifest.id);
        manifest_free(&manifest);
        fine = manifest_read(&manifest, mods->files, mods->names, mods->diagnostics, file);
    }
    manifest_free(fine ? &mod->manifest : &manifest);
    if (fine) mod->manifest = manifest;
}

static void refresh_manifest(Mods *mods, Candidate *candidate, const FileList *changed) {
    Mod *mod = &candidate->mod;
    const File *file = candidate->present ? files_find_in(mod->package, "mod.xml") : NULL;
    bool is_stale = file != candidate->manifest_file;
    for (size_t i = 0; file && changed && i < changed->count; i++)
        is_stale = is_stale || changed->items[i] == file;
    candidate->manifest_file = file;
    if (candidate->present && !file)
        report_error(mods->diagnostics, NO_SOURCE, "'%s' is not a mod: it has no mod.xml",
                     mod->path);
    if (!is_stale) return;
    Name outer = diagnostics_begin(mods->diagnostics, candidate->identity);
    if (file)
        read_manifest(mods, mod, file);
    else
        manifest_free(&mod->manifest);
    diagnostics_end(mods->diagnostics, outer);
}

static int compare_mods(const void *a, const void *b) {
    return strcasecmp((*(Mod *const *)a)->manifest.id, (*(Mod *const *)b)->manifest.id);
}

static void list_known(Mods *mods, const Game *game) {
    mods->known.in_order.count = 0;
    map_free(&mods->known.by_id);
    array_each (candidate, &mods->candidates) {
        Mod *mod = &(*candidate)->mod;
        Name id = mod->manifest.id;
        free(mod->problem);
        mod->problem = NULL;
        mod->wanted = mod->loaded = false;
        const Mod *first = id ? known_mod(&mods->known, id) : NULL;
        if ((*candidate)->present && (!id || first)) array_push(&mods->rejected, mod->path);
        if (!id) continue;
        if (first) {
            report_error(mods->diagnostics, mod->manifest.source,
                         "the mod in '%s' is not loaded: the one in '%s' already has the id '%s'",
                         mod->path, first->path, id);
            continue;
        }
        const ModChoices *choices = &mods->choices;
        mod->wanted = mod->forced || (choices->is_on ? choices->is_on(choices->context, game->id,
                                                                      id, game->mods_on)
                                                     : game->mods_on);
        map_put(&mods->known.by_id, text_key(id, strlen(id)), mod);
        array_push(&mods->known.in_order, mod);
    }
    array_sort(&mods->known.in_order, compare_mods);
}

/* Only folders that have been read are watched, and the edit that mends it may be anywhere. */
static void read_all_folders(const Mod *mod) {
    FileList files = {0};
    files_list_in(mod->package, "", NULL, &files);
    array_free(&files);
}

void mods_refresh(Mods *mods, const Game *game, FileList *changed) {
    Name outer = diagnostics_begin(mods->diagnostics, names_intern(mods->names, "choice of mods"));
    mods->known.game_id = game->id;
    look_in_game(mods);
    array_each (candidate, &mods->candidates)
        refresh_manifest(mods, *candidate, changed);
    list_known(mods, game);
    PackageList order = {0};
    mods_put_in_order(&mods->known, mods->diagnostics, &order);
    diagnostics_end(mods->diagnostics, outer);
    files_set_mods(mods->files, &order, changed);
    array_free(&order);
    array_each (mod, &mods->known.in_order)
        if ((*mod)->objection && (*mod)->objection_source.file) read_all_folders(*mod);
}

Mods *mods_create(Names *names, Diagnostics *diagnostics, Files *files, const char *const *paths,
                  size_t count, ModChoices choices) {
    Mods *mods = memory_zeroed(1, sizeof *mods);
    *mods = (Mods){.names = names, .diagnostics = diagnostics, .files = files, .choices = choices};
    for (size_t i = 0; i < count; i++)
        consider_given(mods, paths[i]);
    return mods;
}

void mods_destroy(Mods *mods) {
    array_each (candidate, &mods->candidates) {
        manifest_free(&(*candidate)->mod.manifest);
        free((*candidate)->mod.problem);
        free((*candidate)->mod.objection);
        free(*candidate);
    }
    array_free(&mods->candidates);
    array_free(&mods->rejected);
    array_free(&mods->known.in_order);
    map_free(&mods->known.by_id);
    free(mods);
}

void mods_object_to(Mods *mods, const char *id, Source source, const char *reason) {
    Mod *mod = known_mod(&mods->known, id);
    if (!mod) return;
    free(mod->objection);
    mod->objection = memory_copy_text(reason);
    mod->objection_source = source;
}

bool mods_drop_objections(Mods *mods) {
    bool had_any = false;
    array_each (candidate, &mods->candidates) {
        Mod *mod = &(*candidate)->mod;
        had_any = had_any || mod->objection;
        free(mod->objection);
        mod->objection = NULL;
    }
    return had_any;
}

Name mods_rejected(const Mods *mods, size_t index) {
    return index < mods->rejected.count ? mods->rejected.items[index] : NULL;
}

size_t mods_count(const Mods *mods) {
    return mods->known.in_order.count;
}

const Mod *mods_at(const Mods *mods, size_t index) {
    return mods->known.in_order.items[index];
}

const Mod *mods_find(const Mods *mods, const char *id) {
    return known_mod(&mods->known, id);
}
