/* Which files are images, and what to say of those that are in a format that Troupe does not read.
 */
#pragma once
#include "files/files.h"

bool path_is_picture(const char *path); /* PNG, JPEG, GIF or BMP */
bool path_is_aseprite(const char *path);
bool path_is_image(const char *path); /* either of those */
size_t length_without_image_type(const char *path);

#define NOT_READ_ADVICE "which Troupe does not read; export it as PNG"
/* Such as "a Photoshop file", or NULL. */
const char *foreign_format_of_path(const char *path);
/* Says what a file is whose first bytes are not those of an image. */
void report_not_an_image(Diagnostics *diagnostics, const File *file);
