#include "files/zip_writer.h"

#include <zip.h>

enum { FIRST_OF_2000 = 20 << 9 | 1 << 5 | 1, NOON = 12 << 11, COMPRESSION_LEVEL = 6 };

ZipFile *zip_files_add(ZipFiles *files, const char *path) {
    array_push(files, (ZipFile){memory_copy_text(path)});
    return &array_last(files);
}

void zip_files_free(ZipFiles *files) {
    array_each (file, files) {
        free(file->path);
        buffer_free(&file->bytes);
    }
    array_free(files);
}

static bool add_file(zip_t *zip, const ZipFile *file) {
    zip_source_t *source = zip_source_buffer(zip, file->bytes.bytes, file->bytes.size, 0);
    zip_int64_t index = zip_file_add(zip, file->path, source, ZIP_FL_ENC_GUESS);
    if (index < 0) {
        zip_source_free(source);
        return false;
    }
    zip_uint32_t unix_mode = file->is_program ? 0100755 : 0100644;
    return zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, unix_mode << 16) == 0 &&
           zip_file_set_dostime(zip, index, NOON, FIRST_OF_2000, 0) == 0 &&
           zip_set_file_compression(zip, index, ZIP_CM_DEFLATE, COMPRESSION_LEVEL) == 0;
}

static void append_source(Buffer *bytes, zip_source_t *source) {
    zip_stat_t status;
    if (zip_source_stat(source, &status) != 0 || zip_source_open(source) != 0) return;
    zip_source_read(source, buffer_extend(bytes, status.size), status.size);
    zip_source_close(source);
}

bool zip_files_write(const ZipFiles *files, Buffer *bytes, Buffer *why) {
    zip_source_t *output = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *zip = zip_open_from_source(output, ZIP_TRUNCATE, NULL);
    bool fine = zip != NULL;
    if (zip) zip_source_keep(output); /* or closing the zip would free it */
    for (size_t i = 0; fine && i < files->count; i++)
        fine = add_file(zip, &files->items[i]);
    fine = fine && zip_close(zip) == 0;
    if (fine) {
        append_source(bytes, output);
    } else {
        buffer_append_text(why, zip ? zip_strerror(zip) : "out of memory");
        zip_discard(zip);
    }
    zip_source_free(output);
    return fine;
}
