#include "session/add_mod.h"

#include "platform/platform.h"
#include "session/mod_choices.h"
#include "timeline/settings.h"

#include <errno.h>
#include <string.h>

/* It is read apart from the game, since a player's wrong file is no error of the game's. */
static Name read_id(Names *names, const char *zip, Buffer *why) {
    Diagnostics diagnostics = {0};
    Files *files = files_open(names, &diagnostics, NULL);
    const Package *package = files_open_mod(files, NULL, zip);
    const File *file = package ? files_find_in(package, "mod.xml") : NULL;
    Manifest manifest = {0};
    Name id = NULL;
    if (!package)
        buffer_append_text(why, "it cannot be opened as a zip");
    else if (!file)
        buffer_append_text(why, "it has no mod.xml");
    else if (manifest_read(&manifest, files, names, &diagnostics, file))
        id = manifest.id;
    else
        buffer_printf(why, "in its mod.xml, %s", array_last(&diagnostics.current).message);
    manifest_free(&manifest);
    files_close(files);
    diagnostics_free(&diagnostics);
    return id;
}

static bool copy_into_game(Session *session, const char *zip, Name id, Buffer *why) {
    const char *game = files_package(session->content->files, LAYER_GAME)->folder;
    if (!game) {
        buffer_append_text(why, "this game is not a folder");
        return false;
    }
    Buffer path = {0};
    buffer_printf(&path, "%s/mods/%s.zip", game, id);
    char *folder = path_folder(path.bytes);
    Buffer bytes = {0};
    bool copied = disk_read(zip, ZIP_MAX_SIZE, &bytes) && disk_make_folders(folder) &&
                  disk_write(path.bytes, bytes.bytes, bytes.size);
    if (!copied) buffer_append_text(why, strerror(errno));
    buffer_free(&bytes);
    if (copied) session_reload(session, (const char *[]){folder, path.bytes}, 2);
    free(folder);
    buffer_free(&path);
    return copied;
}

static void turn_on(Session *session, Name id, Buffer *answer) {
    const Mod *mod = mods_find(session->content->mods, id);
    if (!mod) {
        buffer_printf(answer, "The mod %s is added, but the game cannot read it.", id);
        return;
    }
    session_choose_mod(session, mod, true);
    session_settle(session);
    settings_write_now(session->settings); /* a page can be closed at any moment */
    if (mod->loaded)
        buffer_printf(answer, "The mod %s is on.", mod->manifest.title);
    else
        buffer_printf(answer, "The mod %s is added, but not loaded: %s.", mod->manifest.title,
                      mod->problem ? mod->problem : "it cannot be turned on");
}

void session_add_mod(Session *session, const char *zip, Buffer *answer) {
    Buffer why = {0};
    Name id = read_id(session->names, zip, &why);
    if (id && copy_into_game(session, zip, id, &why))
        turn_on(session, id, answer);
    else
        buffer_printf(answer, "%s is not added as a mod: %s.", path_name(zip), buffer_text(&why));
    buffer_free(&why);
}
