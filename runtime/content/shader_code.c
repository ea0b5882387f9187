#include "content/shader_code.h"

#include "base/geometry.h"
#include "content/glsl_words.h"

#include <math.h>
#include <string.h>

typedef struct {
    ShaderCode *code;
    Name label;
    Diagnostics *diagnostics;
    GlslReader reader;
    GlslWord word; /* the next to be taken */
    int written_line;
    bool failed;
} Reading;

typedef struct {
    const char *name;
    UniformKind kind;
    int width;
} Type;

static const Type TYPES[] = {
    {"float", UNIFORM_FLOATS, 1},    {"vec2", UNIFORM_FLOATS, 2}, {"vec3", UNIFORM_FLOATS, 3},
    {"vec4", UNIFORM_FLOATS, 4},     {"int", UNIFORM_INTEGER, 1}, {"bool", UNIFORM_BOOLEAN, 1},
    {"sampler2D", UNIFORM_IMAGE, 0},
};

/* Only the first fault is reported, and the reading then ends. */
__attribute__((format(printf, 2, 3))) static void fail(Reading *reading, const char *format, ...) {
    if (reading->failed) return;
    Buffer why = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&why, format, arguments);
    va_end(arguments);
    report_error(reading->diagnostics, (Source){reading->label, reading->word.line}, "%s",
                 why.bytes);
    buffer_free(&why);
    reading->failed = true;
    reading->reader.next = "";
    reading->word.text = (Span){"", 0};
}

/* ---- Words ---- */

static GlslWord take(Reading *reading) {
    GlslWord word = reading->word;
    reading->word = glsl_next_word(&reading->reader);
    return word;
}

static bool take_if(Reading *reading, const char *text) {
    if (!glsl_word_is(reading->word, text)) return false;
    take(reading);
    return true;
}

static void skip_past(Reading *reading, const char *text) {
    while (reading->word.text.length && !take_if(reading, text))
        take(reading);
}

static const char *take_name(Reading *reading) {
    if (!glsl_word_is_name(reading->word)) fail(reading, "a name is missing");
    Span name = take(reading).text;
    return arena_copy(&reading->code->arena, name.start, name.length);
}

/* Gives the comment after it. */
static Span take_end(Reading *reading, int line) {
    if (glsl_word_is(reading->word, ";")) return take(reading).comment;
    reading->word.line = line;
    fail(reading, "the declaration must end with ';'");
    return (Span){"", 0};
}

static void skip_precision(Reading *reading) {
    if (!take_if(reading, "lowp") && !take_if(reading, "mediump")) take_if(reading, "highp");
}

static bool take_number(Reading *reading, double *number) {
    double sign = take_if(reading, "-") ? -1 : 1;
    Span text = reading->word.text;
    char *end = NULL;
    *number = sign * strtod(text.start, &end);
    if (end == text.start || glsl_word_is_name(reading->word)) return false;
    take(reading);
    return fabs(*number) <= COORDINATE_LIMIT;
}

/* The text to write to, once it has reached that line. */
static Buffer *glsl_at(Reading *reading, int line) {
    for (; reading->written_line < line; reading->written_line++)
        buffer_append_text(&reading->code->glsl, "\n");
    return &reading->code->glsl;
}

/* ---- Uniforms ---- */

static void take_default(Reading *reading, const Type *type, double numbers[4]) {
    bool fine = true;
    if (type->kind == UNIFORM_BOOLEAN) {
        numbers[0] = take_if(reading, "true");
        fine = numbers[0] || take_if(reading, "false");
    } else if (type->width == 1) {
        fine = take_number(reading, numbers);
    } else {
        int count = 0;
        fine = take_if(reading, type->name) && take_if(reading, "(");
        do
            fine = fine && count < type->width && take_number(reading, &numbers[count++]);
        while (fine && take_if(reading, ","));
        fine = fine && take_if(reading, ")") && (count == 1 || count == type->width);
        for (int i = count; fine && i < type->width; i++)
            numbers[i] = numbers[0];
    }
    if (!fine) fail(reading, "a default is a plain value, such as 0.5, true or vec2(1.0, 0.0)");
}

static Value color_of(const double numbers[4], int width) {
    int64_t color = 0;
    for (int i = 0; i < 4; i++)
        color = color << 8 | (i < width ? lround(clamp(numbers[i], 0, 1) * 255) : 0xff);
    return value_integer(color);
}

static Property property_of(const Uniform *uniform, const double defaults[4], int index) {
    if (uniform->length) return (Property){.type = PROPERTY_LIST, .item_type = PROPERTY_NUMBER};
    switch (uniform->kind) {
    case UNIFORM_COLOR:
        return (Property){.type = PROPERTY_COLOR, .initial = color_of(defaults, uniform->width)};
    case UNIFORM_INTEGER:
        return (Property){.type = PROPERTY_INTEGER, .initial = value_integer((int64_t)*defaults)};
    case UNIFORM_BOOLEAN:
        return (Property){.type = PROPERTY_BOOLEAN, .initial = value_boolean(*defaults != 0)};
    case UNIFORM_IMAGE: return (Property){.type = PROPERTY_IMAGE};
    default: return (Property){.type = PROPERTY_NUMBER, .initial = value_number(defaults[index])};
    }
}

