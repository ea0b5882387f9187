#include "timeline/mod_choices.h"

#include "timeline/settings.h"

#include <strings.h>

static Name key_of(const Session *session, Name mod) {
    Buffer text = {0};
    buffer_printf(&text, "troupe.mod.%s", mod);
    Name key = names_intern(session->names, text.bytes);
    buffer_free(&text);
    return key;
}

static bool is_chosen(const Session *session, Name mod, bool otherwise) {
    Value choice = settings_get(session->settings, key_of(session, mod));
    return choice.type == VALUE_BOOLEAN ? choice.boolean : otherwise;
}

static bool is_on(void *context, Name game, Name mod, bool otherwise) {
    Session *session = context;
    timeline_identify(session->timeline, game);
    return is_chosen(session, mod, otherwise);
}

ModChoices session_mod_choices(Session *session) {
    return (ModChoices){session, is_on};
}

bool session_wants_mod(const Session *session, const Mod *mod) {
    return mod->forced || is_chosen(session, mod->manifest.id, session->content->game.mods_on);
}

static bool needs(const Mod *mod, const Mod *other) {
    for (size_t i = 0; i < mod->manifest.dependencies.count; i++)
        if (strcasecmp(mod->manifest.dependencies.items[i].id, other->manifest.id) == 0)
            return true;
    return false;
}

void session_choose_mod(Session *session, const Mod *mod, bool on) {
    if (mod->forced || session_wants_mod(session, mod) == on) return;
    if (!settings_set(session->settings, key_of(session, mod->manifest.id), value_boolean(on)))
        return;
    session->reload_wanted = true;
    const Mods *mods = session->content->mods;
    for (size_t i = 0; i < mods_count(mods); i++) {
        const Mod *other = mods_at(mods, i);
        if (on ? needs(mod, other) : needs(other, mod)) session_choose_mod(session, other, on);
    }
}
