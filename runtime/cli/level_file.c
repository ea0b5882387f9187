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

static bool open_game(LevelFile *opened, const Options *options) {
    if (options->mods.count) {
        opened->session = command_open(options);
        opened->content = opened->session ? opened->session->content : NULL;
    } else {
        ContentOptions game = {options->game};
        opened->content = content_open(opened->names, &opened->diagnostics, &game);
    }
    return opened->content;
}

/* Patches name a level from the game's folder. */
static const char *path_in_game(const char *game, const char *whole_path) {
    char *folder = game ? path_resolve(game) : NULL;
    size_t length = folder ? strlen(folder) : 0;
    bool is_inside =
        folder && strncmp(whole_path, folder, length) == 0 && whole_path[length] == '/';
    free(folder);
    return is_inside ? whole_path + length + 1 : whole_path;
}

static void read_level(LevelFile *opened, const char *game, const char *path) {
    Content *content = opened->content;
    Buffer whole = {0};
    if (level_path_outside(content->files, path, &whole))
        path = opened->session ? path_in_game(game, whole.bytes) : whole.bytes;
    if (!level_path_file(content->files, path))
        report_error(&opened->diagnostics, (Source){names_intern(opened->names, path)},
                     "there is no such level file");
    else if (opened->session)
        opened->level = content_load_level(content, path, NO_SOURCE);
    else
        opened->level = content_read_level(content, path);
    buffer_free(&whole);
}

bool level_file_open(LevelFile *opened, const Options *options) {
    *opened = (LevelFile){names_create(), {.stream = stderr}, *options};
    char *file = level_path_of_file(options->operands[0]);
    if (disk_is_file(file) && !options->game_given)
        opened->options.game = find_game(file, &opened->game) ? opened->game.bytes : NULL;
    free(file);
    if (open_game(opened, &opened->options))
        read_level(opened, opened->options.game, options->operands[0]);
    return opened->level;
}

int level_file_close(LevelFile *opened) {
    int status = opened->diagnostics.errors || !opened->level ? EXIT_REPORTED : EXIT_FINE;
    level_free(opened->level);
    if (opened->session && command_close(opened->session) != EXIT_FINE) status = EXIT_REPORTED;
    if (!opened->session && opened->content) content_close(opened->content);
    buffer_free(&opened->game);
    diagnostics_free(&opened->diagnostics);
    names_destroy(opened->names);
    return status;
}
