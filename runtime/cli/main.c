#include "base/disk.h"
#include "bindings/bindings.h"
#include "cli/commands.h"

#include <libgen.h>
#include <string.h>

static bool has_any(const char *folder, const char *const *entries) {
    bool found = false;
    for (; *entries && !found; entries++) {
        Buffer path = {0};
        buffer_printf(&path, "%s/%s", folder, *entries);
        found = disk_is_file(path.bytes) || disk_is_folder(path.bytes);
        buffer_free(&path);
    }
    return found;
}

static bool looks_like_a_game(const char *folder) {
    static const char *const ENTRIES[] = {"game.xml", "Game.xml",         "GAME.XML", "actors",
                                          "levels",   "scripts/main.lua", NULL};
    static const char *const MOD_ENTRIES[] = {"mod.xml", NULL};
    return has_any(folder, ENTRIES) && !has_any(folder, MOD_ENTRIES);
}

static bool find_beside_binary(const char *relative, Buffer *path) {
    char *binary = realpath("/proc/self/exe", NULL);
    if (!binary) return false;
    buffer_truncate(path, 0);
    buffer_printf(path, "%s/%s", dirname(binary), relative);
    free(binary);
    return disk_is_file(path->bytes) || looks_like_a_game(path->bytes);
}

/* A packed game, wherever it is run from; the current folder; the installed sample; the checkout.
 */
static const char *default_game(Buffer *path) {
    if (find_beside_binary("game.zip", path) || find_beside_binary("game", path))
        return path->bytes;
    if (looks_like_a_game(".")) return ".";
    if (find_beside_binary("../share/troupe/sample", path) || find_beside_binary("..", path))
        return path->bytes;
    return NULL;
}

Session *command_open(const Options *options) {
    ContentOptions content = {
        .game = options->game, .mods = options->mods.items, .mod_count = options->mods.count};
    return session_open(&content, bindings_create, options->seed);
}

int command_close(Session *session) {
    int status = session->diagnostics.errors ? EXIT_REPORTED : EXIT_FINE;
    session_close(session);
    return status;
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    Options options = {0};
    Buffer game = {0};
    int status;
    const Command *command = options_parse(argv + (argc > 0), &options, &status);
    if (command) {
        if (!options.game) options.game = default_game(&game);
        status = command->run(&options);
    }
    buffer_free(&game);
    array_free(&options.mods);
    array_free(&options.evals);
    return status;
}
