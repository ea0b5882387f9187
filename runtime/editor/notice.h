/* Tells a player, for a few seconds, that the game has had an error and where the report is. It
 * takes the place of the editor in a game without developer tools. */
#pragma once
#include "media/media.h"

typedef struct Notice Notice;

Notice *notice_create(Media *media, const char *report_folder);
void notice_show(Notice *notice);
void notice_destroy(Notice *notice); /* takes NULL */
