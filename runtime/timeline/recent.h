/* A recording of the last few minutes, kept in memory. Two run at once, and every so often the
 * older gives way to a new one that begins from a save, so the older always has minutes in it. */
#pragma once
#include "timeline/recording.h"
#include "timeline/settings.h"
#include "timeline/slots.h"

enum { RECENT_SECONDS = 120 };

typedef struct Recent Recent;

Recent *recent_create(Simulation *simulation, Settings *settings, Slots *slots,
                      const Beginning *beginning);
void recent_add_tick(Recent *recent, const InputFrame *input, const Buffer *journal);
bool recent_write(Recent *recent, const char *path); /* false with the cause in errno */
void recent_destroy(Recent *recent);                 /* takes NULL */
