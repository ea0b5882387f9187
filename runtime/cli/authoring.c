#include "cli/authoring.h"

#include "bindings/bindings.h"
#include "platform/platform.h"

#include <errno.h>
#include <string.h>

static Session *open_muted(const Options *options, ModChoices choices) {
    ContentOptions content = {options->game, options->mods.items, options->mods.count, choices};
    return session_open(&(SessionOptions){
        .content = content, .mutes_scripts = true, .create_host = bindings_create});
}

Session *open_to_inspect(const Options *options) {
    return open_muted(options, (ModChoices){0});
}

Session *open_with_all_mods(const Options *options) {
    return open_muted(options, options->mods.count ? (ModChoices){0} : ALL_MODS_ON);
}

static bool is_off(void *context, Name game, Name mod, bool otherwise) {
    (void)context, (void)game, (void)mod, (void)otherwise;
    return false;
}

Session *open_without_mods(const Options *options) {
    return open_muted(options, (ModChoices){.is_on = is_off});
}

const Mod *named_mod(const Session *session, const Options *options) {
    const Mods *mods = session->content->mods;
    for (size_t i = 0; options->mods.count && i < mods_count(mods); i++)
        if (strcmp(mods_at(mods, i)->path, array_last(&options->mods)) == 0)
            return mods_at(mods, i);
    return NULL;
}

bool folder_has(const char *folder, const char *name) {
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", folder, name);
    bool found = disk_has(path.bytes);
    buffer_free(&path);
    return found;
}

bool write_output(Diagnostics *diagnostics, const char *folder, const char *name,
                  const Buffer *bytes) {
    Buffer path = {0};
    if (folder) buffer_printf(&path, "%s/", folder);
    buffer_append_text(&path, name);
    char *parent = path_folder(path.bytes);
    bool written = disk_make_folders(parent) && disk_write(path.bytes, bytes->bytes, bytes->size);
    if (!written)
        report_error(diagnostics, NO_SOURCE, "cannot write %s: %s", path.bytes, strerror(errno));
    free(parent);
    buffer_free(&path);
    return written;
}

const char *authors_folder(const Options *options) {
    const char *folder = NULL;
    if (options->mods.count)
        folder = array_last(&options->mods);
    else if (options->game && (options->game_given || strcmp(options->game, ".") == 0))
        folder = options->game;
    return folder && disk_is_folder(folder) ? folder : NULL;
}
