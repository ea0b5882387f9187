/* Ukkonen's edit distance, over lines. A diagonal is a new line's number less an old line's. */
#include "editor/documents/text_diff.h"

#include <string.h>

/* Past this, all from the first difference to the last is one hunk. */
enum { MAX_DIFFERENCES = 1000 };

typedef struct {
    const char *bytes;
    ARRAY(size_t) starts; /* of each line, and then the end */
    int count;
} Lines;

static Lines split_lines(const Buffer *text) {
    Lines lines = {buffer_text(text)};
    for (size_t start = 0; start < text->size; lines.count++) {
        array_push(&lines.starts, start);
        const char *end = memchr(lines.bytes + start, '\n', text->size - start);
        start = end ? (size_t)(end + 1 - lines.bytes) : text->size;
    }
    array_push(&lines.starts, text->size);
    return lines;
}

typedef struct {
    Lines old, new;
    /* For each number of differences, and each diagonal within that many of zero: how many old
     * lines can be got through, or -1. */
    ARRAY(int) reach;
} Diff;

static bool are_equal(const Diff *diff, int old_line, int new_line) {
    const size_t *old = &diff->old.starts.items[old_line];
    const size_t *new = &diff->new.starts.items[new_line];
    return old[1] - old[0] == new[1] - new[0] &&
           memcmp(diff->old.bytes + *old, diff->new.bytes + *new, old[1] - old[0]) == 0;
}

static int reach_of(const Diff *diff, int differences, int diagonal) {
    if (abs(diagonal) > differences) return -1;
    return diff->reach.items[differences * differences + differences + diagonal];
}

/* The old line that is reached just after one more difference, or -1; and from which diagonal. */
static int best_step(const Diff *diff, int differences, int diagonal, int *from) {
    enum { CHANGED = 0, ADDED = -1, REMOVED = 1 };
    static const int STEPS[] = {CHANGED, ADDED, REMOVED};
    int best = -1;
    for (size_t i = 0; i < sizeof STEPS / sizeof *STEPS; i++) {
        int before = reach_of(diff, differences - 1, diagonal + STEPS[i]);
        int line = before + (STEPS[i] != ADDED);
        if (before < 0 || line <= best) continue;
        if (line > diff->old.count || line + diagonal > diff->new.count) continue;
        best = line;
        *from = diagonal + STEPS[i];
    }
    return best;
}

/* -1 past the limit. */
static int count_differences(Diff *diff) {
    for (int differences = 0; differences <= MAX_DIFFERENCES; differences++) {
        for (int diagonal = -differences; diagonal <= differences; diagonal++) {
            int from = 0;
            int line = differences ? best_step(diff, differences, diagonal, &from) : 0;
            while (line >= 0 && line < diff->old.count &&
                   line + diagonal < diff->new.count &&are_equal(diff, line, line + diagonal))
                line++;
            array_push(&diff->reach, line);
        }
        if (reach_of(diff, differences, diff->new.count - diff->old.count) == diff->old.count)
            return differences;
    }
    return -1;
}

static Hunk hunk_of(const Diff *diff, int old_start, int old_end, int new_start, int new_end) {
    const size_t *old = diff->old.starts.items;
    const size_t *new = diff->new.starts.items;
    return (Hunk){old[old_start], old[old_end], new[new_start], new[new_end]};
}

static Hunk one_hunk(const Diff *diff) {
    int start = reach_of(diff, 0, 0);
    int old_end = diff->old.count;
    int new_end = diff->new.count;
    while (old_end > start && new_end > start && are_equal(diff, old_end - 1, new_end - 1))
        old_end--, new_end--;
    return hunk_of(diff, start, old_end, start, new_end);
}

static int compare_hunks(const void *a, const void *b) {
    const Hunk *left = a;
    const Hunk *right = b;
    return (left->old_start > right->old_start) - (left->old_start < right->old_start);
}

Hunks text_diff(const Buffer *old, const Buffer *new) {
    Diff diff = {split_lines(old), split_lines(new)};
    Hunks hunks = {0};
    int differences = count_differences(&diff);
    if (differences < 0) array_push(&hunks, one_hunk(&diff));
    for (int diagonal = diff.new.count - diff.old.count; differences > 0; differences--) {
        int from = 0;
        int end = best_step(&diff, differences, diagonal, &from);
        int start = reach_of(&diff, differences - 1, from);
        Hunk hunk = hunk_of(&diff, start, end, start + from, end + diagonal);
        if (hunks.count && array_last(&hunks).old_start == hunk.old_end) {
            Hunk next = array_pop(&hunks);
            hunk.old_end = next.old_end;
            hunk.new_end = next.new_end;
        }
        array_push(&hunks, hunk);
        diagonal = from;
    }
    array_sort(&hunks, compare_hunks);
    array_free(&diff.old.starts);
    array_free(&diff.new.starts);
    array_free(&diff.reach);
    return hunks;
}
