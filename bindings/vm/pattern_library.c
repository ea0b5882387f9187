/* string.find, match, gmatch and gsub, on the matcher of pattern.h. */
#include <string.h>

#include "bindings/vm/pattern.h"

typedef struct {
    const char *start, *end; /* no match if `end` is NULL */
} Match;

static void start_matcher(Matcher *m, lua_State *L, int subject, int pattern) {
    size_t subject_size, pattern_size;
    m->L = L;
    m->subject = luaL_checklstring(L, subject, &subject_size);
    m->pattern = luaL_checklstring(L, pattern, &pattern_size);
    m->subject_end = m->subject + subject_size;
    m->pattern_end = m->pattern + pattern_size;
    m->capture_count = 0;
}

static bool take_anchor(Matcher *m) {
    if (*m->pattern != '^') return false;
    m->pattern++;
    return true;
}

/* The offset that argument 3 names, counting from the end if negative. It may be past the end. */
static lua_Integer check_offset(const Matcher *m) {
    lua_Integer size = m->subject_end - m->subject;
    lua_Integer position = luaL_optinteger(m->L, 3, 1);
    if (position > 0) return position - 1;
    return position == 0 || position < -size ? 0 : size + position;
}

/* The first match from `start` on that does not end where the previous one did. */
static Match search(Matcher *m, const char *start, bool is_anchored, const char *previous_end) {
    for (;; start++) {
        const char *end = pattern_match(m, start);
        if (end && end != previous_end) return (Match){start, end};
        if (is_anchored || start == m->subject_end) return (Match){0};
    }
}

static void push_text(const Matcher *m, const char *start, const char *end) {
    lua_pushlstring(m->L, start, (size_t)(end - start));
}

/* Counting from 0. With no captures, the whole match stands for the first. */
static void push_capture(const Matcher *m, int index, Match match) {
    if (index >= m->capture_count) {
        if (index > 0) luaL_error(m->L, "invalid capture index %%%d in replacement", index + 1);
        push_text(m, match.start, match.end);
        return;
    }
    const Capture *capture = &m->captures[index];
    if (capture->kind == CAPTURE_OPEN) luaL_error(m->L, "unfinished capture");
    if (capture->kind == CAPTURE_POSITION) {
        lua_pushinteger(m->L, capture->start - m->subject + 1);
    } else {
        push_text(m, capture->start, capture->end);
    }
}

static int push_captures(const Matcher *m, Match match, int at_least) {
    int count = m->capture_count ? m->capture_count : at_least;
    luaL_checkstack(m->L, count, "too many captures");
    for (int i = 0; i < count; i++) {
        push_capture(m, i, match);
    }
    return count;
}

static bool is_plain_text(const Matcher *m) {
    for (const char *part = m->pattern; part < m->pattern_end; part += strlen(part) + 1) {
        if (strpbrk(part, "^$*+?.([%-")) return false;
    }
    return true;
}

static Match search_plainly(const Matcher *m, const char *from) {
    ptrdiff_t size = m->pattern_end - m->pattern;
    if (size == 0) return (Match){from, from};
    for (; m->subject_end - from >= size; from++) {
        from = memchr(from, *m->pattern, (size_t)(m->subject_end - from - size + 1));
        if (!from) break;
        if (memcmp(from, m->pattern, (size_t)size) == 0) return (Match){from, from + size};
        guard_watch_time(m->L);
    }
    return (Match){0};
}

static Match first_match(Matcher *m, bool is_plain) {
    lua_Integer offset = check_offset(m);
    if (offset > m->subject_end - m->subject) return (Match){0};
    const char *from = m->subject + offset;
    if (!is_plain) return search(m, from, take_anchor(m), NULL);
    return search_plainly(m, from);
}

static int push_failure(lua_State *L) {
    luaL_pushfail(L);
    return 1;
}

static int l_find(lua_State *L) {
    Matcher m;
    start_matcher(&m, L, 1, 2);
    Match match = first_match(&m, lua_toboolean(L, 4) || is_plain_text(&m));
    if (!match.end) return push_failure(L);
    lua_pushinteger(L, match.start - m.subject + 1);
    lua_pushinteger(L, match.end - m.subject);
    return 2 + push_captures(&m, match, 0);
}

