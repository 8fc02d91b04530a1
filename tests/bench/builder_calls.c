#include "builder_calls.h"

#include "host.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CALL_ADD, CALL_TEXT, CALL_INT, CALL_DOUBLE };

/* Its value follows. */
typedef struct {
    uint8_t kind, field;
    uint16_t size;
} Call;

static char *write_call(char *to, int kind, const char *path, const void *value, size_t size) {
    int field = ga4_field(path);
    if (field < 0 || field > UINT8_MAX || size > UINT16_MAX) give_up(path);
    memcpy(to, &(Call){(uint8_t)kind, (uint8_t)field, (uint16_t)size}, sizeof(Call));
    memcpy(to + sizeof(Call), value, size);
    return to + sizeof(Call) + size;
}

/* `bq extract` quotes integers; a host's own decoder would have them as numbers. */
static char *write_string(char *to, const char *path, const char *text) {
    char *end = NULL;
    size_t length = strlen(text);
    int64_t whole = strtoll(text, &end, 10);
    if (*text >= '1' && *text <= '9' && !*end && length < 19) return write_call(to, CALL_INT, path, &whole, 8);
    return write_call(to, CALL_TEXT, path, text, length);
}

static char *walk(char *to, const cJSON *value, const char *path) {
    if (cJSON_IsString(value)) return write_string(to, path, value->valuestring);
    if (cJSON_IsNumber(value)) return write_call(to, CALL_DOUBLE, path, &value->valuedouble, 8);
    if (cJSON_IsBool(value)) return write_call(to, CALL_INT, path, &(int64_t){cJSON_IsTrue(value)}, 8);
    for (const cJSON *child = value->child; child; child = child->next) {
        if (cJSON_IsArray(value)) {
            to = walk(write_call(to, CALL_ADD, path, "", 0), child, path);
        } else {
            char inner[256];
            snprintf(inner, sizeof inner, "%.160s%s%.80s", path, *path ? "." : "", child->string);
            to = walk(to, child, inner);
        }
    }
    return to;
}

char *builder_calls_write(char *to, const char *json, size_t length) {
    cJSON *root = cJSON_ParseWithLength(json, length);
    if (!root) give_up("cannot parse a generated event");
    to = walk(to, root, "");
    cJSON_Delete(root);
    return to;
}

void builder_calls_make(const char *message, const char *end, ga4_event *event) {
    for (Call call; message < end; message += call.size) {
        memcpy(&call, message, sizeof call);
        message += sizeof call;
        int64_t whole;
        double real;
        if (call.kind == CALL_TEXT) {
            ga4_event_set_text(event, call.field, message, call.size);
        } else if (call.kind == CALL_ADD) {
            ga4_event_add(event, call.field);
        } else if (call.kind == CALL_INT) {
            memcpy(&whole, message, sizeof whole);
            ga4_event_set_int(event, call.field, whole);
        } else {
            memcpy(&real, message, sizeof real);
            ga4_event_set_double(event, call.field, real);
        }
    }
}
