#include "dicts.h"

#include "field_keys.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_TEXT = 1 << 20, SECONDS_PER_DAY = 86400 };

typedef struct {
    const Python *python;
    ga4_pipeline *pipeline;
    ga4_event *event;
    FieldKeys *keys;

    /* Of the dict being read. */
    size_t text_size;
    bool has_parameters, has_unknown_column;
    Object *date, *timestamp;
} Walk;

static bool read_members(Walk *walk, const FieldKey *parent, Object *dict);

static const Object *type_of(const Walk *walk, const Object *object) {
    return *(const Object *const *)((const char *)object + walk->python->type_offset);
}

/* Null for anything but a str that UTF-8 can hold. */
static ga4_text text_in(const Walk *walk, Object *object) {
    if (type_of(walk, object) != walk->python->str_type) return (ga4_text){0};
    ptrdiff_t length = 0;
    const char *text = walk->python->as_utf8(object, &length);
    if (!text) walk->python->clear_error();
    return (ga4_text){text, (size_t)length};
}

static bool read_elements(Walk *walk, const FieldKey *key, Object *list) {
    for (ptrdiff_t i = 0, count = walk->python->list_size(list); i < count; i++) {
        Object *element = walk->python->list_item(list, i);
        if (type_of(walk, element) != walk->python->dict_type || ga4_event_add(walk->event, key->field) != GA4_OK)
            return false;
        walk->has_parameters |= key->field == walk->keys->parameters;
        if (!read_members(walk, key, element)) return false;
    }
    return true;
}

static bool read_value(Walk *walk, const FieldKey *key, Object *value) {
    const Python *python = walk->python;
    const Object *type = type_of(walk, value);
    if (type == python->dict_type) return read_members(walk, key, value);
    if (type == python->list_type) return read_elements(walk, key, value);
    if (type == python->int_type) {
        int overflow;
        int64_t number = python->as_integer(value, &overflow);
        return !overflow && ga4_event_set_int(walk->event, key->field, number) == GA4_OK;
    }
    if (type == python->float_type) {
        double number = python->as_double(value);
        /* In a row from pandas, a column's NaN is its null. */
        return (isnan(number) && !key->parent) || ga4_event_set_double(walk->event, key->field, number) == GA4_OK;
    }
    ga4_text text = value == python->truth       ? (ga4_text){"true", 4}
                    : value == python->falsehood ? (ga4_text){"false", 5}
                                                 : text_in(walk, value);
    walk->text_size += text.length;
    return text.data && walk->text_size < MOST_TEXT &&
           ga4_event_set_text(walk->event, key->field, text.data, text.length) == GA4_OK;
}

static bool read_members(Walk *walk, const FieldKey *parent, Object *dict) {
    Object *name, *value;
    for (ptrdiff_t position = 0; walk->python->dict_next(dict, &position, &name, &value);) {
        ga4_text text = text_in(walk, name);
        if (!text.data) return false;
        const FieldKey *key = field_key(walk->keys, parent, text);
        if (!key) {
            walk->has_unknown_column |= !parent;
            if (!is_reported_unknown(walk->pipeline, parent, text)) return false;
        } else if (value != walk->python->none) {
            if (key->field == walk->keys->date) walk->date = value;
            if (key->field == walk->keys->timestamp) walk->timestamp = value;
            if (!read_value(walk, key, value)) return false;
        }
    }
    return true;
}

static bool is_day_of(ga4_text date, time_t seconds) {
    struct tm parts;
    char *end;
    gmtime_r(&seconds, &parts);
    long wanted = (parts.tm_year + 1900L) * 10000 + (parts.tm_mon + 1L) * 100 + parts.tm_mday;
    return date.data && date.length == 8 && strtol(date.data, &end, 10) == wanted && end == date.data + 8;
}

/* Whether the time is of this century, and any date is that of some time zone. */
static bool is_plainly_timed(const Walk *walk) {
    if (!walk->timestamp) return false;
    int overflow;
    ga4_text digits = text_in(walk, walk->timestamp);
    long long micros = digits.data ? strtoll(digits.data, NULL, 10) : 0;
    if (type_of(walk, walk->timestamp) == walk->python->int_type)
        micros = walk->python->as_integer(walk->timestamp, &overflow);
    time_t seconds = micros / 1000000;
    if (seconds < 1000000000 || seconds > 4000000000) return false;
    if (!walk->date) return true;
    ga4_text date = text_in(walk, walk->date);
    return is_day_of(date, seconds) || is_day_of(date, seconds - SECONDS_PER_DAY) ||
           is_day_of(date, seconds + SECONDS_PER_DAY);
}

static bool build_event(Walk walk, Object *item) {
    return type_of(&walk, item) == walk.python->dict_type && read_members(&walk, NULL, item) &&
           (walk.has_parameters || !walk.has_unknown_column) && is_plainly_timed(&walk);
}

int dicts_push(const Python *python, const ga4_config *config, ga4_pipeline *pipeline, Object *iterator, int most,
               Object *others) {
    Walk walk = {.python = python, .pipeline = pipeline, .keys = field_keys_of_thread()};
    ga4_event_new(config, &walk.event);
    int result = GA4_OK;
    for (bool is_built = true; is_built && result == GA4_OK && most > 0; most--) {
        Object *item = python->iter_next(iterator);
        if (!item) {
            result = DICTS_ENDED;
            break;
        }
        is_built = walk.event && build_event(walk, item);
        if (is_built) result = (int)ga4_push_event(pipeline, walk.event);
        if (!is_built) python->list_append(others, item);
        python->let_go(item);
    }
    ga4_event_free(walk.event);
    return result;
}
