/* Which lines differ between two versions of a text. */
#pragma once
#include "base/array.h"
#include "base/buffer.h"

/* Whole lines, as bytes from `start` up to `end` in each version. */
typedef struct {
    size_t old_start, old_end, new_start, new_end;
} Hunk;

typedef ARRAY(Hunk) Hunks;

/* In order. A changed line counts as one difference and not as two, so that among rows of tiles
 * that look alike each keeps its place. The caller frees the array. */
Hunks text_diff(const Buffer *old, const Buffer *new);
