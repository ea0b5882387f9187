#include "cli/level_file.h"

#include "cli/commands.h"
#include "platform/platform.h"

#include <string.h>

/* The nearest folder above the file that has a game.xml. */
static bool find_game(const char *level, Buffer *folder) {
    char *path = path_resolve(level);
    bool found = false;
    for (char *slash; path && !found && (slash = strrchr(path, '/'));) {
        *slash = '\0';
        buffer_truncate(folder, 0);
        buffer_printf(folder, "%s/game.xml", path);
        found = disk_is_file(folder->bytes);
        buffer_truncate(folder, strlen(path) + 1);
    }
    free(path);
    return found;
}

bool level_file_open(LevelFile *opened, const Options *options) {
    *opened = (LevelFile){names_create(), {.stream = stderr}};
    const char *path = options->operands[0];
    bool on_disk = disk_is_file(path);
    ContentOptions game = {options->game, options->mods.items, options->mods.count};
    Buffer folder = {0};
    if (on_disk && !options->game_given) game.game = find_game(path, &folder) ? folder.bytes : NULL;
    opened->content = content_open(opened->names, &opened->diagnostics, &game);
    buffer_free(&folder);
    if (!opened->content) return false;
    Files *files = opened->content->files;
    const File *file = on_disk ? files_outside(files, path) : files_find(files, path);
    if (file)
        opened->level =
            level_read(files, opened->names, &opened->diagnostics, file, &(LevelPatches){0});
    else
        report_error(&opened->diagnostics, (Source){names_intern(opened->names, path)},
                     "there is no such level file");
    return opened->level;
}

int level_file_close(LevelFile *opened) {
    int status = opened->diagnostics.errors ? EXIT_REPORTED : EXIT_FINE;
    level_free(opened->level);
    if (opened->content) content_close(opened->content);
    diagnostics_free(&opened->diagnostics);
    names_destroy(opened->names);
    return status;
}
