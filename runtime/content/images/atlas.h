/* Atlases in the JSON that Aseprite and TexturePacker write, as a hash or as an array. */
#pragma once
#include "content/images/sheet.h"
#include "content/json_file.h"

bool json_is_atlas(const json_t *root); /* and not some other data */
/* False after a report. */
bool atlas_read(JsonFile *json, Files *files, Names *names, Sheet *sheet);
