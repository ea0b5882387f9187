/* The editor at the other end of stdin and stdout, which speaks the Debug Adapter Protocol. What
 * the rest of the program prints meanwhile is sent to it as output. Each `body` is taken over, and
 * may be NULL. */
#pragma once
#include "base/buffer.h"

#include <jansson.h>

typedef struct DebugClient DebugClient;

/* What is put in `problems` is sent as stderr. NULL, with the cause in errno. */
DebugClient *debug_client_open(Buffer *problems);
void debug_client_close(DebugClient *client);
bool debug_client_has_gone(const DebugClient *client);

/* The next request, which has a `seq` and a `command`, or NULL. It never waits, and answers a
 * malformed message itself. The caller releases the request. */
json_t *debug_client_receive(DebugClient *client);
void debug_client_respond(DebugClient *client, const json_t *request, json_t *body);
void debug_client_refuse(DebugClient *client, const json_t *request, const char *cause);
void debug_client_tell(DebugClient *client, const char *event, json_t *body);

json_t *json_of_text(const char *text); /* with a stand-in for each byte that is not UTF-8 */
const char *json_text_at(const json_t *object, const char *key);   /* NULL unless it is a string */
json_int_t json_integer_at(const json_t *object, const char *key); /* zero unless it is one */
