/* Values in other types than the export's own, as copies of it have them. */
#include "formats/avro/avro_values.h"
#include "input/avro/avro_reader.h"
#include "input/json/reshaped.h"

static ga4_status convert(AvroReading *reading, const AvroType *type, FieldId field, bool is_in_map);

static ga4_status wrong_type(const AvroReading *reading, const AvroType *type, FieldId field) {
    static const char *const kinds[] = {"a string",  "a long",   "a double",
                                        "a boolean", "a record", "an array of records"};
    const char *name = type->meaning == AVRO_PLAIN     ? avro_kind_name(type->kind)
                       : type->meaning == AVRO_DECIMAL ? "decimal"
                                                       : "date or timestamp";
    return fail(reading->error, GA4_BAD_INPUT, "%s must be %s, not an Avro %s; cast it or leave it out",
                FIELDS[field].path.data, kinds[FIELDS[field].type], name);
}

static ga4_status read_member(AvroReading *reading, FieldId parent, AvroMember member, bool is_in_map) {
    FieldId field = field_child(parent, member.name);
    if (field != NO_FIELD) return convert(reading, member.type, field, is_in_map);
    unknown_fields_note(reading->unknown, parent, member.name);
    avro_skip(&reading->bytes, member.type);
    return GA4_OK;
}

static ga4_status read_members(AvroReading *reading, const AvroType *record, FieldId field) {
    for (size_t i = 0; i < record->count && !reading->bytes.failed; i++)
        TRY(read_member(reading, field, record->members[i], false));
    return GA4_OK;
}

/* NULL for a null, and after damage. */
static const AvroType *choose_branch(AvroReading *reading, const AvroType *type) {
    while (type->kind == AVRO_UNION) {
        const AvroMember *branch = avro_read_member(&reading->bytes, type);
        if (!branch) return NULL;
        type = branch->type;
    }
    return type->kind == AVRO_NULL || reading->bytes.failed ? NULL : type;
}

static ga4_status read_element(AvroReading *reading, const AvroType *type, FieldId list) {
    if (!(type = choose_branch(reading, type))) return GA4_OK;
    if (type->kind != AVRO_RECORD) return wrong_type(reading, type, list);
    TRY(event_add(reading->event, FIELDS[list].level, reading->error));
    return read_members(reading, type, list);
}

/* A map stands for a record's members, or for the keys and values of a list of parameters. */
static ga4_status read_map_entry(AvroReading *reading, const AvroType *type, FieldId field) {
    Text key = avro_read_bytes(&reading->bytes);
    if (!key.data) return GA4_OK;
    Event *event = reading->event;
    key = utf8_mended(key, &event->arena);
    if (FIELDS[field].type == VALUE_RECORD) return read_member(reading, field, (AvroMember){key, type}, true);
    TRY(event_add(event, FIELDS[field].level, reading->error));
    event_slot(event, FIELDS[field].level, PARAM_KEY)->text = key;
    return convert(reading, type, PARAM_VALUE(field), false);
}

static ga4_status read_entries(AvroReading *reading, const AvroType *type, FieldId field) {
    for (uint64_t count; !reading->bytes.failed && (count = avro_read_count(&reading->bytes));) {
        if (type->kind == AVRO_ARRAY && avro_takes_no_bytes(type->element)) continue;
        while (count-- && !reading->bytes.failed)
            TRY((type->kind == AVRO_MAP ? read_map_entry : read_element)(reading, type->element, field));
    }
    return GA4_OK;
}

static ga4_status convert_bytes(AvroReading *reading, const AvroType *type, FieldId field, bool is_in_map) {
    Text text = type->kind == AVRO_FIXED ? read_bytes(&reading->bytes, type->count) : avro_read_bytes(&reading->bytes);
    if (!text.data) return GA4_OK;
    Event *event = reading->event;
    Error *error = reading->error;
    if (type->meaning == AVRO_DECIMAL) {
        __int128_t units;
        if (!field_takes_decimal(field)) return wrong_type(reading, type, field);
        if (avro_decimal_units(text, &units)) return event_set_decimal(event, field, units, type->scale, error);
        return fail(error, GA4_BAD_INPUT, "%s has more digits than 128 bits hold", FIELDS[field].path.data);
    }
    text = utf8_mended(text, &event->arena);
    if (is_in_map) return event_set_map_text(event, field, text, reading->unknown, error);
    return field_is_leaf(field) ? event_set_text(event, field, text, error)
                                : event_set_json(event, field, text, reading->unknown, error);
}

static ga4_status convert_leaf(AvroReading *reading, const AvroType *type, FieldId field) {
    Reader *bytes = &reading->bytes;
    Event *event = reading->event;
    Error *error = reading->error;
    if (type->kind == AVRO_FLOAT || type->kind == AVRO_DOUBLE)
        return event_set_double(event, field, avro_read_real(bytes, type), error);
    if (type->kind == AVRO_ENUM) {
        const AvroMember *symbol = avro_read_member(bytes, type);
        return symbol ? event_set_text(event, field, symbol->name, error) : GA4_OK;
    }
    if (type->kind == AVRO_BOOLEAN) {
        Text byte = read_bytes(bytes, 1);
        return event_set_bool(event, field, byte.data && *byte.data, error);
    }
    if (type->kind != AVRO_INT && type->kind != AVRO_LONG) return wrong_type(reading, type, field);
    if (type->meaning == AVRO_PLAIN) return event_set_int(event, field, read_signed(bytes), error);
    if (!field_takes_time(field)) return wrong_type(reading, type, field);
    return event_set_time(event, field, avro_micros(type, read_signed(bytes)), error);
}

static ga4_status convert(AvroReading *reading, const AvroType *type, FieldId field, bool is_in_map) {
    if (!(type = choose_branch(reading, type))) return GA4_OK;
    if (type->kind == AVRO_STRING || type->kind == AVRO_BYTES || type->kind == AVRO_FIXED)
        return convert_bytes(reading, type, field, is_in_map);
    if (field_is_leaf(field)) return convert_leaf(reading, type, field);
    bool is_list = FIELDS[field].type == VALUE_LIST;
    if (type->kind == AVRO_RECORD && !is_list) return read_members(reading, type, field);
    bool has_entries = type->kind == AVRO_MAP ? field != FIELD_ITEMS : type->kind == AVRO_ARRAY && is_list;
    return has_entries ? read_entries(reading, type, field) : wrong_type(reading, type, field);
}

ga4_status avro_convert(AvroReading *reading, const AvroType *type, FieldId field) {
    return convert(reading, type, field, false);
}
