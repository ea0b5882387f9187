/* troupe pack: checks, then writes a mod's zip, or a folder with a game and this program. */
#include "base/text.h"
#include "cli/authoring.h"
#include "cli/shipped.h"
#include "files/zip_writer.h"
#include "platform/platform.h"
#include "xml/xml_text.h"

#include <errno.h>
#include <string.h>

static bool write_mod(Content *content, const Mod *mod, const char *folder, const char *name) {
    FileList files = {0};
    list_shipped(mod->package, &files);
    ZipFiles zipped = {0};
    size_t total = 0;
    bool fine = true;
    for (size_t i = 0; fine && i < files.count; i++) {
        ZipFile *file = zip_files_add(&zipped, files.items[i]->path);
        fine = files_read(content->files, files.items[i], &file->bytes);
        total += file->bytes.size;
        if (total <= ZIP_MAX_SIZE && zipped.count <= ZIP_MAX_ENTRIES) continue;
        report_error(content->diagnostics, mod->manifest.source,
                     "a mod's zip holds at most %d MiB, in %d files", ZIP_MAX_SIZE >> 20,
                     ZIP_MAX_ENTRIES);
        fine = false;
    }
    Buffer bytes = {0};
    Buffer why = {0};
    fine = fine && zip_files_write(&zipped, &bytes, &why) &&
           write_output(content->diagnostics, folder, name, &bytes);
    if (why.size)
        report_error(content->diagnostics, NO_SOURCE, "cannot zip %s: %s", name, why.bytes);
    zip_files_free(&zipped);
    buffer_free(&bytes);
    buffer_free(&why);
    array_free(&files);
    return fine;
}

static bool names_folder(const char *output) {
    return disk_is_folder(output) || text_ends_with(output, "/");
}

static void pack_mod(Content *content, const Mod *mod, const char *output) {
    Buffer path = {0};
    if (output) buffer_append_text(&path, output);
    if (output && names_folder(output) && !text_ends_with(output, "/"))
        buffer_append_text(&path, "/");
    if (!output || names_folder(output))
        buffer_printf(&path, "%s-%s.zip", mod->manifest.id, mod->manifest.version);
    if (write_mod(content, mod, NULL, path.bytes)) puts(path.bytes);
    buffer_free(&path);
}

static void set_in_manifest(XmlText *text, const char *name, const char *value) {
    const XmlNode *child = xml_child(xml_text_root(text), name);
    if (child)
        xml_text_set_content(text, child, value);
    else
        xml_text_set_attribute(text, xml_text_root(text), name, value);
}

/* The id is written out, since by default it would follow the folder's name. */
static bool write_manifest(Content *content, const File *file, const char *folder) {
    Buffer original = {0};
    Buffer changed = {0};
    Buffer why = {0};
    if (file)
        files_read(content->files, file, &original);
    else
        buffer_append_text(&original, "<Game/>\n");
    XmlText *text =
        xml_text_open(content->names, NULL, buffer_text(&original), original.size, &why);
    int line;
    if (text) {
        set_in_manifest(text, "id", content->game.id);
        set_in_manifest(text, "developer_tools", "false");
        xml_text_result(text, &changed, &line, &why);
        xml_text_close(text);
    }
    if (why.size) report_error(content->diagnostics, content->game.source, "%s", why.bytes);
    bool written = !why.size && write_output(content->diagnostics, folder, "game.xml", &changed);
    buffer_free(&original);
    buffer_free(&changed);
    buffer_free(&why);
    return written;
}

static bool write_game(Content *content, const char *folder) {
    const Package *game = files_package(content->files, LAYER_GAME);
    const File *manifest = files_find_in(game, "game.xml");
    FileList files = {0};
    list_shipped(game, &files);
    Buffer bytes = {0};
    bool fine = write_manifest(content, manifest, folder);
    array_each (file, &files) {
        buffer_truncate(&bytes, 0);
        if (*file == manifest) continue;
        fine = fine && files_read(content->files, *file, &bytes) &&
               write_output(content->diagnostics, folder, (*file)->path, &bytes);
    }
    for (size_t i = 0; fine && i < mods_count(content->mods); i++) {
        const Mod *mod = mods_at(content->mods, i);
        buffer_truncate(&bytes, 0);
        buffer_printf(&bytes, "mods/%s.zip", mod->manifest.id);
        fine = write_mod(content, mod, folder, bytes.bytes);
    }
    buffer_free(&bytes);
    array_free(&files);
    return fine;
}

/* It tells players what their system needs. */
static bool write_readme(Content *content, const char *folder) {
    if (folder_has(folder, "README.txt")) return true;
    const File *file =
        files_find_in(files_package(content->files, LAYER_STD), "templates/pack/README.txt");
    Buffer bytes = {0};
    bool written = files_read(content->files, file, &bytes) &&
                   write_output(content->diagnostics, folder, "README.txt", &bytes);
    buffer_free(&bytes);
    return written;
}

static bool write_program(Content *content, const char *folder) {
    /* The game's folder is beside it, under the name "game". */
    const char *name = names_alike(content->game.id, "game") ? "play" : content->game.id;
    Buffer bytes = {0};
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", folder, name);
    char *program = path_of_program();
    bool copied = program && disk_read(program, FILE_MAX_SIZE, &bytes) &&
                  disk_write(path.bytes, bytes.bytes, bytes.size) &&
                  disk_make_executable(path.bytes);
    if (copied)
        puts(path.bytes);
    else
        report_error(content->diagnostics, NO_SOURCE, "cannot write %s: %s", path.bytes,
                     strerror(errno));
    buffer_free(&bytes);
    buffer_free(&path);
    free(program);
    return copied;
}

static void pack_game(Content *content, const char *output) {
    Buffer folder = {0};
    Buffer game = {0};
    buffer_printf(&folder, "%s%s", output ? "" : "dist/", output ? output : content->game.id);
    buffer_printf(&game, "%s/game", folder.bytes);
    if (folder_has(folder.bytes, "game") || folder_has(folder.bytes, content->game.id))
        report_error(content->diagnostics, NO_SOURCE,
                     "%s already holds a game; remove it, or choose another place with --output",
                     folder.bytes);
    else if (write_game(content, game.bytes) && write_readme(content, folder.bytes))
        write_program(content, folder.bytes);
    buffer_free(&folder);
    buffer_free(&game);
}

int command_pack(const Options *options) {
    if (!options->game && !options->mods.count) return usage_error("pack needs a game or a --mod");
    /* This keeps a slip from writing a zip over some other file. */
    const char *output = options->output;
    if (options->mods.count && output && !names_folder(output) && !text_ends_with(output, ".zip"))
        return usage_error("a mod's --output is a folder or ends in .zip, and '%s' is neither",
                           output);
    Session *session = open_and_check(options);
    if (!session) return EXIT_REPORTED;
    const Mod *mod = named_mod(session, options);
    if (session->diagnostics.errors)
        report_note(&session->diagnostics, NO_SOURCE,
                    "nothing was packed, because of the errors above");
    else if (mod)
        pack_mod(session->content, mod, output);
    else
        pack_game(session->content, output);
    return command_close(session);
}
