#include "platform/platform.h"

#include <time.h>

void clock_append_utc(Buffer *text) {
    char date[64];
    time_t now = clock_calendar();
    buffer_append(text, date, strftime(date, sizeof date, "%Y-%m-%d %H:%M:%S UTC", gmtime(&now)));
}
