#include "bindings/vm/pattern.h"

#include <ctype.h>
#include <string.h>

enum { DEEPEST_MATCH = 200 };

/* A piece of the pattern that stands for one character: a literal, a dot, a class or a set. */
typedef struct {
    const char *start, *end;
} Item;

static const char *match_here(Matcher *m, const char *at, const char *pattern);

static const char *end_of_set(const Matcher *m, const char *open) {
    const char *first = open[1] == '^' ? open + 2 : open + 1;
    for (const char *p = first; p < m->pattern_end; p++) {
        if (*p == ']' && p != first) return p + 1;
        if (*p == '%') p++;
    }
    luaL_error(m->L, "malformed pattern (missing ']')");
    return m->pattern_end;
}

static Item read_item(const Matcher *m, const char *pattern) {
    if (*pattern == '[') return (Item){pattern, end_of_set(m, pattern)};
    if (*pattern != '%') return (Item){pattern, pattern + 1};
    if (pattern + 1 == m->pattern_end) luaL_error(m->L, "malformed pattern (ends with '%%')");
    return (Item){pattern, pattern + 2};
}

/* Whether %letter takes the character. A capital means the opposite; any other sign, itself. */
static bool class_takes(unsigned char letter, unsigned char c) {
    bool is_capital = letter >= 'A' && letter <= 'Z';
    int takes;
    switch (is_capital ? letter - 'A' + 'a' : letter) {
    case 'a': takes = isalpha(c); break;
    case 'c': takes = iscntrl(c); break;
    case 'd': takes = isdigit(c); break;
    case 'g': takes = isgraph(c); break;
    case 'l': takes = islower(c); break;
    case 'p': takes = ispunct(c); break;
    case 's': takes = isspace(c); break;
    case 'u': takes = isupper(c); break;
    case 'w': takes = isalnum(c); break;
    case 'x': takes = isxdigit(c); break;
    case 'z': takes = c == 0; break; /* from Lua 5.1, and still in many libraries */
    default: return letter == c;
    }
    return (takes != 0) != is_capital;
}

static bool set_takes(Item set, unsigned char c) {
    bool is_negated = set.start[1] == '^';
    const unsigned char *p = (const unsigned char *)set.start + (is_negated ? 2 : 1);
    const unsigned char *close = (const unsigned char *)set.end - 1;
    while (p < close) {
        bool takes;
        if (p[0] == '%') {
            takes = class_takes(p[1], c);
            p += 2;
        } else if (p[1] == '-' && p + 2 < close) {
            takes = p[0] <= c && c <= p[2];
            p += 3;
        } else {
            takes = *p++ == c;
        }
        if (takes) return !is_negated;
    }
    return is_negated;
}

static inline bool item_takes(const Matcher *m, Item item, const char *at) {
    if (at == m->subject_end) return false;
    switch (*item.start) {
    case '.': return true;
    case '%': return class_takes((unsigned char)item.start[1], (unsigned char)*at);
    case '[': guard_watch_time(m->L); return set_takes(item, (unsigned char)*at);
    default: return *item.start == *at;
    }
}

/* The places where matching can fail and be tried another way all come through here. */
static const char *try_match(Matcher *m, const char *at, const char *pattern) {
    if (m->depth++ == DEEPEST_MATCH) luaL_error(m->L, "pattern too complex");
    guard_watch_time(m->L);
    const char *end = match_here(m, at, pattern);
    m->depth--;
    return end;
}

static const char *match_longest(Matcher *m, const char *at, Item item) {
    const char *furthest = at;
    while (item_takes(m, item, furthest)) {
        furthest++;
    }
    for (;; furthest--) {
        const char *end = try_match(m, furthest, item.end + 1);
        if (end || furthest == at) return end;
    }
}

static const char *match_shortest(Matcher *m, const char *at, Item item) {
    for (;; at++) {
        const char *end = try_match(m, at, item.end + 1);
        if (end || !item_takes(m, item, at)) return end;
    }
}

static const char *open_capture(Matcher *m, const char *at, const char *pattern) {
    if (m->capture_count == PATTERN_MOST_CAPTURES) luaL_error(m->L, "too many captures");
    bool is_position = pattern[1] == ')';
    m->captures[m->capture_count++] =
        (Capture){is_position ? CAPTURE_POSITION : CAPTURE_OPEN, at, at};
    const char *end = try_match(m, at, pattern + (is_position ? 2 : 1));
    if (!end) m->capture_count--;
    return end;
}