static void add_properties(Reading *reading, const Uniform *uniform, const double defaults[4]) {
    ShaderCode *code = reading->code;
    int count = uniform_property_count(uniform);
    for (int i = 0; i < count; i++) {
        Buffer name = {0};
        buffer_append_text(&name, uniform->name);
        if (count > 1) buffer_printf(&name, "_%c", "xyzw"[i]);
        if (properties_find(code->properties.items, code->properties.count, name.bytes))
            fail(reading, "two uniforms would both be the property '%s'", name.bytes);
        Property property = property_of(uniform, defaults, i);
        property.name = arena_copy_text(&code->arena, name.bytes);
        array_push(&code->properties, property);
        buffer_free(&name);
    }
}

static UniformKind kind_of(const char *name, const Type *type) {
    if (strcmp(name, "time") == 0 && strcmp(type->name, "float") == 0) return UNIFORM_TIME;
    if (strcmp(name, "resolution") == 0 && type->width == 2) return UNIFORM_RESOLUTION;
    bool is_color = text_ends_with(name, "color") || text_ends_with(name, "colour");
    return is_color && type->width >= 3 ? UNIFORM_COLOR : type->kind;
}

static int take_length(Reading *reading, const Type *type) {
    double length = 0;
    if (type->kind == UNIFORM_FLOATS && take_number(reading, &length) && length >= 1 &&
        take_if(reading, "]"))
        return (int)lesser(length, SHADER_MAX_NUMBERS + 1);
    fail(reading, "an array is of floats or vectors, and its length is a plain number");
    return 0;
}

static void take_uniform(Reading *reading, const Type *type) {
    ShaderCode *code = reading->code;
    Buffer *glsl = glsl_at(reading, reading->word.line);
    Uniform uniform = {take_name(reading), type->kind, type->width,
                       .property = (int)code->properties.count};
    double defaults[4] = {0};
    if (take_if(reading, "[")) {
        uniform.length = take_length(reading, type);
    } else {
        uniform.kind = kind_of(uniform.name, type);
        for (int i = 0; i < 4; i++)
            defaults[i] = uniform.kind == UNIFORM_COLOR;
        if (take_if(reading, "=")) take_default(reading, type, defaults);
    }
    if (type->kind == UNIFORM_IMAGE) {
        bool is_drawn = strcmp(uniform.name, "image") == 0;
        uniform.place = is_drawn ? -1 : code->image_count++;
        buffer_printf(glsl, "const sampler2D %s = sampler2D(%d);", uniform.name, uniform.place + 1);
        if (is_drawn) return;
    } else {
        uniform.place = code->number_count;
        code->number_count += uniform_number_count(&uniform);
        buffer_printf(glsl, "uniform %s %s", type->name, uniform.name);
        if (uniform.length) buffer_printf(glsl, "[%d]", uniform.length);
        buffer_append_text(glsl, ";");
    }
    if (code->image_count > SHADER_MAX_IMAGES || code->number_count > SHADER_MAX_NUMBERS)
        fail(reading, "a shader's uniforms hold at most %d numbers, and %d images besides 'image'",
             SHADER_MAX_NUMBERS, SHADER_MAX_IMAGES);
    add_properties(reading, &uniform, defaults);
    array_push(&code->uniforms, uniform);
}

/* A comment is the property's description. If it starts as "0 to 1" does, that is its range. */
static void describe(Reading *reading, Property *property, Span comment) {
    property->doc =
        arena_copy(&reading->code->arena, comment.start ? comment.start : "", comment.length);
    if (property->type != PROPERTY_NUMBER && property->type != PROPERTY_INTEGER) return;
    property->min = -COORDINATE_LIMIT;
    property->max = COORDINATE_LIMIT;
    char *end = NULL;
    double min = strtod(property->doc, &end);
    if (end == property->doc || !text_starts_with(end, " to ")) return;
    double max = strtod(end + strlen(" to "), NULL);
    if (!(-COORDINATE_LIMIT <= min && min < max && max <= COORDINATE_LIMIT)) return;
    property->min = min;
    property->max = max;
    double initial = clamp(value_as_number(property->initial), min, max);
    property->initial = property->type == PROPERTY_INTEGER ? value_integer((int64_t)initial)
                                                           : value_number(initial);
}

static void take_uniforms(Reading *reading, int line) {
    skip_precision(reading);
    const Type *type = NULL;
    for (size_t i = 0; !type && i < COUNT_OF(TYPES); i++)
        if (take_if(reading, TYPES[i].name)) type = &TYPES[i];
    if (!type) {
        fail(reading, "a uniform must be a float, vec2, vec3, vec4, int, bool or sampler2D");
        return;
    }
    size_t first = reading->code->properties.count;
    do
        take_uniform(reading, type);
    while (take_if(reading, ","));
    Span comment = take_end(reading, line);
    for (size_t i = first; i < reading->code->properties.count; i++)
        describe(reading, &reading->code->properties.items[i], comment);
}

