/* What the commands of edits.h share. A function that gives false or NULL has put the cause in
 * `why`. */
#pragma once
#include "editor/edits.h"

typedef struct {
    Edits *edits;
    Editing editing;
    size_t splices_before;
} Command;

Command command_begin(Edits *edits);
bool command_take_effect(Command *command); /* reloads, and says whether the game took the change */
bool command_end(Command *command, bool worked); /* takes the change back unless it `worked` */

bool edits_refuse(Edits *edits, const char *cause);           /* always false */
bool edits_refuse_for_error(Edits *edits, const char *cause); /* with the latest error's message */
bool edits_confirm(Edits *edits, bool is_shown);
bool edits_can_change_level(Edits *edits);
bool command_refer_to(Command *command, ActorId actor, Value *reference);
const Placement *edits_placement_of(Edits *edits, ActorId id);
