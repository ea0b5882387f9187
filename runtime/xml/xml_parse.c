/* Builds the tree from libxml2's callbacks. */
#include "xml/xml.h"

#include <ctype.h>
#include <libxml/parser.h>
#include <libxml/parserInternals.h>
#include <libxml/xmlerror.h>
#include <limits.h>
#include <string.h>

#if LIBXML_VERSION >= 21200
typedef const xmlError ParserError;
#else
typedef xmlError ParserError;
#endif

static const char TOO_MANY_ATTRIBUTES[] = "an element has more than 1000 attributes";

typedef struct {
    XmlNode *node;
    size_t text_start;
} OpenElement;

typedef struct {
    Arena *arena;
    Names *names;
    Diagnostics *diagnostics;
    Name file;
    int skipped_lines;
    xmlParserCtxt *context;
    XmlNode *root;
    ARRAY(OpenElement) open;
    Buffer text; /* of the open elements, outermost first */
    int parts;   /* elements and attributes so far */
    bool failed;
} Parser;

/* libxml2 hands over each attribute as these five pointers. */
typedef struct {
    const char *name, *prefix, *uri, *value, *value_end;
} ParsedAttribute;

static void refuse(Parser *parser, const char *cause) {
    Source source = {parser->file, parser->context->input->line + parser->skipped_lines};
    if (!parser->failed) report_error(parser->diagnostics, source, "%s", cause);
    parser->failed = true;
    xmlStopParser(parser->context);
}

/* The usual mistakes, in plainer words than libxml2's. NULL for the others. */
static const char *explain(const Parser *parser, ParserError *error) {
    const xmlParserInput *input = parser->context->input;
    switch (error->code) {
    case XML_ERR_NAME_REQUIRED:
    case XML_ERR_ENTITYREF_SEMICOL_MISSING:
    case XML_ERR_LT_IN_ATTRIBUTE: return "a stray & or <; in text, write them as &amp; and &lt;";
    case XML_ERR_DOCUMENT_END:
        return "a file has one outermost element, such as <Actors> around several prototypes";
    case XML_ERR_HYPHEN_IN_COMMENT: return "a comment cannot hold two hyphens in a row";
    case XML_ERR_ATTRIBUTE_NOT_STARTED: return "a value needs straight quotes, as in max=\"3\"";
    case XML_ERR_INVALID_CHAR:
        return error->message && strstr(error->message, "UTF-8")
                   ? "this line is not UTF-8; save the file as UTF-8"
                   : NULL;
    case XML_ERR_DOCUMENT_EMPTY:
        return input->cur < input->end ? "the file does not start with a tag"
                                       : "the file has no element; comments can go in an empty "
                                         "one, such as <Actors>";
    default: return NULL;
    }
}

/* One mistake sets off several errors, so only the first is told. */
static void on_error(void *data, ParserError *error) {
    Parser *parser = data;
    if (parser->failed || error->level != XML_ERR_FATAL) return;
    parser->failed = true;
    const char *message = explain(parser, error);
    if (!message) message = error->message ? error->message : "";
    report_error(parser->diagnostics, (Source){parser->file, error->line + parser->skipped_lines},
                 "malformed XML: %.*s", (int)strcspn(message, "\n"), message);
}

static void on_entity(void *data, const xmlChar *name, int type, const xmlChar *public_id,
                      const xmlChar *system_id, xmlChar *content) {
    (void)name, (void)type, (void)public_id, (void)system_id, (void)content;
    refuse(data, "XML entity declarations are not allowed");
}

/* libxml2 leaves an ampersand written as "&#38;". */
static char *copy_value(Arena *arena, const ParsedAttribute *attribute) {
    char *value = arena_copy(arena, attribute->value, attribute->value_end - attribute->value);
    char *to = strchr(value, '&');
    if (!to) return value;
    for (const char *from = to; *from;) {
        *to++ = *from;
        from += strncmp(from, "&#38;", 5) == 0 ? 5 : 1;
    }
    *to = '\0';
    return value;
}

/* libxml2 knows only the line on which a start tag ends, so this reads the tag again. */
static void find_lines(const xmlParserInput *input, XmlNode *node) {
    const xmlChar *at = input->cur;
    while (at > input->base && *at != '<')
        node->source.line -= *--at == '\n';
    int line = node->source.line;
    XmlAttribute *attribute = node->attributes;
    xmlChar quote = 0;
    for (; attribute && at < input->cur; at++) {
        line += *at == '\n';
        if (*at == quote) {
            quote = 0;
        } else if (!quote && (*at == '"' || *at == '\'')) {
            quote = *at;
            attribute->line = line;
            attribute = attribute->next;
        }
    }
}

