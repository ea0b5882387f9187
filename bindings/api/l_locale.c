/* The language is a setting, so a replay and a rewind have the one that was in use. */
#include "bindings/api/l_locale.h"

#include "bindings/api/l_text.h"
#include "content/locale/languages.h"
#include "content/locale/markup.h"
#include "content/locale/translations.h"
#include "timeline/settings.h"
#include "timeline/timeline.h"

#include <math.h>
#include <string.h>

static const char LANGUAGE_KEY[] = "troupe.language";
static const char WORD_JOINER[] = "\u2060"; /* which takes no room */

static Translations *bound_translations(lua_State *L) {
    return bound_world(L)->content->translations;
}

/* Its region's, or else its language's, or else the game's own. */
static Name nearest_language(lua_State *L, const char *code) {
    Name nearest = bound_world(L)->content->game.language;
    size_t length = language_is_within(code, nearest) ? strlen(nearest) : 0;
    array_each (translation, &bound_translations(L)->all) {
        if (!language_is_within(code, translation->code) || strlen(translation->code) <= length)
            continue;
        nearest = translation->code;
        length = strlen(nearest);
    }
    return nearest;
}

Name current_language(lua_State *L) {
    Name own = bound_world(L)->content->game.language;
    if (!bound_translations(L)->all.count) return own;
    const char *chosen = value_text(settings_get(bound_session(L)->settings, LANGUAGE_KEY));
    if (chosen && language_is(chosen, own)) return own;
    Name known = chosen ? translations_code(bound_translations(L), chosen) : NULL;
    if (known) return known;
    const char *system = value_text(settings_get(bound_session(L)->settings, SYSTEM_LANGUAGE_KEY));
    return system ? nearest_language(L, system) : own;
}

static Span check_span(lua_State *L, int index) {
    Span text;
    text.start = luaL_checklstring(L, index, &text.length);
    return text;
}

/* A fraction takes the form of 2, as it does in most languages. */
static uint64_t plural_count(double count) {
    count = fabs(count);
    return count == floor(count) && count < 0x1p63 ? (uint64_t)count : 2;
}

/* Pushes a copy of the translation, since a value's __tostring may go on to turn a mod off. False,
 * having pushed nothing, if there is none. */
static bool push_translation(lua_State *L, Span context, Span text, uint64_t count) {
    Translations *translations = bound_translations(L);
    if (!translations->all.count) return false;
    const char *found =
        translations_find(translations, current_language(L), message_key(context, text), count);
    return found && lua_pushstring(L, found);
}

/* False, having pushed nothing, if there is no such value. Zero is the index of no table. */
static bool push_value_text(lua_State *L, Span name, int values, int count) {
    if (count && name.length == strlen("count") && !memcmp(name.start, "count", name.length)) {
        lua_pushvalue(L, count);
    } else {
        if (!values) return false;
        lua_pushlstring(L, name.start, name.length);
        if (lua_gettable(L, values) == LUA_TNIL) {
            lua_pop(L, 1);
            return false;
        }
    }
    int is_whole = 0;
    lua_Integer whole = lua_type(L, -1) == LUA_TNUMBER ? lua_tointegerx(L, -1, &is_whole) : 0;
    if (is_whole)
        lua_pushfstring(L, "%I", whole);
    else
        vm_tolstring(L, -1, NULL);
    lua_remove(L, -2);
    return true;
}

/* Pushes the text with its tags ready to draw and its placeholders filled. */
static void push_filled(lua_State *L, Span text, int values, int count) {
    luaL_Buffer filled;
    luaL_buffinit(L, &filled);
    const char *end = text.start + text.length;
    const char *tag_end = end; /* while no tag is open */
    for (const char *at = text.start; at < end; at++) {
        Span rest = {at, end - at};
        Tag tag = tag_end != end ? (Tag){TAG_NONE} : markup_written_tag(rest);
        Span name = markup_placeholder(rest);
        if (tag.kind > TAG_CONTEXT) {
            tag_end = at + tag.length - 1;
            luaL_addchar(&filled, TAG_OPENS);
        } else if (at == tag_end) {
            tag_end = end;
            luaL_addchar(&filled, TAG_CLOSES);
        } else if (name.length && push_value_text(L, name, values, count)) {
            luaL_addvalue(&filled);
            at += name.length + 1;
        } else {
            luaL_addchar(&filled, *at);
        }
    }
    luaL_pushresult(&filled);
}