static int l_match(lua_State *L) {
    Matcher m;
    start_matcher(&m, L, 1, 2);
    Match match = first_match(&m, false);
    return match.end ? push_captures(&m, match, 1) : push_failure(L);
}

/* Upvalues: the subject, the pattern, the offset to go on from, and whether a match ended there.
 * They are plain values so that a save can hold them, and so any of them may have been edited. */
static int next_match(lua_State *L) {
    Matcher m;
    start_matcher(&m, L, lua_upvalueindex(1), lua_upvalueindex(2));
    lua_Integer offset = lua_tointeger(L, lua_upvalueindex(3));
    if (offset < 0 || offset > m.subject_end - m.subject) return 0;
    const char *from = m.subject + offset;
    Match match = search(&m, from, false, lua_toboolean(L, lua_upvalueindex(4)) ? from : NULL);
    lua_pushinteger(L, match.end ? match.end - m.subject : -1);
    lua_replace(L, lua_upvalueindex(3));
    lua_pushboolean(L, true);
    lua_replace(L, lua_upvalueindex(4));
    return match.end ? push_captures(&m, match, 1) : 0;
}

static int l_gmatch(lua_State *L) {
    Matcher m;
    start_matcher(&m, L, 1, 2);
    lua_Integer offset = check_offset(&m);
    lua_settop(L, 2);
    lua_pushinteger(L, offset);
    lua_pushboolean(L, false);
    lua_pushcclosure(L, next_match, 4);
    return 1;
}

static void add_text(luaL_Buffer *out, const char *start, const char *end) {
    luaL_addlstring(out, start, (size_t)(end - start));
}

static void add_template(const Matcher *m, luaL_Buffer *out, Match match) {
    size_t size;
    const char *text = lua_tolstring(m->L, 3, &size);
    const char *end = text + size;
    for (const char *sign; (sign = memchr(text, '%', (size_t)(end - text))); text = sign + 2) {
        add_text(out, text, sign);
        if (sign[1] == '%') {
            luaL_addchar(out, '%');
        } else if (sign[1] == '0') {
            add_text(out, match.start, match.end);
        } else if (sign[1] >= '1' && sign[1] <= '9') {
            push_capture(m, sign[1] - '1', match);
            luaL_addvalue(out);
        } else {
            luaL_error(m->L, "invalid use of '%%' in replacement string");
        }
    }
    add_text(out, text, end);
}

static void add_replacement(const Matcher *m, luaL_Buffer *out, Match match) {
    lua_State *L = m->L;
    if (lua_isfunction(L, 3)) {
        lua_pushvalue(L, 3);
        lua_call(L, push_captures(m, match, 1), 1);
    } else if (lua_istable(L, 3)) {
        push_capture(m, 0, match);
        lua_gettable(L, 3);
    } else {
        add_template(m, out, match);
        return;
    }
    if (lua_isstring(L, -1)) {
        luaL_addvalue(out);
    } else if (lua_toboolean(L, -1)) {
        luaL_error(L, "invalid replacement value (a %s)", luaL_typename(L, -1));
    } else {
        lua_pop(L, 1);
        add_text(out, match.start, match.end);
    }
}

static int l_gsub(lua_State *L) {
    Matcher m;
    start_matcher(&m, L, 1, 2);
    luaL_argexpected(L, lua_isstring(L, 3) || lua_isfunction(L, 3) || lua_istable(L, 3), 3,
                     "string/function/table");
    lua_Integer most = luaL_optinteger(L, 4, LUA_MAXINTEGER);
    bool is_anchored = take_anchor(&m);
    if (is_anchored && most > 1) most = 1;

    luaL_Buffer out;
    luaL_buffinit(L, &out);
    const char *copied = m.subject;
    lua_Integer count = 0;
    for (; count < most; count++) {
        Match match = search(&m, copied, is_anchored, count ? copied : NULL);
        if (!match.end) break;
        add_text(&out, copied, match.start);
        add_replacement(&m, &out, match);
        copied = match.end;
    }
    if (count == 0) {
        lua_pushvalue(L, 1);
    } else {
        add_text(&out, copied, m.subject_end);
        luaL_pushresult(&out);
    }
    lua_pushinteger(L, count);
    return 2;
}

void pattern_library_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"find", l_find}, {"gmatch", l_gmatch}, {"gsub", l_gsub}, {"match", l_match}, {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
