#include "session/debug_client.h"

#include "base/memory.h"
#include "base/text.h"
#include "platform/platform.h"

#include <string.h>
#include <utf8proc.h>

enum { LONGEST_HEADER = 4096, LONGEST_MESSAGE = 16 << 20 };

static const char LENGTH_FIELD[] = "Content-Length:";
static const char HEADER_END[] = "\r\n\r\n";

struct DebugClient {
    TerminalInput *input;
    Diversion *output;
    Buffer *problems;
    Buffer received;
    json_int_t sent;
    bool has_gone;
};

static json_t *json_of_bytes(const char *bytes, size_t size) {
    Buffer text = {0};
    for (size_t at = 0; at < size;) {
        utf8proc_int32_t letter;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)bytes + at,
                                                   (utf8proc_ssize_t)(size - at), &letter);
        if (length > 0)
            buffer_append(&text, bytes + at, (size_t)length);
        else
            buffer_append_text(&text, "\xEF\xBF\xBD");
        at += length > 0 ? (size_t)length : 1;
    }
    json_t *string = json_stringn(buffer_text(&text), text.size);
    buffer_free(&text);
    return string;
}

json_t *json_of_text(const char *text) {
    return json_of_bytes(text, strlen(text));
}

const char *json_text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

json_int_t json_integer_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

DebugClient *debug_client_open(Buffer *problems) {
    Diversion *output = diversion_begin(stdout);
    if (!output) return NULL;
    DebugClient client = {terminal_input_open(NULL, NULL), output, problems};
    return memory_copy(&client, sizeof client);
}

void debug_client_close(DebugClient *client) {
    terminal_input_close(client->input);
    diversion_end(client->output);
    buffer_free(&client->received);
    free(client);
}

bool debug_client_has_gone(const DebugClient *client) {
    return client->has_gone;
}

/* ---- Sending ---- */

static void send_message(DebugClient *client, json_t *message) {
    json_object_set_new(message, "seq", json_integer(++client->sent));
    char *text = json_dumps(message, JSON_COMPACT);
    Buffer whole = {0};
    buffer_printf(&whole, "%s %zu%s%s", LENGTH_FIELD, strlen(text), HEADER_END, text);
    if (!diversion_write_past(client->output, whole.bytes, whole.size)) client->has_gone = true;
    buffer_free(&whole);
    free(text);
    json_decref(message);
}

static json_t *make_event(const char *event, json_t *body) {
    return json_pack("{ss ss so*}", "type", "event", "event", event, "body", body);
}

static void send_output(DebugClient *client, const char *category, Buffer *text) {
    if (!text->size) return;
    json_t *output = json_of_bytes(text->bytes, text->size);
    json_t *body = json_pack("{ss so}", "category", category, "output", output);
    send_message(client, make_event("output", body));
    buffer_free(text);
}

static void send_what_was_printed(DebugClient *client) {
    Buffer printed = {0};
    diversion_take(client->output, &printed);
    send_output(client, "stdout", &printed);
    send_output(client, "stderr", client->problems);
}

void debug_client_tell(DebugClient *client, const char *event, json_t *body) {
    send_what_was_printed(client);
    send_message(client, make_event(event, body));
}

static void send_response(DebugClient *client, const json_t *request, json_t *cause, json_t *body) {
    const char *command = json_text_at(request, "command");
    send_what_was_printed(client);
    send_message(client,
                 json_pack("{ss sI ss sb so* so*}", "type", "response", "request_seq",
                           json_integer_at(request, "seq"), "command", command ? command : "",
                           "success", !cause, "message", cause, "body", body));
}

void debug_client_respond(DebugClient *client, const json_t *request, json_t *body) {
    send_response(client, request, NULL, body);
}

void debug_client_refuse(DebugClient *client, const json_t *request, const char *cause) {
    send_response(client, request, json_of_text(cause), json_object());
}

/* ---- Receiving ---- */

static void drop_received(DebugClient *client, size_t size) {
    Buffer *received = &client->received;
    memmove(received->bytes, received->bytes + size, received->size - size);
    buffer_truncate(received, received->size - size);
}

/* Negative without one. It may follow what is left of an earlier message that was malformed. */
static long long find_length(Span header) {
    for (size_t at = header.length; at-- > 0;) {
        if (!text_starts_with(header.start + at, LENGTH_FIELD)) continue;
        const char *digits = header.start + at + strlen(LENGTH_FIELD);
        char *end;
        long long length = strtoll(digits, &end, 10);
        return end > digits && *end == '\r' ? length : -1;
    }
    return -1;
}

static json_t *parse_request(DebugClient *client, const char *text, size_t size) {
    json_error_t error;
    json_t *message = json_loadb(text, size, 0, &error);
    const char *type = json_text_at(message, "type");
    if (type && strcmp(type, "request") == 0 && json_text_at(message, "command") &&
        json_is_integer(json_object_get(message, "seq")))
        return message;
    Buffer cause = {0};
    if (message)
        buffer_append_text(&cause, "a message needs the type 'request', a command and a seq");
    else
        buffer_printf(&cause, "the message is not JSON: %s", error.text);
    debug_client_refuse(client, message, cause.bytes);
    buffer_free(&cause);
    json_decref(message);
    return NULL;
}

/* False if more has to come first. */
static bool take_message(DebugClient *client, json_t **request) {
    Span received = {buffer_text(&client->received), client->received.size};
    const char *end = text_find(received, HEADER_END);
    if (!end && received.length > 2 * (size_t)LONGEST_HEADER) {
        debug_client_refuse(client, NULL, "the message has no header");
        drop_received(client, received.length - LONGEST_HEADER);
    }
    if (!end) return false;
    size_t header_size = (size_t)(end - received.start) + strlen(HEADER_END);
    long long length = find_length((Span){received.start, header_size});
    if (length < 0 || length > LONGEST_MESSAGE) {
        debug_client_refuse(client, NULL, "a message needs a Content-Length of at most 16 MiB");
        drop_received(client, header_size);
        return true;
    }
    if (received.length < header_size + (size_t)length) return false;
    *request = parse_request(client, received.start + header_size, (size_t)length);
    drop_received(client, header_size + (size_t)length);
    return true;
}

json_t *debug_client_receive(DebugClient *client) {
    send_what_was_printed(client);
    json_t *request = NULL;
    while (!request && !client->has_gone) {
        if (take_message(client, &request)) continue;
        TerminalResult result = terminal_input_read(client->input, &client->received);
        if (result == TERMINAL_IDLE) break;
        client->has_gone = result == TERMINAL_CLOSED;
    }
    return request;
}
