/* The game's shader files, and the components that go with them. Each file is also a component
 * type, whose properties are its uniforms: assets/fx/heat_haze.frag is HeatHazeShader. So they are
 * set in XML, tuned, tweened and saved as any others are. Effect puts a shader on the whole screen.
 * media/ compiles them and draws with them. */
#pragma once
#include "content/shader_code.h"
#include "files/files.h"
#include "world/component.h"

/* It stays at its address for as long as the world lives. */
typedef struct Shader {
    const File *file;    /* NULL once it is gone */
    ShaderCode code;     /* the last that could be read */
    uint32_t version;    /* grows when that changes; zero while there is none */
    ComponentType *type; /* NULL without one */
    Name path;
} Shader;

typedef struct {
    Component base;
    Name shader;
    double z;
    bool enabled, covers_ui;
} Effect;

typedef struct Shaders {
    ARRAY(Shader *) all;
    Map by_name; /* as scripts and XML have spelt them */
    ComponentType *effect_type;
} Shaders;

void shaders_register(World *world);
void shaders_free(Shaders *shaders);
/* Call it before the scripts and prototypes are reloaded. */
void shaders_reload(World *world, const FileList *changed);
const Shaders *world_shaders(const World *world);
bool shaders_exist(const World *world);

Shader *shader_find(World *world, Name name); /* NULL if there is no such file */
void shader_warn_if_missing(World *world, Name name, Source asked_by); /* takes NULL and "" */
void shader_check_property(World *world, const Component *component, Name name); /* its `shader` */
