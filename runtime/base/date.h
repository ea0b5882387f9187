/* Dates as text. It is strftime's work in the C locale, which Windows does differently. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

enum { DATE_TEXT_SIZE = 48 };
#define DATE_LARGEST_TIME ((int64_t)1 << 55) /* and its negative; a year then fits an int */

typedef struct {
    int year, month, day, hour, minute, second;
    int weekday;  /* from 0 for Sunday */
    int year_day; /* from 0 */
    int zone_offset;
} Date;

Date date_at(int64_t time, int zone_offset); /* in seconds: since 1970, and ahead of UTC */
/* Writes what a letter after % stands for, such as 'F'. False if C99 has no such letter. */
bool date_write(char text[DATE_TEXT_SIZE], char letter, const Date *date);
