#include "content/images/formats.h"

#include "base/text.h"

#include <string.h>

typedef struct {
    const char *description, *extension;
    const char *signature; /* may be NULL */
    size_t offset;
} ForeignFormat;

static const ForeignFormat FOREIGN_FORMATS[] = {
    {"a Photoshop file", ".psd", "8BPS"},
    {"a Photoshop file", ".psb"},
    {"a GIMP file", ".xcf", "gimp xcf"},
    {"a Krita file", ".kra", "mimetypeapplication/x-krita", 30},
    {"an OpenRaster file", ".ora", "mimetypeimage/openraster", 30},
    {"a Paint.NET file", ".pdn", "PDN3"},
    {"a Clip Studio file", ".clip", "CSFCHUNK"},
    {"a Procreate file", ".procreate"},
    {"a Pixelorama file", ".pxo"},
    {"a Pyxel Edit file", ".pyxel"},
    {"a Piskel file", ".piskel"},
    {"an SVG drawing", ".svg", "<svg"},
    {"a WebP image", ".webp", "WEBP", 8},
    {"an AVIF image", ".avif", "ftypavif", 4},
    {"a TIFF image", ".tif", "II*"},
    {"a TIFF image", ".tiff"},
    {"a TGA image", ".tga"},
    {"a DDS texture", ".dds", "DDS "},
};

bool path_is_picture(const char *path) {
    return text_ends_with(path, ".png") || text_ends_with(path, ".jpg") ||
           text_ends_with(path, ".jpeg") || text_ends_with(path, ".gif") ||
           text_ends_with(path, ".bmp");
}

bool path_is_aseprite(const char *path) {
    return text_ends_with(path, ".aseprite") || text_ends_with(path, ".ase");
}

bool path_is_image(const char *path) {
    return path_is_picture(path) || path_is_aseprite(path);
}

size_t length_without_image_type(const char *path) {
    bool has_type = path_is_image(path) || foreign_format_of_path(path);
    return has_type ? (size_t)(strrchr(path, '.') - path) : strlen(path);
}

const char *foreign_format_of_path(const char *path) {
    for (size_t i = 0; i < COUNT_OF(FOREIGN_FORMATS); i++)
        if (text_ends_with(path, FOREIGN_FORMATS[i].extension))
            return FOREIGN_FORMATS[i].description;
    return NULL;
}

void report_not_an_image(Diagnostics *diagnostics, const File *file) {
    Source source = {file->label};
    char start[64] = {0};
    files_peek(file, start, sizeof start);
    for (size_t i = 0; i < COUNT_OF(FOREIGN_FORMATS); i++) {
        const ForeignFormat *format = &FOREIGN_FORMATS[i];
        if (!format->signature ||
            memcmp(start + format->offset, format->signature, strlen(format->signature)) != 0)
            continue;
        report_error(diagnostics, source, "this is %s, " NOT_READ_ADVICE, format->description);
        return;
    }
    report_error(diagnostics, source, "this is not %s",
                 path_is_aseprite(file->path) ? "an Aseprite file"
                                              : "a PNG, JPEG, GIF or BMP image");
}
