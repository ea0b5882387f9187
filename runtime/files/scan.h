/* Finds changed files by looking at them again and again, which works on any file system. It works
 * in short slices, so a round over a large or slow folder lasts longer. */
#pragma once
#include "base/buffer.h"

typedef struct Scan Scan;
typedef void ScanVisitor(void *context, const char *path);

Scan *scan_create(void);
/* Its subfolders are not scanned. False if it was added before. */
bool scan_add_folder(Scan *scan, const char *folder);
/* Visits what is new, changed or gone, once it has stayed so for a moment. Call it every frame. */
void scan_continue(Scan *scan, ScanVisitor *visit, void *context);
void scan_accept(Scan *scan, const char *path); /* its present state is no news */
void scan_destroy(Scan *scan);
