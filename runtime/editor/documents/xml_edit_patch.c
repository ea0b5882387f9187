/* Chooses the package that an edit goes to, and writes patches of what is not that package's own.
 */
#include "editor/documents/xml_edit_job.h"

const Package *later_package(const Package *a, const Package *b) {
    return b->layer >= a->layer ? b : a;
}

const Package *edited_package(const Content *content) {
    const Package *package = files_package(content->files, LAYER_GAME);
    for (size_t i = 0; i < mods_count(content->mods); i++) {
        const Mod *mod = mods_at(content->mods, i);
        if (mod->forced && mod->loaded && mod->package->folder)
            package = later_package(package, mod->package);
    }
    return package;
}

const Package *package_of(const Job *job, Name label) {
    const File *file = files_find_label(job->content->files, label);
    return file ? file->package : files_package(job->content->files, LAYER_STD);
}

/* A mod's has a name of its own, since it would replace a namesake in the game. */
bool job_open_patches(Job *job, const Package *package) {
    Buffer path = {0};
    if (package->layer < LAYER_FIRST_MOD)
        buffer_append_text(&path, "actors/patches.xml");
    else
        buffer_printf(&path, "actors/%s_patches.xml", package->id);
    bool opened = job_open_in(job, package, path.bytes, "<Actors>\n</Actors>\n");
    buffer_free(&path);
    return opened && (xml_is(xml_text_root(job->text), "Actors") ||
                      job_refuse(job, "its outermost element is not <Actors>"));
}

const Package *level_package(const Content *content, const Level *level) {
    return later_package(edited_package(content), level->files.items[0]->package);
}

bool level_takes_patch(const Content *content, const Level *level) {
    const File *file = level->files.items[0];
    return level_package(content, level) != file->package || text_ends_with(file->path, ".wwd");
}

static const XmlNode *find_level_patch(const Job *job) {
    const XmlNode *patch = NULL;
    for (const XmlNode *node = xml_text_root(job->text)->children; node; node = node->next)
        if (has_text(node, "level", job->editing->level->path) && !xml_attribute(node, "if_mod"))
            patch = node;
    return patch;
}

const XmlNode *job_open_level_patch(Job *job, const Package *package) {
    if (!job_open_patches(job, package)) return NULL;
    const XmlNode *patch = find_level_patch(job);
    if (patch) return patch;
    Buffer markup = {0};
    buffer_append_text(&markup, "<Patch");
    xml_append_attribute(&markup, "level", job->editing->level->path);
    buffer_append_text(&markup, ">\n  </Patch>");
    xml_text_add_child(job->text, xml_text_root(job->text), markup.bytes);
    buffer_free(&markup);
    return job_reopen(job) ? xml_text_root(job->text)->last_child : NULL;
}

static bool has_unique_name(const Level *level, const Placement *placement) {
    Name name = placement_name(placement);
    if (!name) return false;
    size_t uses = 0;
    array_each (other, &level->placements)
        uses += placement_name(other) == name;
    return uses == 1;
}

/* `place` may be NULL. */
static void add_selection(Job *job, const XmlNode *patch, const char *element,
                          const Placement *placement, const Point *place) {
    Buffer *markup = &job->markup;
    buffer_truncate(markup, 0);
    buffer_printf(markup, "<%s", element);
    if (has_unique_name(job->editing->level, placement)) {
        xml_append_attribute(markup, "name", placement_name(placement));
    } else {
        xml_append_attribute(markup, "type", placement->type);
        append_place(markup, (Point){placement->x, placement->y + placement->lift});
        buffer_append_text(markup, " radius=\"1\"");
    }
    if (place) {
        buffer_append_text(markup, "><Position");
        append_place(markup, *place);
        buffer_printf(markup, "/></%s>", element);
    } else {
        buffer_append_text(markup, "/>");
    }
    xml_text_add_child(job->text, patch, markup->bytes);
}

static const XmlNode *find_own_change(const Job *job, const XmlNode *patch,
                                      const Placement *placement) {
    const PlacementDetails *details = placement->details;
    if (!details || !details->change_count) return NULL;
    const XmlNode *last = details->changes[details->change_count - 1];
    bool is_named = xml_attribute(last, "name") && has_unique_name(job->editing->level, placement);
    if (!is_named && !xml_attribute(last, "x")) return NULL;
    for (const XmlNode *node = patch->children; node; node = node->next)
        if (node->source.line == last->source.line && xml_hash(node, 0) == xml_hash(last, 0))
            return node;
    return NULL;
}

const XmlNode *job_open_change(Job *job, const Package *package, const Placement *placement) {
    const XmlNode *patch = job_open_level_patch(job, package);
    if (!patch) return NULL;
    const XmlNode *change = find_own_change(job, patch, placement);
    if (change) return change;
    add_selection(job, patch, "Change", placement, NULL);
    return job_reopen(job) ? find_level_patch(job)->last_child : NULL;
}

void job_patch_removal(Job *job, const XmlNode *patch, const Placement *placement) {
    add_selection(job, patch, "Remove", placement, NULL);
}

void job_patch_position(Job *job, const XmlNode *patch, const Placement *placement, Point place) {
    const XmlNode *change = find_own_change(job, patch, placement);
    const XmlNode *position = change ? xml_child(change, "Position") : NULL;
    if (position) {
        job_set_number(job, position, "x", place.x);
        job_set_number(job, position, "y", place.y);
    } else if (change) {
        buffer_truncate(&job->markup, 0);
        buffer_append_text(&job->markup, "<Position");
        append_place(&job->markup, place);
        buffer_append_text(&job->markup, "/>");
        xml_text_add_child(job->text, change, job->markup.bytes);
    } else {
        add_selection(job, patch, "Change", placement, &place);
    }
}
