/* What a game without developer tools keeps beside its saves, for a player to send to its maker:
 * a log of its diagnostics, and recordings that end with the last error and with the last run. */
#pragma once
#include "session/session.h"

typedef struct Reports Reports;

/* It moves what the session's transcript holds, now and later, into the log. */
Reports *reports_open(Session *session);
/* Between ticks. True if a new error has been reported since the last call. */
bool reports_update(Reports *reports);
void reports_close(Reports *reports); /* takes NULL */
