/* Finds images and sounds by the names that XML and scripts use; images.h gives the rules. */
#pragma once
#include "content/images.h"
#include "content/schema.h"

typedef struct Assets Assets;

Assets *assets_create(Names *names, Diagnostics *diagnostics, Files *files);
void assets_destroy(Assets *assets);
void assets_refresh(Assets *assets, const FileList *changed);

/* These two warn of a missing one, unless that has been done. */
const Image *assets_image(Assets *assets, Name name, Source asked_by);
const File *assets_sound(Assets *assets, Name name, Source asked_by);
void assets_define_image(Assets *assets, Name name, const ImageFrame *frames, size_t count);
/* Warns, each time, if there is no such image or sound. It reads no file. */
void assets_check(Assets *assets, Diagnostics *diagnostics, PropertyType type, const char *name,
                  Source source);
/* Reports each image under assets/ whose header is not that of one. */
void assets_check_images(Assets *assets);
bool assets_is_sound(const char *path);
bool assets_is_media(const char *path); /* by its extension: an image or a sound */
