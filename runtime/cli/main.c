#include "base/text.h"
#include "bindings/bindings.h"
#include "bindings/debug/debug.h"
#include "cli/commands.h"
#include "files/listing.h"
#include "platform/platform.h"

#include <string.h>

/* Names ignore case here, as they do in a game. */
static bool holds(const char *folder, const char *name) {
    Listing listing = {0};
    listing_read_disk(&listing, folder);
    bool found = false;
    array_each (entry, &listing)
        found = found || strcasecmp(entry->name, name) == 0;
    listing_free(&listing);
    return found;
}

/* Many projects have a scripts/ or a tests/, so those count only with Lua in them. */
static bool holds_lua(const char *folder, const char *name) {
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", folder, name);
    Listing listing = {0};
    listing_read_disk(&listing, path.bytes);
    bool found = false;
    array_each (entry, &listing)
        found = found || text_ends_with(entry->name, ".lua");
    listing_free(&listing);
    buffer_free(&path);
    return found;
}

static bool is_a_mod(const char *folder) {
    return holds(folder, "mod.xml");
}

static bool looks_like_a_game(const char *folder) {
    if (is_a_mod(folder)) return false;
    return holds(folder, "game.xml") || holds(folder, "actors") || holds(folder, "levels") ||
           holds_lua(folder, "scripts") || holds_lua(folder, "tests");
}

static bool find_beside_binary(const char *relative, Buffer *path) {
    char *binary = path_of_program();
    if (!binary) return false;
    char *folder = path_folder(binary);
    buffer_truncate(path, 0);
    buffer_printf(path, "%s/%s", folder, relative);
    free(folder);
    free(binary);
    return disk_is_file(path->bytes) || looks_like_a_game(path->bytes);
}

/* A packed game, wherever it is run from; the current folder; the sample, installed or not. */
static const char *default_game(Buffer *path, bool *is_packed) {
    *is_packed = find_beside_binary("game.zip", path) || find_beside_binary("game", path);
    if (*is_packed) return path->bytes;
    if (looks_like_a_game(".")) return ".";
    if (find_beside_binary("sample", path) || find_beside_binary("../share/troupe/sample", path) ||
        find_beside_binary("..", path))
        return path->bytes;
    return NULL;
}

/* A mod's folder in place of the game means that mod, on the game whose mods/ holds it or else on
 * the default game. */
static void settle_game(Options *options, Buffer *path) {
    const char *named = options->game ? options->game : ".";
    if (is_a_mod(named)) {
        array_push(&options->mods, named);
        options->game_given = false;
        buffer_printf(path, "%s/../..", named);
        char *whole = path_resolve(named);
        char *parent = path_folder(whole ? whole : named);
        bool in_mods = strcasecmp(path_name(parent), "mods") == 0;
        options->game = in_mods ? path->bytes : NULL;
        free(parent);
        free(whole);
    }
    if (!options->game) options->game = default_game(path, &options->is_packed);
}

Session *command_open_on(const Options *options, const TimelineOptions *timeline,
                         Buffer *transcript) {
    SessionOptions session = {
        .content = {.game = options->game,
                    .mods = options->mods.items,
                    .mod_count = options->mods.count},
        .timeline = *timeline,
        .seed = options->seed,
        .transcript = transcript,
        .create_host = bindings_create,
    };
    if (options->debugger) debugger_adjust_options(options->debugger, &session);
    return session_open(&session);
}

Session *command_open(const Options *options) {
    return command_open_on(options, &(TimelineOptions){0}, NULL);
}

int command_close(Session *session) {
    int status = session->diagnostics.errors ? EXIT_REPORTED : EXIT_FINE;
    session_close(session);
    return status;
}

int command_line_run(char **words, struct Debugger *debugger) {
    Options options = {.debugger = debugger};
    Buffer game = {0};
    int status;
    const Command *command = options_parse(words, &options, &status);
    if (command) {
        settle_game(&options, &game);
        status = command->run(&options);
    }
    buffer_free(&game);
    array_free(&options.mods);
    array_free(&options.evals);
    return status;
}

int main(int argc, char **argv) {
    return command_line_run(process_begin(argv) + (argc > 0), NULL);
}