static const char *close_capture(Matcher *m, const char *at, const char *pattern) {
    for (int i = m->capture_count - 1; i >= 0; i--) {
        Capture *capture = &m->captures[i];
        if (capture->kind != CAPTURE_OPEN) continue;
        capture->kind = CAPTURE_TEXT;
        capture->end = at;
        const char *end = try_match(m, at, pattern + 1);
        if (!end) capture->kind = CAPTURE_OPEN;
        return end;
    }
    luaL_error(m->L, "invalid pattern capture");
    return NULL;
}

/* %bxy */
static const char *skip_balanced(const Matcher *m, const char *at, const char *pattern) {
    if (m->pattern_end - pattern < 4) {
        luaL_error(m->L, "malformed pattern (missing arguments to '%%b')");
    }
    if (at == m->subject_end || *at != pattern[2]) return NULL;
    size_t unclosed = 1;
    while (++at < m->subject_end) {
        if (*at == pattern[3]) {
            if (--unclosed == 0) return at + 1;
        } else if (*at == pattern[2]) {
            unclosed++;
        }
    }
    return NULL;
}

/* %1 to %9 */
static const char *skip_repeat(const Matcher *m, const char *at, int number) {
    if (number < 1 || number > m->capture_count || m->captures[number - 1].kind == CAPTURE_OPEN) {
        luaL_error(m->L, "invalid capture index %%%d", number);
        return NULL;
    }
    const Capture *capture = &m->captures[number - 1];
    ptrdiff_t size = capture->end - capture->start;
    if (capture->kind == CAPTURE_POSITION || size > m->subject_end - at) return NULL;
    return memcmp(capture->start, at, (size_t)size) == 0 ? at + size : NULL;
}

/* %b, %f or a capture's number. Moves `pattern` past it, and returns where the subject goes on. */
static const char *match_special(const Matcher *m, const char *at, const char **pattern) {
    const char *start = *pattern;
    guard_watch_time(m->L);
    if (start[1] == 'b') {
        const char *end = skip_balanced(m, at, start);
        *pattern += 4;
        return end;
    }
    *pattern += 2;
    if (start[1] != 'f') return skip_repeat(m, at, start[1] - '0');

    if (start[2] != '[') luaL_error(m->L, "missing '[' after '%%f' in pattern");
    Item set = read_item(m, start + 2);
    *pattern = set.end;
    unsigned char previous = at == m->subject ? 0 : (unsigned char)at[-1];
    return !set_takes(set, previous) && set_takes(set, (unsigned char)*at) ? at : NULL;
}

static bool is_special(const char *pattern) {
    char letter = pattern[1];
    return pattern[0] == '%' &&
           (letter == 'b' || letter == 'f' || (letter >= '0' && letter <= '9'));
}

static const char *match_here(Matcher *m, const char *at, const char *pattern) {
    while (at && pattern < m->pattern_end) {
        if (*pattern == '(') return open_capture(m, at, pattern);
        if (*pattern == ')') return close_capture(m, at, pattern);
        if (*pattern == '$' && pattern + 1 == m->pattern_end) {
            return at == m->subject_end ? at : NULL;
        }
        if (is_special(pattern)) {
            at = match_special(m, at, &pattern);
            continue;
        }
        Item item = read_item(m, pattern);
        char repeat = *item.end;
        if (!item_takes(m, item, at)) {
            if (repeat != '*' && repeat != '-' && repeat != '?') return NULL;
            pattern = item.end + 1;
        } else if (repeat == '*' || repeat == '+') {
            return match_longest(m, repeat == '+' ? at + 1 : at, item);
        } else if (repeat == '-') {
            return match_shortest(m, at, item);
        } else if (repeat == '?') {
            pattern = item.end + 1;
            const char *end = try_match(m, at + 1, pattern);
            if (end) return end;
        } else {
            at++;
            pattern = item.end;
        }
    }
    return at;
}

const char *pattern_match(Matcher *matcher, const char *start) {
    matcher->depth = 0;
    matcher->capture_count = 0;
    return try_match(matcher, start, matcher->pattern);
}
