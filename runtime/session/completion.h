/* What Tab does in a console, on the terminal or in the window. */
#pragma once
#include "timeline/host.h"

/* Appends to `addition` the letters that certainly follow `typed`. If there are none, it appends
 * the words that could, separated by spaces, to `choices`. */
void completion_find(ScriptHost *scripts, const char *typed, Buffer *addition, Buffer *choices);
