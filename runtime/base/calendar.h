/* The Gregorian calendar, by arithmetic alone, so that it is the same on every system. */
#pragma once
#include "base/buffer.h"

#include <stdint.h>

/* What a game takes for the date. All zero is the fixed one, for runs that must repeat. */
typedef struct {
    int64_t start;       /* at tick zero, in seconds since 2000 began */
    int64_t zone_offset; /* seconds by which local time is ahead of UTC */
} Calendar;

enum { START_OF_2000 = 946684800, SECONDS_IN_A_DAY = 24 * 60 * 60 };

static inline void buffer_put_calendar(Buffer *buffer, Calendar calendar) {
    buffer_put_signed(buffer, calendar.start);
    buffer_put_signed(buffer, calendar.zone_offset);
}

static inline Calendar reader_calendar(Reader *reader) {
    Calendar calendar = {.start = reader_signed(reader) % ((int64_t)1 << 40)};
    calendar.zone_offset = reader_signed(reader) % SECONDS_IN_A_DAY;
    return calendar;
}

static inline int64_t divide_down(int64_t number, int64_t divisor) {
    return number / divisor - (number % divisor < 0);
}

/* Days since 1 January 1970. A month or a day outside its range carries over. */
static inline int64_t calendar_days(int64_t year, int64_t month, int64_t day) {
    enum { DAYS_FROM_MARCH_OF_YEAR_ZERO = 719468 };
    /* Years begin in March here, which puts the leap day last. */
    int64_t months = year * 12 + month - 3;
    int64_t years = divide_down(months, 12);
    int64_t leap_days = divide_down(years, 4) - divide_down(years, 100) + divide_down(years, 400);
    int64_t days_before_month = (153 * (months - years * 12) + 2) / 5;
    return years * 365 + leap_days + days_before_month + day - 1 - DAYS_FROM_MARCH_OF_YEAR_ZERO;
}
