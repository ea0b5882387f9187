#include "base/date.h"

#include "base/calendar.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const WEEKDAYS[] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                       "Thursday", "Friday", "Saturday"};
static const char *const MONTHS[] = {"January",   "February", "March",    "April",
                                     "May",       "June",     "July",     "August",
                                     "September", "October",  "November", "December"};

static int modulo(int64_t number, int divisor) {
    return (int)(number - divide_down(number, divisor) * divisor);
}

Date date_at(int64_t time, int zone_offset) {
    enum { DAYS_IN_400_YEARS = 146097, THURSDAY = 4 };
    int64_t days = divide_down(time + zone_offset, SECONDS_IN_A_DAY);
    int seconds = modulo(time + zone_offset, SECONDS_IN_A_DAY);
    Date date = {.hour = seconds / 3600, .minute = seconds / 60 % 60, .second = seconds % 60};
    date.year = (int)(1970 + divide_down(days * 400, DAYS_IN_400_YEARS) + 1);
    while (calendar_days(date.year, 1, 1) > days)
        date.year--;
    date.month = 12;
    while (calendar_days(date.year, date.month, 1) > days)
        date.month--;
    date.day = (int)(days - calendar_days(date.year, date.month, 0));
    date.weekday = modulo(days + THURSDAY, 7);
    date.year_day = (int)(days - calendar_days(date.year, 1, 1));
    date.zone_offset = zone_offset;
    return date;
}

static int days_since_monday(const Date *date) {
    return (date->weekday + 6) % 7;
}

/* In ISO 8601, a week belongs to the year of its Thursday. */
static Date thursday_of(const Date *date) {
    int day = date->day - days_since_monday(date) + 3;
    return date_at(calendar_days(date->year, date->month, day) * SECONDS_IN_A_DAY, 0);
}

static bool write_number(char *text, int digits, int number) {
    return snprintf(text, DATE_TEXT_SIZE, "%0*d", digits, number) > 0;
}

static bool write_word(char *text, int most_letters, const char *word) {
    return snprintf(text, DATE_TEXT_SIZE, "%.*s", most_letters, word) > 0;
}

/* Each letter of the pattern stands for its own text. */
static bool write_pattern(char *text, const char *pattern, const Date *date) {
    for (size_t length = 0; *pattern; pattern++) {
        char part[DATE_TEXT_SIZE] = {*pattern};
        if (!strchr(" /:-", *pattern)) date_write(part, *pattern, date);
        length += (size_t)snprintf(text + length, DATE_TEXT_SIZE - length, "%s", part);
    }
    return true;
}

static bool write_zone(char *text, int offset) {
    int minutes = abs(offset) / 60;
    return snprintf(text, DATE_TEXT_SIZE, "%c%02d%02d", offset < 0 ? '-' : '+', minutes / 60,
                    minutes % 60) > 0;
}

bool date_write(char text[DATE_TEXT_SIZE], char letter, const Date *date) {
    enum { SHORT = 3, WHOLE = 9 };
    switch (letter) {
    case 'a': return write_word(text, SHORT, WEEKDAYS[date->weekday]);
    case 'A': return write_word(text, WHOLE, WEEKDAYS[date->weekday]);
    case 'b':
    case 'h': return write_word(text, SHORT, MONTHS[date->month - 1]);
    case 'B': return write_word(text, WHOLE, MONTHS[date->month - 1]);
    case 'c': return write_pattern(text, "a b e T Y", date);
    case 'C': return write_number(text, 2, (int)divide_down(date->year, 100));
    case 'd': return write_number(text, 2, date->day);
    case 'D':
    case 'x': return write_pattern(text, "m/d/y", date);
    case 'e': return snprintf(text, DATE_TEXT_SIZE, "%2d", date->day) > 0;
    case 'F': return write_pattern(text, "Y-m-d", date);
    case 'g': return write_number(text, 2, modulo(thursday_of(date).year, 100));
    case 'G': return write_number(text, 1, thursday_of(date).year);
    case 'H': return write_number(text, 2, date->hour);
    case 'I': return write_number(text, 2, (date->hour + 11) % 12 + 1);
    case 'j': return write_number(text, 3, date->year_day + 1);
    case 'm': return write_number(text, 2, date->month);
    case 'M': return write_number(text, 2, date->minute);
    case 'n': return write_word(text, WHOLE, "\n");
    case 'p': return write_word(text, WHOLE, date->hour < 12 ? "AM" : "PM");
    case 'r': return write_pattern(text, "I:M:S p", date);
    case 'R': return write_pattern(text, "H:M", date);
    case 'S': return write_number(text, 2, date->second);
    case 't': return write_word(text, WHOLE, "\t");
    case 'T':
    case 'X': return write_pattern(text, "H:M:S", date);
    case 'u': return write_number(text, 1, days_since_monday(date) + 1);
    case 'U': return write_number(text, 2, (date->year_day + 7 - date->weekday) / 7);
    case 'V': return write_number(text, 2, thursday_of(date).year_day / 7 + 1);
    case 'w': return write_number(text, 1, date->weekday);
    case 'W': return write_number(text, 2, (date->year_day + 7 - days_since_monday(date)) / 7);
    case 'y': return write_number(text, 2, modulo(date->year, 100));
    case 'Y': return write_number(text, 1, date->year);
    case 'z': return write_zone(text, date->zone_offset);
    case 'Z':
        return date->zone_offset ? write_zone(text, date->zone_offset)
                                 : write_word(text, WHOLE, "GMT");
    case '%': return write_word(text, WHOLE, "%");
    default: return false;
    }
}
