#include "content/mod_order.h"

#include "base/suggestion.h"
#include "base/text.h"

#include <string.h>

Mod *known_mod(const KnownMods *known, const char *id) {
    return map_get(&known->by_id, text_key(id, strlen(id)));
}

/* A mod from the command line brings the ones that it needs. */
static void want_dependencies(const KnownMods *known, const Mod *mod) {
    array_each (dependency, &mod->manifest.dependencies) {
        Mod *needed = known_mod(known, dependency->id);
        if (!needed || needed->wanted || dependency->optional) continue;
        needed->wanted = true;
        want_dependencies(known, needed);
    }
}

/* ---- Which mods load ---- */

static bool is_too_old(const Mod *needed, const Dependency *dependency) {
    return dependency->min_version &&
           version_compare(needed->manifest.version, dependency->min_version) < 0;
}

static bool is_met(const KnownMods *known, const Dependency *dependency) {
    const Mod *needed = known_mod(known, dependency->id);
    if (!needed) return dependency->optional || text_is_same(known->game_id, dependency->id);
    if (dependency->optional) return !needed->wanted || !is_too_old(needed, dependency);
    return needed->loaded && !is_too_old(needed, dependency);
}

static const Dependency *first_unmet(const KnownMods *known, const Mod *mod) {
    array_each (dependency, &mod->manifest.dependencies)
        if (!is_met(known, dependency)) return dependency;
    return NULL;
}

typedef struct {
    Name id; /* NULL if there is none */
    Source source;
} Rival;

typedef ARRAY(const Mod *) ModList;

/* `declaring` are the loaded mods that declare any conflict. */
static Rival loaded_rival(const KnownMods *known, const ModList *declaring, const Mod *mod) {
    array_each (conflict, &mod->manifest.conflicts) {
        const Mod *other = known_mod(known, conflict->id);
        if (other && other->loaded) return (Rival){other->manifest.id, conflict->source};
    }
    array_each (other, declaring) {
        const Conflict *conflict = manifest_conflict(&(*other)->manifest, mod->manifest.id);
        if (conflict) return (Rival){(*other)->manifest.id, conflict->source};
    }
    return (Rival){0};
}

/* The command line's have the first claim, where two conflict. */
static void choose(const KnownMods *known, ModList *declaring, bool only_forced) {
    for (bool any_more = true; any_more;) {
        any_more = false;
        array_each (slot, &known->in_order) {
            Mod *mod = *slot;
            if (!mod->wanted || mod->loaded || mod->objection) continue;
            if (only_forced && !mod->forced) continue;
            if (first_unmet(known, mod) || loaded_rival(known, declaring, mod).id) continue;
            mod->loaded = any_more = true;
            if (mod->manifest.conflicts.count) array_push(declaring, mod);
        }
    }
}

/* ---- In what order ---- */

static void add_dependency(Package *package, const Package *needed) {
    if (!package_builds_on(package, needed)) array_push(&package->dependencies, needed);
}

static void place(const KnownMods *known, Mod *mod, Map *placed, PackageList *order) {
    mod->package->dependencies.count = 0;
    array_each (dependency, &mod->manifest.dependencies) {
        const Mod *needed = known_mod(known, dependency->id);
        if (!needed || !map_find(placed, map_key(needed))) continue;
        add_dependency(mod->package, needed->package);
        array_each (indirect, &needed->package->dependencies)
            add_dependency(mod->package, *indirect);
    }
    map_insert(placed, map_key(mod));
    array_push(order, mod->package);
}

static bool must_wait(const KnownMods *known, const Mod *mod, const Map *placed,
                      bool for_optional) {
    array_each (dependency, &mod->manifest.dependencies) {
        const Mod *needed = known_mod(known, dependency->id);
        if (!needed || !needed->loaded || map_find(placed, map_key(needed))) continue;
        if (for_optional || !dependency->optional) return true;
    }
    return false;
}

