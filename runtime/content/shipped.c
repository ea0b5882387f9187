#include "content/shipped.h"

#include "base/text.h"
#include "content/assets.h"
#include "content/level_paths.h"

static bool matches_any(const char *text, const char *words,
                        bool (*matches)(const char *, const char *)) {
    for (Span word; text_next(&words, " ", &word);) {
        char candidate[32];
        snprintf(candidate, sizeof candidate, "%.*s", (int)word.length, word.start);
        if (matches(text, candidate)) return true;
    }
    return false;
}

static bool is_ldtk_backup(const char *path) {
    return matches_any(path, ".ldtk .ldtkl", text_ends_with) &&
           text_find_any_case(path, "/backups/");
}

/* Outside the game's own folders, only what a level or a script could load, and its notices. */
static bool is_shipped(Files *files, const File *file) {
    if (is_ldtk_backup(file->path)) return false;
    bool is_mods = file->package->layer != LAYER_GAME;
    return matches_any(file->path, "actors/ scripts/ levels/ assets/ tests/", text_starts_with) ||
           matches_any(file->path, "license licence copying credits", text_starts_with) ||
           matches_any(file->path, ".xml .tmx .tsx .tx .tmj .tsj .tj .ldtk .ldtkl .wwd .ttf .otf",
                       text_ends_with) ||
           assets_is_media(file->path) || (is_mods && text_starts_with(file->path, "readme")) ||
           (text_ends_with(file->path, ".json") && json_is_of_map_editor(files, file));
}

/* A build's, or another package's. */
static bool is_foreign(const Package *package, const char *folder) {
    static const char *const SIGNS[] = {"CMakeCache.txt", "mod.xml", "game.xml", "game/game.xml"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(SIGNS) && !found; i++) {
        Buffer path = {0};
        buffer_printf(&path, "%s/%s", folder, SIGNS[i]);
        found = files_find_in(package, path.bytes) != NULL;
        buffer_free(&path);
    }
    return found;
}

static bool is_passed_over(const Package *package, const char *folder) {
    if (names_alike(folder, "tests")) return package->layer == LAYER_GAME;
    return matches_any(folder, "editor dist docs templates mods", names_alike) ||
           is_foreign(package, folder);
}

static void list_folder(const Package *package, const char *folder, FileList *all) {
    FolderList entries = {0};
    files_names_in(package, folder, &entries);
    array_each (entry, &entries) {
        const File *file = files_find_in(package, *entry);
        if (file)
            array_push(all, file);
        else if (matches_any(*entry, "actors scripts levels assets", names_alike))
            files_list_in(package, *entry, NULL, all);
        else if (!is_passed_over(package, *entry))
            list_folder(package, *entry, all);
        free(*entry);
    }
    array_free(&entries);
}

void list_shipped(Files *files, const Package *package, FileList *shipped) {
    FileList all = {0};
    list_folder(package, "", &all);
    array_each (file, &all)
        if (is_shipped(files, *file)) array_push(shipped, *file);
    array_free(&all);
}