/* ---- The file ---- */

static void take_input(Reading *reading, int line) {
    static const char *const INPUTS[][2] = {{"vec2", "uv"}, {"vec4", "tint"}, {"vec2", "place"}};
    skip_precision(reading);
    GlslWord type = take(reading);
    for (size_t i = 0; i < COUNT_OF(INPUTS); i++) {
        if (!glsl_word_is(type, INPUTS[i][0]) || !take_if(reading, INPUTS[i][1])) continue;
        reading->code->inputs |= 1U << i;
        buffer_printf(glsl_at(reading, line), "%s %s;", INPUTS[i][0], INPUTS[i][1]);
        take_end(reading, line);
        return;
    }
    fail(reading, "the inputs are 'in vec2 uv;', 'in vec4 tint;' and 'in vec2 place;'");
}

static void take_output(Reading *reading, int line) {
    skip_precision(reading);
    if (reading->code->output || !take_if(reading, "vec4"))
        fail(reading, "a shader has one output, such as 'out vec4 color;'");
    reading->code->output = take_name(reading);
    buffer_printf(glsl_at(reading, line), "vec4 %s = vec4(0.0);", reading->code->output);
    take_end(reading, line);
}

/* False, with nothing taken, if the next word starts none that concerns us. */
static bool take_declaration(Reading *reading) {
    int line = reading->word.line;
    if (text_starts_with(reading->word.text.start, "#version")) {
        if (!text_find(reading->word.text, "300") || !text_find(reading->word.text, " es"))
            fail(reading, "shaders are GLSL ES 3: write '#version 300 es', or no version");
        take(reading);
    } else if (take_if(reading, "precision")) {
        skip_past(reading, ";");
    } else if (take_if(reading, "layout")) {
        skip_past(reading, ")");
    } else if (take_if(reading, "uniform")) {
        take_uniforms(reading, line);
    } else if (take_if(reading, "in")) {
        take_input(reading, line);
    } else if (take_if(reading, "out")) {
        take_output(reading, line);
    } else {
        return false;
    }
    return true;
}

static void copy_word(Reading *reading) {
    GlslWord word = take(reading);
    Buffer *glsl = glsl_at(reading, word.line);
    buffer_append(glsl, word.text.start, word.text.length);
    for (size_t i = 0; i < word.text.length; i++)
        reading->written_line += word.text.start[i] == '\n';
    if (reading->word.text.start != word.text.start + word.text.length)
        buffer_append_text(glsl, " ");
}

static void read_all(Reading *reading) {
    int depth = 0;
    int opened_line = 0;
    bool has_main = false;
    for (take(reading); reading->word.text.length;) {
        GlslWord word = reading->word;
        if (depth == 0 && take_declaration(reading)) continue;
        has_main |= depth == 0 && glsl_word_is(word, "main");
        if (depth == 0) opened_line = word.line;
        depth += glsl_word_is(word, "{") || glsl_word_is(word, "(");
        depth -= glsl_word_is(word, "}") || glsl_word_is(word, ")");
        if (depth < 0) fail(reading, "this '%c' closes nothing", *word.text.start);
        copy_word(reading);
    }
    reading->word.line = depth ? opened_line : 1;
    if (depth) fail(reading, "a bracket between here and the end of the file is not closed");
    if (!reading->code->output) fail(reading, "a shader needs an output: 'out vec4 color;'");
    if (!has_main) fail(reading, "a shader needs a function 'void main()'");
}

/* Code that is copied from a web page has spaces that do not break, and GLSL has none. */
static void make_plain(char *text) {
    for (; *text; text++) {
        if (text_starts_with(text, "\xc2\xa0")) text[0] = text[1] = ' ';
        if (text[0] == '\r' && text[1] != '\n') text[0] = '\n';
    }
}

bool shader_code_read(ShaderCode *code, const Buffer *text, Name label, Diagnostics *diagnostics) {
    Reading reading = {code, label, diagnostics, {"", 1}, .written_line = 1};
    if (text->size > SHADER_MAX_BYTES)
        fail(&reading, "a shader is at most %d KiB", SHADER_MAX_BYTES >> 10);
    if (strlen(buffer_text(text)) != text->size)
        fail(&reading, "this is not UTF-8 text: it has a zero byte");
    if (reading.failed) return false;
    char *plain = memory_copy_text(buffer_text(text));
    make_plain(plain);
    reading.reader.next = plain + text_bom_size(plain, text->size);
    read_all(&reading);
    free(plain);
    return !reading.failed;
}

void shader_code_free(ShaderCode *code) {
    buffer_free(&code->glsl);
    array_free(&code->uniforms);
    array_free(&code->properties);
    arena_free(&code->arena);
    *code = (ShaderCode){0};
}