static Mod *first_ready(const KnownMods *known, const Map *placed, bool waits_for_optional) {
    array_each (mod, &known->in_order)
        if ((*mod)->loaded && !map_find(placed, map_key(*mod)) &&
            !must_wait(known, *mod, placed, waits_for_optional))
            return *mod;
    return NULL;
}

static void place_all(const KnownMods *known, PackageList *order) {
    Map placed = {0};
    for (;;) {
        Mod *next = first_ready(known, &placed, true);
        /* Mods may well name each other as optional, and one of them has to go first. */
        if (!next) next = first_ready(known, &placed, false);
        if (!next) break;
        place(known, next, &placed, order);
    }
    map_free(&placed);
}

/* ---- Why the others do not ---- */

/* Appends "a -> b -> a" if following unmet dependencies leads back to the mod. */
static bool describe_cycle(const KnownMods *known, const Mod *start, Buffer *cycle) {
    const Mod *mod = start;
    buffer_append_text(cycle, start->manifest.id);
    for (size_t steps = 0; steps < known->in_order.count; steps++) {
        const Dependency *unmet = first_unmet(known, mod);
        mod = unmet ? known_mod(known, unmet->id) : NULL;
        if (!mod || !mod->wanted) break;
        buffer_printf(cycle, " -> %s", mod->manifest.id);
        if (mod == start) return true;
    }
    return false;
}

static void explain_unmet(const KnownMods *known, const Mod *mod, const Dependency *unmet,
                          Buffer *why) {
    const Mod *needed = known_mod(known, unmet->id);
    Buffer cycle = {0};
    if (!needed) {
        Suggestion suggestion = {.wrong = unmet->id};
        array_each (other, &known->in_order)
            suggestion_offer(&suggestion, (*other)->manifest.id);
        buffer_printf(why, "it needs the mod '%s', which is missing%s", unmet->id,
                      suggestion_text(&suggestion));
    } else if (is_too_old(needed, unmet)) {
        buffer_printf(why, "it needs '%s' %s or later, and the version here is %s", unmet->id,
                      unmet->min_version, needed->manifest.version);
    } else if (describe_cycle(known, mod, &cycle)) {
        buffer_printf(why, "its dependencies are circular: %s", cycle.bytes);
    } else {
        buffer_printf(why, "it needs the mod '%s', which is %s", unmet->id,
                      needed->wanted ? "not loaded" : "turned off");
    }
    buffer_free(&cycle);
}

static void explain(const KnownMods *known, const ModList *declaring, Mod *mod,
                    Diagnostics *diagnostics) {
    const Dependency *unmet = first_unmet(known, mod);
    Diagnostic diagnostic = {SEVERITY_ERROR};
    Buffer why = {0};
    if (unmet) {
        explain_unmet(known, mod, unmet, &why);
        diagnostic.source = unmet->source;
    } else if (mod->objection) {
        buffer_append_text(&why, mod->objection);
        diagnostic.source = mod->objection_source;
    } else {
        /* No file is wrong: a game may offer mods of which a player must choose one. */
        Rival rival = loaded_rival(known, declaring, mod);
        buffer_printf(&why, "it conflicts with the mod '%s'", rival.id);
        diagnostic = (Diagnostic){SEVERITY_WARNING, rival.source};
    }
    mod->problem = why.bytes;
    Buffer message = {0};
    buffer_printf(&message, "the mod '%s' is not loaded: %s", mod->manifest.id, mod->problem);
    diagnostic.message = message.bytes;
    diagnostics_add(diagnostics, diagnostic);
    buffer_free(&message);
}

void mods_put_in_order(const KnownMods *known, Diagnostics *diagnostics, PackageList *order) {
    array_each (mod, &known->in_order)
        if ((*mod)->forced) want_dependencies(known, *mod);
    ModList declaring = {0};
    choose(known, &declaring, true);
    choose(known, &declaring, false);
    place_all(known, order);
    array_each (mod, &known->in_order)
        if ((*mod)->wanted && !(*mod)->loaded) explain(known, &declaring, *mod, diagnostics);
    array_free(&declaring);
}
