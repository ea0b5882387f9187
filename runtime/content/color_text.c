#include "content/color_text.h"

#include "base/memory.h"

#include <strings.h>

static const struct {
    const char *name;
    uint32_t color;
} COLORS[] = {{"white", 0xffffffff},  {"black", 0x000000ff},   {"red", 0xff0000ff},
              {"green", 0x00ff00ff},  {"blue", 0x0000ffff},    {"yellow", 0xffff00ff},
              {"cyan", 0x00ffffff},   {"magenta", 0xff00ffff}, {"orange", 0xffa500ff},
              {"purple", 0x800080ff}, {"gray", 0x808080ff},    {"grey", 0x808080ff},
              {"transparent", 0}};

/* One more than each digit's worth, and zero for what is no digit. */
// clang-format off
static const uint8_t DIGITS[256] = {
    ['0'] = 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
    ['A'] = 11, 12, 13, 14, 15, 16,
    ['a'] = 11, 12, 13, 14, 15, 16};
// clang-format on

static bool read_name(const char *text, uint32_t *color) {
    for (size_t i = 0; i < COUNT_OF(COLORS); i++) {
        *color = COLORS[i].color;
        if (strcasecmp(text, COLORS[i].name) == 0) return true;
    }
    return false;
}

/* Draw hooks give a colour for each thing in each frame, so this is kept quicker than a lookup. */
bool color_read(const char *text, uint32_t *color) {
    if (*text++ != '#') return read_name(text - 1, color);
    uint32_t digits = 0;
    size_t length = 0;
    for (; DIGITS[(unsigned char)text[length]]; length++)
        digits = digits << 4 | (DIGITS[(unsigned char)text[length]] - 1U);
    if (text[length] || (length != 3 && length != 4 && length != 6 && length != 8)) return false;
    if (length == 3) digits = digits << 4 | 0xf;
    if (length == 6) digits = digits << 8 | 0xff;
    if (length <= 4)
        digits = 0x11 * ((digits & 0xf000) << 12 | (digits & 0xf00) << 8 | (digits & 0xf0) << 4 |
                         (digits & 0xf));
    *color = digits;
    return true;
}
