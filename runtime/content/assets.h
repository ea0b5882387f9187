/* Finds images and sounds by the names that XML and scripts use; images.h gives the rules. */
#pragma once
#include "content/images.h"
#include "content/schema.h"

typedef struct Assets Assets;

Assets *assets_create(Names *names, Diagnostics *diagnostics, Files *files);
void assets_destroy(Assets *assets);
void assets_refresh(Assets *assets, const FileList *changed);
uint32_t assets_revision(const Assets *assets); /* grows when any image may have changed */

/* These two warn of a missing one, unless that has been done. */
const Image *assets_image(Assets *assets, Name name, Source asked_by);
const Image *assets_image_quietly(Assets *assets, Name name); /* with no warning */
const File *assets_sound(Assets *assets, Name name, Source asked_by);
void assets_define_image(Assets *assets, Name name, const ImageFrame *frames, size_t count);
/* Warns, each time, if there is no such image or sound. It reports nothing else. */
void assets_check(Assets *assets, Diagnostics *diagnostics, PropertyType type, const char *name,
                  Source source);
/* Reports each image, atlas and other JSON file under assets/ that cannot be read. */
void assets_check_images(Assets *assets);
/* Appends the shortest name of each image or sound, and of each folder of frames and each part. */
typedef ARRAY(Name) AssetNames;
void assets_list(Assets *assets, PropertyType type, AssetNames *found);
bool assets_is_sound(const char *path);
bool assets_is_media(const char *path); /* by its extension: an image or a sound */
