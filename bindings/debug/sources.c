/* Scripts as an editor knows them: by a path on disk or, in a zip and in the standard library, by
 * their label and a number with which it asks for the text. */
#include "base/text.h"
#include "bindings/debug/debugger.h"

#include <string.h>

static Files *files_of(const Debugger *debugger) {
    return debugger->session->content->files;
}

const File *source_of_label(const Debugger *debugger, const char *label) {
    Name name = names_admit(debugger->session->names, label, strlen(label));
    return files_find_label(files_of(debugger), name);
}

static size_t reference_of(Debugger *debugger, Name label) {
    for (size_t i = 0; i < debugger->sources.count; i++)
        if (debugger->sources.items[i] == label) return i + 1;
    array_push(&debugger->sources, label);
    return debugger->sources.count;
}

/* An editor would open a file twice if it were given another way to it than its own. */
static json_t *path_for_editor(const Debugger *debugger, const File *file, const char *disk_path) {
    array_each (each, &debugger->files)
        if (each->label == file->label && path_is_absolute(each->path))
            return json_of_text(each->path);
    char *whole = path_resolve(disk_path);
    json_t *path = json_of_text(whole ? whole : disk_path);
    free(whole);
    return path;
}

json_t *source_describe(Debugger *debugger, const char *label) {
    const File *file = source_of_label(debugger, label);
    if (!file) return NULL;
    Buffer disk_path = {0};
    json_t *source = json_pack("{so}", "name", json_of_text(path_name(file->path)));
    if (files_disk_path(file, &disk_path)) {
        json_object_set_new(source, "path", path_for_editor(debugger, file, disk_path.bytes));
    } else {
        json_object_set_new(source, "path", json_of_text(file->label));
        json_object_set_new(source, "sourceReference",
                            json_integer((json_int_t)reference_of(debugger, file->label)));
    }
    buffer_free(&disk_path);
    return source;
}

/* The path comes first, because an editor may keep a number from an earlier run. */
const char *source_path(const Debugger *debugger, const json_t *source) {
    const char *path = json_text_at(source, "path");
    json_int_t reference = json_integer_at(source, "sourceReference");
    if (path || reference < 1 || (uint64_t)reference > debugger->sources.count) return path;
    return debugger->sources.items[reference - 1];
}

static const File *find_in_folder(const Package *package, const char *whole_path) {
    char *folder = package->folder ? path_resolve(package->folder) : NULL;
    const File *file = NULL;
    if (folder && text_starts_with(whole_path, folder) && whole_path[strlen(folder)] == '/')
        file = files_find_in(package, whole_path + strlen(folder) + 1);
    free(folder);
    return file;
}

/* Mods come first, as their folders may be inside the game's. */
const File *source_find(const Debugger *debugger, const char *path) {
    char *typed = memory_copy_text(path);
    path_adopt(typed);
    const File *file = path_is_absolute(typed) ? NULL : source_of_label(debugger, typed);
    char *whole = path_resolve(typed);
    for (size_t layer = files_package_count(files_of(debugger)); whole && !file && layer-- > 0;)
        file = find_in_folder(files_package(files_of(debugger), layer), whole);
    free(whole);
    free(typed);
    return file;
}

json_t *on_source(Debugger *debugger, const json_t *arguments, Buffer *why) {
    const char *path = source_path(debugger, json_object_get(arguments, "source"));
    if (!path) path = source_path(debugger, arguments);
    const File *file = path ? source_find(debugger, path) : NULL;
    Buffer text = {0};
    json_t *body = NULL;
    if (file && files_read(files_of(debugger), file, &text))
        body = json_pack("{so ss}", "content", json_of_text(buffer_text(&text)), "mimeType",
                         "text/x-lua");
    else
        buffer_append_text(why, "the game has no such file");
    buffer_free(&text);
    return body;
}
