/* Shows the errors that stand, over the game, until they are fixed. Warnings wait behind a badge.
 */
#pragma once
#include "editor/ui.h"
#include "session/session.h"

/* Set `session`, and leave the rest zero. */
typedef struct {
    Session *session;
    bool unfolded;
    size_t shown;     /* by index in the current diagnostics */
    uint64_t errors;  /* a hash of those that stood in the last frame */
    Source excerpted; /* what `excerpt` is of */
    double excerpt_time;
    int first_line;
    Buffer excerpt; /* a few lines of that file */
} Problems;

void problems_update(Problems *problems);
void problems_show(Problems *problems, Ui *ui, Box room);
void problems_free(Problems *problems);
