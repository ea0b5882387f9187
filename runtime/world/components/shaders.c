#include "world/components/shaders.h"

#include "base/text.h"
#include "world/internal.h"

#include <ctype.h>
#include <string.h>

static const char *const EXTENSIONS[] = {".frag", ".glsl"};

/* ---- The component that holds a shader's uniforms ---- */

/* They are kept by name, since an edit can reorder them and change their types. */
typedef struct {
    Name name;
    Value value;
} Setting;

typedef struct {
    Component base;
    ARRAY(Setting) settings;
} Uniforms;

static Setting *find_setting(Component *self, const Property *property) {
    array_each (setting, &((Uniforms *)self)->settings)
        if (setting->name == property->name) return setting;
    return NULL;
}

static Value get(void *context, Component *self, const Property *property) {
    (void)context;
    const Setting *setting = find_setting(self, property);
    Value value;
    Buffer why = {0};
    if (!setting || !property_accept(property, setting->value, &value, &why))
        value = value_retain(property->initial);
    buffer_free(&why);
    return value;
}

static void set(void *context, Component *self, const Property *property, Value value) {
    (void)context;
    Setting *setting = find_setting(self, property);
    Setting fresh = {property->name, value_retain(value)};
    if (setting) {
        value_release(setting->value);
        *setting = fresh;
    } else {
        array_push(&((Uniforms *)self)->settings, fresh);
    }
}

static void create(void *context, Component *self, ComponentSpec *spec) {
    for (size_t i = 0; i < spec->schema->property_count; i++)
        set(context, self, &spec->schema->properties[i], spec->values[i]);
}

static void release(void *context, Component *self) {
    (void)context;
    Uniforms *uniforms = (Uniforms *)self;
    array_each (setting, &uniforms->settings)
        value_release(setting->value);
    array_free(&uniforms->settings);
}

static void write_type_name(Name path, Buffer *name) {
    const char *start = strrchr(path, '/') + 1;
    for (const char *letter = start; letter < strrchr(start, '.'); letter++) {
        unsigned char byte = *letter;
        bool starts_word = letter == start || !isalnum((unsigned char)letter[-1]);
        if (isalpha(byte) || (isdigit(byte) && name->size))
            buffer_printf(name, "%c", starts_word ? toupper(byte) : byte);
    }
    if (!text_ends_with(buffer_text(name), "Shader")) buffer_append_text(name, "Shader");
}

static void define_type(World *world, Shader *shader) {
    Buffer name = {0};
    write_type_name(shader->path, &name);
    const ComponentType *taken = world_find_type(world, name.bytes);
    ComponentTypeDef def = {
        .schema = {.name = shader->type ? shader->type->name : name.bytes,
                   .doc = "The uniforms of a shader, for the actor's picture, hooks or Effect.",
                   .source = {shader->file->label, 1},
                   .properties = shader->code.properties.items,
                   .property_count = shader->code.properties.count},
        .size = sizeof(Uniforms),
        .hooks = {.create = create, .release = release, .get = get, .set = set},
    };
    if (!taken || taken == shader->type)
        shader->type = world_define_type(world, &def);
    else if (def.schema.property_count)
        report_warning(world->diagnostics, def.schema.source,
                       "its uniforms cannot be the component %s, since %s has that name",
                       name.bytes, taken->schema->source.file);
    buffer_free(&name);
}

/* ---- Files ---- */

static void read_shader(World *world, Shader *shader) {
    const File *file = shader->file;
    Name outer = diagnostics_begin(world->diagnostics, shader->path);
    Buffer text = {0};
    ShaderCode code = {0};
    if (files_read(world->content->files, file, &text) &&
        shader_code_read(&code, &text, file->label, world->diagnostics)) {
        shader_code_free(&shader->code);
        shader->code = code;
        shader->version++;
    } else {
        shader_code_free(&code);
    }
    if (shader->version) define_type(world, shader);
    buffer_free(&text);
    diagnostics_end(world->diagnostics, outer);
}

static Shader *shader_at(const Shaders *shaders, Name path) {
    array_each (shader, &shaders->all)
        if (text_is_same((*shader)->path, path)) return *shader;
    return NULL;
}

/* Brings the shader at a path up to the file that now wins there, or to there being none. */
static void refresh(World *world, Name path) {
    Shader *shader = shader_at(world->internals->shaders, path);
    if (!shader) {
        shader = memory_zeroed(1, sizeof *shader);
        shader->path = path;
        array_push(&world->internals->shaders->all, shader);
    }
    shader->file = files_find(world->content->files, path);
    if (shader->file) {
        read_shader(world, shader);
        return;
    }
    diagnostics_retract(world->diagnostics, shader->path);
    if (shader->type) world_forget_type(world, shader->type);
    shader->type = NULL;
}

