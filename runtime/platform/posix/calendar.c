#include "platform/platform.h"

#include <time.h>

int64_t clock_calendar(void) {
    return time(NULL);
}

int clock_zone_offset(int64_t when) {
    struct tm local;
    return localtime_r(&(time_t){when}, &local) ? (int)local.tm_gmtoff : 0;
}