static void on_start(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                     int namespace_count, const xmlChar **namespaces, int attribute_count,
                     int defaulted_count, const xmlChar **attributes) {
    (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted_count;
    Parser *parser = data;
    if (parser->open.count >= XML_MAX_DEPTH) {
        refuse(parser, "elements are nested more than 100 deep");
        return;
    }
    if (attribute_count > XML_MAX_ATTRIBUTES) {
        refuse(parser, TOO_MANY_ATTRIBUTES);
        return;
    }
    parser->parts += 1 + attribute_count;
    if (parser->parts > XML_MAX_PARTS) {
        refuse(parser, "the file has more than 5,000,000 elements and attributes");
        return;
    }
    const xmlParserInput *input = parser->context->input;
    Source source = {parser->file, input->line + parser->skipped_lines};
    XmlNode *parent = parser->open.count ? array_last(&parser->open).node : NULL;
    XmlNode *node = xml_add_child(parser->arena, parent,
                                  names_intern(parser->names, (const char *)name), source);
    XmlAttribute **link = &node->attributes;
    for (int i = 0; i < attribute_count; i++) {
        ParsedAttribute parsed;
        memcpy(&parsed, attributes + i * 5, sizeof parsed);
        if (parsed.prefix) continue; /* such as xsi:noNamespaceSchemaLocation, for editors */
        *link = arena_zeroed(parser->arena, 1, sizeof **link);
        **link = (XmlAttribute){.name = names_intern(parser->names, parsed.name),
                                .value = copy_value(parser->arena, &parsed),
                                .line = source.line};
        link = &(*link)->next;
    }
    find_lines(input, node);
    if (!parent) parser->root = node;
    if (parent) node->text_before = parser->text.size - array_last(&parser->open).text_start;
    array_push(&parser->open, (OpenElement){node, parser->text.size});
}

static void on_end(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri) {
    (void)name, (void)prefix, (void)uri;
    Parser *parser = data;
    if (!parser->open.count) return;
    OpenElement element = array_pop(&parser->open);
    size_t size = parser->text.size - element.text_start;
    if (size)
        element.node->text =
            arena_copy(parser->arena, parser->text.bytes + element.text_start, size);
    buffer_truncate(&parser->text, element.text_start);
}

static void on_text(void *data, const xmlChar *text, int size) {
    Parser *parser = data;
    buffer_append(&parser->text, text, size);
}

static void ignore_message(void *data, const char *format, ...) {
    (void)data, (void)format;
}

/* libxml2 compares each attribute of a tag with every other before it hands any over, so a tag far
 * past the limit has to be found first, by its many ="'s. */
static bool has_huge_tag(const char *bytes, size_t size) {
    enum { FAR_TOO_MANY = 10 * XML_MAX_ATTRIBUTES };
    for (const char *end = bytes + size; bytes < end;) {
        const char *next = memchr(bytes + 1, '<', end - bytes - 1);
        if (!next) next = end;
        int count = 0;
        for (const char *at = bytes;
             next - bytes > FAR_TOO_MANY && (at = memchr(at, '=', next - at));) {
            do
                at++;
            while (at < next && (unsigned char)*at <= ' ');
            count += at < next && (*at == '"' || *at == '\'');
        }
        if (count > FAR_TOO_MANY) return true;
        bytes = next;
    }
    return false;
}

XmlNode *xml_parse(Arena *arena, Names *names, Diagnostics *diagnostics, Name file,
                   const char *bytes, size_t size) {
    Parser parser = {.arena = arena, .names = names, .diagnostics = diagnostics, .file = file};
    /* XML forbids blank lines before its declaration, but people leave them. */
    for (; size && isspace((unsigned char)*bytes); bytes++, size--)
        parser.skipped_lines += *bytes == '\n';
    if (has_huge_tag(bytes, size)) {
        report_error(diagnostics, (Source){file}, "%s", TOO_MANY_ATTRIBUTES);
        return NULL;
    }
    if (size && size <= INT_MAX) parser.context = xmlCreateMemoryParserCtxt(bytes, (int)size);
    if (!parser.context) {
        report_error(diagnostics, (Source){file, 1}, "the file is %s",
                     size ? "too large" : "empty");
        return NULL;
    }
    xmlCtxtUseOptions(parser.context, XML_PARSE_NONET);
    *parser.context->sax = (xmlSAXHandler){.initialized = XML_SAX2_MAGIC,
                                           .startElementNs = on_start,
                                           .endElementNs = on_end,
                                           .characters = on_text,
                                           .ignorableWhitespace = on_text,
                                           .cdataBlock = on_text,
                                           .entityDecl = on_entity,
                                           .serror = on_error};
    parser.context->userData = &parser;
    xmlSetGenericErrorFunc(NULL, ignore_message); /* or encoding errors go to stderr */
    xmlParseDocument(parser.context);
    if (!parser.context->wellFormed || !parser.root || parser.open.count)
        refuse(&parser, "malformed XML");
    xmlFreeDoc(parser.context->myDoc);
    xmlFreeParserCtxt(parser.context);
    array_free(&parser.open);
    buffer_free(&parser.text);
    return parser.failed ? NULL : parser.root;
}