static bool is_shader(const File *file) {
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++)
        if (text_ends_with(file->path, EXTENSIONS[i]))
            return text_starts_with(file->path, "assets/");
    return false;
}

void shaders_reload(World *world, const FileList *changed) {
    map_free(&world->internals->shaders->by_name);
    array_each (file, changed)
        if (is_shader(*file)) refresh(world, (*file)->path);
}

const Shaders *world_shaders(const World *world) {
    return world->internals->shaders;
}

bool shaders_exist(const World *world) {
    array_each (shader, &world->internals->shaders->all)
        if ((*shader)->file) return true;
    return false;
}

Shader *shader_find(World *world, Name name) {
    const MapSlot *known = map_find(&world->internals->shaders->by_name, map_key(name));
    if (known) return known->pointer;
    const File *file = NULL;
    for (size_t i = 0; i <= COUNT_OF(EXTENSIONS) && !(file && is_shader(file)); i++) {
        Buffer path = {0};
        buffer_printf(&path, "assets/%s%s", name, i ? EXTENSIONS[i - 1] : "");
        file = files_find(world->content->files, path.bytes);
        buffer_free(&path);
    }
    Shader *shader = file ? shader_at(world->internals->shaders, file->path) : NULL;
    map_put(&world->internals->shaders->by_name, map_key(name), shader);
    return shader;
}

void shader_warn_if_missing(World *world, Name name, Source asked_by) {
    if (!name || !name[0] || shader_find(world, name)) return;
    Buffer path = {0};
    Buffer why = {0};
    buffer_printf(&path, "assets/%s%s", name, strchr(name, '.') ? "" : EXTENSIONS[0]);
    files_explain_missing(world->content->files, "assets", path.bytes, &why);
    Name topic = names_intern(world->names, path.bytes);
    diagnostics_add(world->diagnostics,
                    (Diagnostic){SEVERITY_WARNING, asked_by, why.bytes, .topic = topic});
    buffer_free(&path);
    buffer_free(&why);
}

void shader_check_property(World *world, const Component *component, Name name) {
    if (!name || shader_find(world, name)) return;
    const ComponentSpec *spec = component_baseline(world, component);
    const Property *property = schema_property(spec->schema, "shader");
    shader_warn_if_missing(world, name, spec->sources[property - spec->schema->properties]);
}

/* ---- Effect ---- */

static const Property EFFECT_PROPERTIES[] = {
    {"shader", PROPERTY_STRING, "A shader file under assets/.", STORED(Effect, shader)},
    {"enabled", PROPERTY_BOOLEAN, "Whether it is applied.", "true", STORED(Effect, enabled)},
    {"covers_ui", PROPERTY_BOOLEAN, "Whether it is applied to what `draw_ui` draws too.", "true",
     STORED(Effect, covers_ui)},
    {"z", PROPERTY_NUMBER, "Of several, the higher is applied later.", .min = -COORDINATE_LIMIT,
     .max = COORDINATE_LIMIT, STORED(Effect, z)},
};

static void check_effect(void *context, Component *self) {
    shader_check_property(context, self, ((Effect *)self)->shader);
}

static void effect_written(void *context, Component *self, const Property *property) {
    (void)property;
    check_effect(context, self);
}

void shaders_register(World *world) {
    ComponentTypeDef def = {
        .schema = {.name = "Effect",
                   .doc = "Puts the whole screen through a shader.",
                   .properties = EFFECT_PROPERTIES,
                   .property_count = COUNT_OF(EFFECT_PROPERTIES)},
        .size = sizeof(Effect),
        .hooks = {.attach = check_effect, .written = effect_written},
        .gives_way = true,
        .context = world,
    };
    world->internals->shaders = memory_zeroed(1, sizeof *world->internals->shaders);
    world->internals->shaders->effect_type = world_define_type(world, &def);
    FileList files = {0};
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++)
        files_list(world->content->files, "assets", EXTENSIONS[i], &files);
    shaders_reload(world, &files);
    array_free(&files);
}

void shaders_free(Shaders *shaders) {
    array_each (shader, &shaders->all) {
        shader_code_free(&(*shader)->code);
        free(*shader);
    }
    array_free(&shaders->all);
    map_free(&shaders->by_name);
    free(shaders);
}
