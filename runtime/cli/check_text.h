/* Mistakes in a game's texts and their translations. */
#pragma once
#include "cli/phrases.h"
#include "media/text/font.h"

/* Reads every translation. Warns of letters that no font has, of tags that cannot be shown, and of
 * placeholders that a translation has made up. */
void check_text(const Phrases *phrases, Fonts *fonts);