/* Values may have brought what looks like a tag. This keeps it text even if the result is given to
 * `tr` again, as it is by a Label. */
static void push_with_tags_disarmed(lua_State *L, Span text) {
    luaL_Buffer safe;
    luaL_buffinit(L, &safe);
    for (size_t i = 0; i < text.length; i++) {
        luaL_addchar(&safe, text.start[i]);
        if (markup_written_tag((Span){text.start + i, text.length - i}).kind)
            luaL_addstring(&safe, WORD_JOINER);
    }
    luaL_pushresult(&safe);
}

/* Of the string on top. */
static int finish_text(lua_State *L, int values, int count) {
    Span text = check_span(L, -1);
    if (!memchr(text.start, '[', text.length) && !memchr(text.start, '{', text.length)) return 1;
    markup_take_context(&text);
    push_filled(L, text, values, count);
    text = check_span(L, -1);
    if (memchr(text.start, '[', text.length)) push_with_tags_disarmed(L, text);
    return 1;
}

static int opt_values(lua_State *L, int index) {
    if (is_left_out(L, index)) return 0;
    luaL_checktype(L, index, LUA_TTABLE);
    return index;
}

static int l_tr(lua_State *L) {
    Span text = check_span(L, 1);
    Span context = markup_take_context(&text);
    int values = opt_values(L, 2);
    bool has_count = values && lua_getfield(L, values, "count") == LUA_TNUMBER;
    uint64_t count = has_count ? plural_count(lua_tonumber(L, -1)) : 1;
    if (!push_translation(L, context, text, count)) lua_pushvalue(L, 1);
    return finish_text(L, values, 0);
}

static int l_plural(lua_State *L) {
    Span one = check_span(L, 1);
    Span context = markup_take_context(&one);
    check_span(L, 2);
    uint64_t count = plural_count(luaL_checknumber(L, 3));
    int values = opt_values(L, 4);
    if (!push_translation(L, context, one, count)) lua_pushvalue(L, count == 1 ? 1 : 2);
    return finish_text(L, values, 3);
}

static int l_mark(lua_State *L) {
    check_span(L, 1);
    lua_settop(L, 1);
    return 1;
}

static int l_get(lua_State *L) {
    lua_pushstring(L, current_language(L));
    return 1;
}

static int l_set(lua_State *L) {
    check_not_drawing(L, "locale.set");
    const char *code = luaL_checkstring(L, 1);
    Name own = bound_world(L)->content->game.language;
    Name known = language_is(code, own) ? own : translations_code(bound_translations(L), code);
    if (!known) return luaL_error(L, "there is no " LOCALE_FOLDER "/%s.po", code);
    Value value = value_string(known);
    bool is_kept = settings_set(bound_session(L)->settings, LANGUAGE_KEY, value);
    value_release(value);
    return is_kept ? 0 : luaL_error(L, "there are too many settings to keep the language");
}

static void append_language(lua_State *L, Name code) {
    lua_createtable(L, 0, 2);
    lua_pushstring(L, code);
    lua_setfield(L, -2, "code");
    lua_pushstring(L, translations_language_name(bound_translations(L), code));
    lua_setfield(L, -2, "name");
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

static int l_list(lua_State *L) {
    lua_newtable(L);
    append_language(L, bound_world(L)->content->game.language);
    Translations *translations = bound_translations(L);
    for (size_t i = 0; i < translations->all.count; i++) {
        Name code = translations->all.items[i].code;
        bool is_listed = language_is(code, bound_world(L)->content->game.language);
        for (size_t earlier = 0; earlier < i && !is_listed; earlier++)
            is_listed = language_is(code, translations->all.items[earlier].code);
        if (!is_listed) append_language(L, code);
    }
    return 1;
}

static int l_right_to_left(lua_State *L) {
    lua_pushboolean(L, language_is_right_to_left(current_language(L)));
    return 1;
}

void open_locale(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"get", l_get},
        {"set", l_set},
        {"list", l_list},
        {"right_to_left", l_right_to_left},
        {"plural", l_plural},
        {"mark", l_mark},
        {"letters", l_locale_letters},
        {0},
    };
    push_api_table(L, "locale", FUNCTIONS, NULL);
    vm_share(L, "locale");
    lua_pushcfunction(L, l_tr);
    vm_share(L, "tr");
}
