/* troupe pack: checks, then writes a mod's zip, or a folder with a game and what plays it. */
#include "base/text.h"
#include "cli/pack/pack.h"
#include "platform/platform.h"

#include <string.h>

static bool names_folder(const char *output) {
    return disk_is_folder(output) || text_ends_with(output, "/");
}

static void pack_mod(Content *content, const Mod *mod, const char *output) {
    Buffer path = {0};
    Buffer zip = {0};
    if (output) buffer_append_text(&path, output);
    if (output && names_folder(output) && !text_ends_with(output, "/"))
        buffer_append_text(&path, "/");
    if (!output || names_folder(output))
        buffer_printf(&path, "%s-%s.zip", mod->manifest.id, mod->manifest.version);
    if (pack_mod_zip(content, mod, &zip) &&
        write_output(content->diagnostics, NULL, path.bytes, &zip))
        puts(path.bytes);
    buffer_free(&zip);
    buffer_free(&path);
}

/* It ends in the folder's own name, after which the zip is named. */
static void choose_folder(const Game *game, const Options *options, Buffer *folder) {
    if (!options->output) {
        buffer_printf(folder, "dist/%s", game->id);
        if (options->target) buffer_printf(folder, "-%s", options->target);
        return;
    }
    buffer_append_text(folder, options->output);
    while (folder->size > 1 && text_ends_with(folder->bytes, "/"))
        buffer_truncate(folder, folder->size - 1);
    char *whole = text_ends_with(folder->bytes, ".") ? path_resolve(folder->bytes) : NULL;
    if (!whole) return;
    buffer_truncate(folder, 0);
    buffer_append_text(folder, whole);
    free(whole);
}

static void pack_game(Content *content, const Options *options) {
    Pack pack = {content, options};
    Buffer folder = {0};
    Buffer zip = {0};
    choose_folder(&content->game, options, &folder);
    if (options->target) buffer_printf(&zip, "%s.zip", folder.bytes);
    if (pack_add_all(&pack) && !content->diagnostics->errors &&
        pack_write(&pack, folder.bytes, zip.bytes)) {
        printf("%s/%s\n", folder.bytes, pack.start);
        if (zip.bytes) puts(zip.bytes);
    }
    zip_files_free(&pack.files);
    buffer_free(&folder);
    buffer_free(&zip);
}

static int check_usage(const Options *options) {
    const char *output = options->output;
    if (!options->game && !options->mods.count) return usage_error("pack needs a game or a --mod");
    if (output && !*output) return usage_error("--output needs a path");
    if (options->target && !pack_knows_target(options->target))
        return usage_error("--target is linux, windows or web, not '%s'", options->target);
    if (!options->mods.count) return EXIT_FINE;
    if (options->target || options->developer_tools)
        return usage_error("a mod's zip is the same everywhere; --target and --developer-tools are "
                           "for a game");
    /* This keeps a slip from writing a zip over some other file. */
    if (output && !names_folder(output) && !text_ends_with(output, ".zip"))
        return usage_error("a mod's --output is a folder or ends in .zip, and '%s' is neither",
                           output);
    return EXIT_FINE;
}

int command_pack(const Options *options) {
    int status = check_usage(options);
    if (status != EXIT_FINE) return status;
    Session *session = open_and_check(options);
    if (!session) return EXIT_REPORTED;
    const Mod *mod = named_mod(session, options);
    if (session->diagnostics.errors)
        report_note(&session->diagnostics, NO_SOURCE,
                    "nothing was packed, because of the errors above");
    else if (mod)
        pack_mod(session->content, mod, options->output);
    else
        pack_game(session->content, options);
    return command_close(session);
}
