/* A game's or a mod's own files, as they are shipped. */
#include "cli/pack/pack.h"
#include "content/shipped.h"
#include "xml/xml_text.h"

bool pack_zip(Content *content, const ZipFiles *files, Buffer *zip) {
    Buffer why = {0};
    bool fine = zip_files_write(files, zip, &why);
    if (!fine) report_error(content->diagnostics, NO_SOURCE, "cannot make a zip: %s", why.bytes);
    buffer_free(&why);
    return fine;
}

/* For a zip that Troupe itself will open. */
static bool zip_within_limits(Content *content, Source source, const ZipFiles *files, Buffer *zip) {
    uint64_t total = 0;
    for (size_t i = 0; i < files->count; i++)
        total += files->items[i].bytes.size;
    if (total <= ZIP_MAX_SIZE && files->count <= ZIP_MAX_ENTRIES)
        return pack_zip(content, files, zip);
    report_error(content->diagnostics, source, "its zip may hold at most %d MiB, in %d files",
                 ZIP_MAX_SIZE >> 20, ZIP_MAX_ENTRIES);
    return false;
}

static bool add_shipped(Content *content, const Package *package, const File *except,
                        ZipFiles *files) {
    FileList shipped = {0};
    list_shipped(content->files, package, &shipped);
    bool fine = true;
    array_each (file, &shipped)
        if (fine && *file != except)
            fine = files_read(content->files, *file, &zip_files_add(files, (*file)->path)->bytes);
    array_free(&shipped);
    return fine;
}

bool pack_mod_zip(Content *content, const Mod *mod, Buffer *zip) {
    ZipFiles files = {0};
    bool fine = add_shipped(content, mod->package, NULL, &files) &&
                zip_within_limits(content, mod->manifest.source, &files, zip);
    zip_files_free(&files);
    return fine;
}

static void set_in_manifest(XmlText *text, const char *name, const char *value) {
    const XmlNode *child = xml_child(xml_text_root(text), name);
    if (child)
        xml_text_set_content(text, child, value);
    else
        xml_text_set_attribute(text, xml_text_root(text), name, value);
}

/* The id is written out, since by default it would follow the folder's name. */
static bool write_manifest(const Pack *pack, const File *file, Buffer *changed) {
    Content *content = pack->content;
    Buffer original = {0};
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
        set_in_manifest(text, "developer_tools", pack->options->developer_tools ? "true" : "false");
        XmlText *result = xml_text_result(text, &line, &why);
        const Buffer *bytes = result ? xml_text_bytes(result) : NULL;
        if (bytes) buffer_append(changed, bytes->bytes, bytes->size);
        xml_text_close(result);
        xml_text_close(text);
    }
    bool fine = !why.size;
    if (!fine) report_error(content->diagnostics, content->game.source, "%s", why.bytes);
    buffer_free(&original);
    buffer_free(&why);
    return fine;
}

static bool gather_game(const Pack *pack, ZipFiles *files) {
    Content *content = pack->content;
    const Package *game = files_package(content->files, LAYER_GAME);
    const File *manifest = files_find_in(game, "game.xml");
    bool fine = write_manifest(pack, manifest, &zip_files_add(files, "game.xml")->bytes) &&
                add_shipped(content, game, manifest, files);
    for (size_t i = 0; fine && i < mods_count(content->mods); i++) {
        const Mod *mod = mods_at(content->mods, i);
        Buffer path = {0};
        buffer_printf(&path, "mods/%s.zip", mod->manifest.id);
        fine = pack_mod_zip(content, mod, &zip_files_add(files, path.bytes)->bytes);
        buffer_free(&path);
    }
    return fine;
}

bool pack_game_zip(Pack *pack, Buffer *zip) {
    ZipFiles files = {0};
    bool fine = gather_game(pack, &files) &&
                zip_within_limits(pack->content, pack->content->game.source, &files, zip);
    zip_files_free(&files);
    return fine;
}

bool pack_add_game_folder(Pack *pack) {
    ZipFiles files = {0};
    bool fine = gather_game(pack, &files);
    array_each (file, &files) {
        Buffer path = {0};
        buffer_printf(&path, "game/%s", file->path);
        free(file->path);
        array_push(&pack->files, (ZipFile){path.bytes, file->bytes});
    }
    array_free(&files);
    return fine;
}
