#include "base/suggestion.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, replacements and swaps of neighbours each count one. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    unsigned char cost[SUGGESTION_MAX_LENGTH + 1][SUGGESTION_MAX_LENGTH + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best = least(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = least(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            bool swapped = i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                           same_letter(a[i - 2], b[j - 1]);
            cost[i][j] = swapped ? least(best, cost[i - 2][j - 2] + 1) : best;
        }
    }
    return cost[a_length][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
    size_t wrong_length = strlen(suggestion->wrong);
    size_t length = strlen(candidate);
    size_t allowed = least(1 + wrong_length / 4, 3);
    if (wrong_length > SUGGESTION_MAX_LENGTH || length > SUGGESTION_MAX_LENGTH) return;
    if (length > wrong_length + allowed || wrong_length > length + allowed) return;
    size_t distance = edit_distance(suggestion->wrong, wrong_length, candidate, length);
    if (distance > allowed || distance >= length) return;
    /* Ties go by spelling, so the order of the offers does not show. */
    bool tied_and_earlier =
        distance == suggestion->distance && strcmp(candidate, suggestion->best) < 0;
    if (suggestion->best[0] && distance >= suggestion->distance && !tied_and_earlier) return;
    suggestion->distance = distance;
    memcpy(suggestion->best, candidate, length + 1);
}

const char *suggestion_text(Suggestion *suggestion) {
    if (!suggestion->best[0]) return "";
    snprintf(suggestion->text, sizeof suggestion->text, " (did you mean '%s'?)", suggestion->best);
    return suggestion->text;
}
