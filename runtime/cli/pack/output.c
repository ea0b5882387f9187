/* Puts a pack on disk. A list in the folder names what was written, for the next pack to replace.
 */
#include "base/text.h"
#include "cli/pack/pack.h"
#include "platform/platform.h"

#include <errno.h>
#include <string.h>

static const char LIST[] = ".troupe-pack";
static const char ZIP_LINE[] = "(the zip beside this folder)";

typedef struct {
    Diagnostics *diagnostics;
    const char *folder;
    Buffer list; /* the earlier one, with a zero in place of each line's end */
    Map listed;
    Buffer path;
} Output;

static const char *path_of(Output *output, const char *name) {
    buffer_truncate(&output->path, 0);
    buffer_printf(&output->path, "%s/%s", output->folder, name);
    return output->path.bytes;
}

static bool stays_inside(const char *name) {
    return !path_is_absolute(name) && !strchr(name, '\\') && !text_starts_with(name, "../") &&
           !strstr(name, "/../");
}

static void read_list(Output *output) {
    if (!disk_read(path_of(output, LIST), FILE_MAX_SIZE, &output->list)) return;
    for (char *line = output->list.bytes, *end; line && (end = strchr(line, '\n'));
         line = end + 1) {
        *end = '\0';
        if (stays_inside(line)) map_put(&output->listed, text_key(line, end - line), line);
    }
}

static bool is_listed(const Output *output, const char *name) {
    return map_get(&output->listed, text_key(name, strlen(name))) != NULL;
}

static bool may_write(Output *output, const char *path, const char *name) {
    if (is_listed(output, name) || !disk_has(path)) return true;
    report_error(output->diagnostics, NO_SOURCE,
                 "%s is there already, and pack did not write it; remove it, or choose another "
                 "place with --output",
                 path);
    return false;
}

/* With the folders that are left empty. What a player or the author added stays. */
static void remove_listed(Output *output, const char *name) {
    path_of(output, name);
    size_t top = strlen(output->folder);
    while (output->path.size > top && disk_remove(output->path.bytes))
        buffer_truncate(&output->path, strrchr(output->path.bytes, '/') - output->path.bytes);
}

static void remove_earlier(Output *output) {
    const char *end = buffer_text(&output->list) + output->list.size;
    for (const char *line = buffer_text(&output->list); line < end; line += strlen(line) + 1)
        if (is_listed(output, line)) remove_listed(output, line);
}

static bool write_list(Output *output, const ZipFiles *files, bool has_zip) {
    Buffer list = {0};
    for (size_t i = 0; i < files->count; i++)
        buffer_printf(&list, "%s\n", files->items[i].path);
    if (has_zip) buffer_printf(&list, "%s\n", ZIP_LINE);
    bool written = write_output(output->diagnostics, output->folder, LIST, &list);
    buffer_free(&list);
    return written;
}

/* It replaces nothing, so it need not wait for the disk as `disk_write` does for each file. */
static bool create_file(const char *path, const Buffer *bytes) {
    char *folder = path_folder(path);
    FILE *stream = disk_make_folders(folder) ? disk_open(path, "wb") : NULL;
    free(folder);
    if (!stream) return false;
    bool is_whole = fwrite(buffer_text(bytes), 1, bytes->size, stream) == bytes->size;
    return fclose(stream) == 0 && is_whole;
}

static bool write_file(Output *output, const ZipFile *file) {
    const char *path = path_of(output, file->path);
    if (create_file(path, &file->bytes) && (!file->is_program || disk_make_executable(path)))
        return true;
    report_error(output->diagnostics, NO_SOURCE, "cannot write %s: %s", path, strerror(errno));
    return false;
}

/* The author may have put a README of their own in the folder. */
static void keep_own_readme(Output *output, ZipFiles *files) {
    ZipFile *last = &array_last(files);
    if (strcmp(last->path, "README.txt") != 0 || is_listed(output, last->path) ||
        !disk_has(path_of(output, last->path)))
        return;
    free(last->path);
    buffer_free(&last->bytes);
    files->count--;
}

bool pack_write(Pack *pack, const char *folder, const char *zip_path) {
    Output output = {pack->content->diagnostics, folder};
    Buffer zip = {0};
    read_list(&output);
    keep_own_readme(&output, &pack->files);
    bool fine = true;
    array_each (file, &pack->files)
        fine = fine && may_write(&output, path_of(&output, file->path), file->path);
    if (zip_path)
        fine = fine && may_write(&output, zip_path, ZIP_LINE) &&
               pack_zip(pack->content, &pack->files, &zip);

    if (fine) remove_earlier(&output);
    fine = fine && write_list(&output, &pack->files, zip_path || is_listed(&output, ZIP_LINE));
    array_each (file, &pack->files)
        fine = fine && write_file(&output, file);
    if (zip_path) fine = fine && write_output(output.diagnostics, NULL, zip_path, &zip);

    buffer_free(&zip);
    buffer_free(&output.list);
    buffer_free(&output.path);
    map_free(&output.listed);
    return fine;
}
