/* A picture that is one frame, or a grid of them that its name describes: rat@24x16.png has frames
 * of that size, rat@24x16+2.png has 2 pixels between them, and rat@24x16+2+1.png 1 around them all.
 */
#pragma once
#include "content/images/sheet.h"

const char *grid_mark(const char *path); /* its "@", or NULL */
/* False after a report. */
bool grid_read_sheet(Files *files, const File *file, Diagnostics *diagnostics, Sheet *sheet);
