#include "session/mod_choices.h"

#include "timeline/settings.h"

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
    const Dependency *dependency = manifest_dependency(&mod->manifest, other->manifest.id);
    return dependency && !dependency->optional;
}

static bool conflict(const Mod *mod, const Mod *other) {
    return mod != other && (manifest_conflict(&mod->manifest, other->manifest.id) ||
                            manifest_conflict(&other->manifest, mod->manifest.id));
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
        if (on && conflict(mod, other)) session_choose_mod(session, other, false);
    }
}

/* No id has a colon, so this is no other mod's key. */
static Name key_of_setting(const Session *session, const Mod *mod, const ModSetting *setting) {
    Buffer text = {0};
    buffer_printf(&text, "%s:%s", key_of(session, mod->manifest.id), setting->property.name);
    Name key = names_intern(session->names, text.bytes);
    buffer_free(&text);
    return key;
}

Value session_mod_setting(const Session *session, const Mod *mod, const ModSetting *setting) {
    Value chosen = settings_get(session->settings, key_of_setting(session, mod, setting));
    Value value;
    Buffer why = {0};
    bool fits =
        chosen.type != VALUE_NIL && property_accept(&setting->property, chosen, &value, &why);
    buffer_free(&why);
    return fits ? value : value_retain(setting->property.initial);
}

bool session_set_mod_setting(Session *session, const Mod *mod, const ModSetting *setting,
                             Value value) {
    Name key = key_of_setting(session, mod, setting);
    if (value_equal(settings_get(session->settings, key), value)) return true;
    if (!settings_set(session->settings, key, value)) return false;
    const File *manifest = files_find_in(mod->package, "mod.xml");
    if (!mod->loaded || !manifest) return true;
    if (!session->touched.count || array_last(&session->touched) != manifest)
        array_push(&session->touched, manifest);
    session->reload_wanted = true;
    return true;
}

void session_forget_mod_choices(Session *session) {
    const Value nil = {VALUE_NIL};
    const Mods *mods = session->content->mods;
    for (size_t i = 0; i < mods_count(mods); i++) {
        const Mod *mod = mods_at(mods, i);
        if (!mod->manifest.id) continue;
        for (size_t s = 0; s < mod->manifest.settings.count; s++)
            session_set_mod_setting(session, mod, &mod->manifest.settings.items[s], nil);
        Name key = key_of(session, mod->manifest.id);
        if (settings_get(session->settings, key).type == VALUE_NIL) continue;
        settings_set(session->settings, key, nil);
        session->reload_wanted = true;
    }
}
