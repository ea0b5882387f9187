/* Turns Troupe's program for Windows into a game's, with no compiler. */
#pragma once
#include "base/buffer.h"

enum { WINDOWS_ICON_COUNT = 5 };
extern const int WINDOWS_ICON_SIDES[WINDOWS_ICON_COUNT];

typedef struct {
    const char *title, *version;
    Buffer icons[WINDOWS_ICON_COUNT]; /* PNG files of those sides, or all empty */
} WindowsBrand;

/* The program then opens no console, and Explorer shows the title, the version and the icon. False
 * if it is not a 64-bit program without resources. */
bool windows_program_brand(Buffer *program, const WindowsBrand *brand);

bool windows_allows_path(const char *path);
