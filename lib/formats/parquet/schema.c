#include "formats/parquet/schema.h"

#include "formats/parquet/refusals.h"

#include <stdio.h>

enum { LARGEST_SCALE = 76, UUID_SIZE = 16 };

/* As the footer has it. */
typedef struct {
    Text name;
    int64_t physical, length, repetition, children, logical, scale, unit;
    bool is_unsigned;
} Element;

typedef struct {
    ParquetSchema *schema;
    ARRAY(Element) elements;
    size_t next;
    Error *error;
} Builder;

static void read_logical_type(ThriftFields choice, Element *element) {
    while (thrift_next(&choice)) {
        int64_t type = element->logical = choice.field;
        for (ThriftFields about = thrift_read_struct(&choice); thrift_next(&about);) {
            if (type == LOGICAL_DECIMAL && about.field == DECIMAL_SCALE) {
                element->scale = thrift_read_int(&about);
            } else if (type == LOGICAL_INTEGER && about.field == INTEGER_IS_SIGNED) {
                element->is_unsigned = !thrift_read_bool(&about);
            } else if (type == LOGICAL_TIMESTAMP && about.field == TIMESTAMP_UNIT) {
                for (ThriftFields unit = thrift_read_struct(&about); thrift_next(&unit); thrift_skip(&unit))
                    element->unit = unit.field;
            } else {
                thrift_skip(&about);
            }
        }
    }
}

static void take_converted_type(int64_t converted, Element *element) {
    static const uint8_t logical[] = {[CONVERTED_MAP] = LOGICAL_MAP,
                                      [CONVERTED_MAP_KEY_VALUE] = LOGICAL_MAP,
                                      [CONVERTED_LIST] = LOGICAL_LIST,
                                      [CONVERTED_DECIMAL] = LOGICAL_DECIMAL,
                                      [CONVERTED_DATE] = LOGICAL_DATE,
                                      [CONVERTED_TIME_MILLIS] = LOGICAL_TIME,
                                      [CONVERTED_TIME_MICROS] = LOGICAL_TIME,
                                      [CONVERTED_TIMESTAMP_MILLIS] = LOGICAL_TIMESTAMP,
                                      [CONVERTED_TIMESTAMP_MICROS] = LOGICAL_TIMESTAMP,
                                      [CONVERTED_BSON] = LOGICAL_BSON,
                                      [CONVERTED_INTERVAL] = LOGICAL_INTERVAL};
    element->logical = (uint64_t)converted < COUNT_OF(logical) ? logical[converted] : LOGICAL_NONE;
    element->unit = converted == CONVERTED_TIMESTAMP_MILLIS ? UNIT_MILLIS : UNIT_MICROS;
    element->is_unsigned = converted == CONVERTED_UINT_32 || converted == CONVERTED_UINT_64;
}

static Element read_element(Reader *in) {
    Element element = {.name = TEXT(""), .physical = -1};
    int64_t converted = -1;
    for (ThriftFields fields = thrift_fields(in); thrift_next(&fields);) {
        switch (fields.field) {
        case SCHEMA_TYPE: element.physical = thrift_read_int(&fields); break;
        case SCHEMA_TYPE_LENGTH: element.length = thrift_read_int(&fields); break;
        case SCHEMA_REPETITION: element.repetition = thrift_read_int(&fields); break;
        case SCHEMA_NAME: element.name = thrift_read_binary(&fields); break;
        case SCHEMA_NUM_CHILDREN: element.children = thrift_read_int(&fields); break;
        case SCHEMA_CONVERTED_TYPE: converted = thrift_read_int(&fields); break;
        case SCHEMA_SCALE: element.scale = thrift_read_int(&fields); break;
        case SCHEMA_LOGICAL_TYPE: read_logical_type(thrift_read_struct(&fields), &element); break;
        default: thrift_skip(&fields);
        }
    }
    if (element.logical == LOGICAL_NONE) take_converted_type(converted, &element);
    return element;
}

static bool is_leaf(const Element *element) {
    return element->children == 0 && element->physical >= 0;
}

static ParquetKind kind_of_leaf(const Element *leaf) {
    bool is_integer = leaf->physical == PHYSICAL_INT32 || leaf->physical == PHYSICAL_INT64;
    bool is_bytes = leaf->physical >= PHYSICAL_BYTE_ARRAY;
    switch (leaf->logical) {
    case LOGICAL_DECIMAL:
        if (!(is_integer || is_bytes) || leaf->scale < 0 || leaf->scale > LARGEST_SCALE) return PARQUET_UNREADABLE;
        return leaf->scale ? PARQUET_DOUBLE : PARQUET_INT;
    case LOGICAL_DATE: return leaf->physical == PHYSICAL_INT32 ? PARQUET_DATE : PARQUET_UNREADABLE;
    case LOGICAL_TIMESTAMP:
        if (leaf->physical == PHYSICAL_INT96) return PARQUET_MICROS;
        if (leaf->physical != PHYSICAL_INT64 || leaf->unit < UNIT_MILLIS || leaf->unit > UNIT_NANOS)
            return PARQUET_UNREADABLE;
        return (ParquetKind)(PARQUET_MILLIS + leaf->unit - UNIT_MILLIS);
    case LOGICAL_UUID:
        return leaf->physical == PHYSICAL_FIXED_LEN_BYTE_ARRAY && leaf->length == UUID_SIZE ? PARQUET_TEXT
                                                                                            : PARQUET_UNREADABLE;
    case LOGICAL_NONE:
    case LOGICAL_STRING:
    case LOGICAL_ENUM:
    case LOGICAL_JSON:
    case LOGICAL_INTEGER:
    case LOGICAL_ALWAYS_NULL: break;
    default: return PARQUET_UNREADABLE;
    }
    if (is_integer) return leaf->is_unsigned ? PARQUET_UNSIGNED : PARQUET_INT;
    if (is_bytes) return PARQUET_TEXT;
    if (leaf->physical == PHYSICAL_BOOLEAN) return PARQUET_BOOL;
    return leaf->physical == PHYSICAL_INT96 ? PARQUET_MICROS : PARQUET_DOUBLE;
}

static ga4_status malformed(const Builder *builder) {
    return fail_damaged_parquet(builder->error, "its schema is malformed");
}

static ga4_status describe_leaf(Builder *builder, const Element *leaf, ParquetNode *node) {
    static const uint8_t widths[PHYSICAL_FIXED_LEN_BYTE_ARRAY] = {0, 4, 8, 12, 4, 8, 0};
    bool is_fixed = leaf->physical == PHYSICAL_FIXED_LEN_BYTE_ARRAY;
    if (leaf->physical > PHYSICAL_FIXED_LEN_BYTE_ARRAY || (is_fixed && (leaf->length < 1 || leaf->length > INT32_MAX)))
        return malformed(builder);
    node->kind = kind_of_leaf(leaf);
    node->column = builder->schema->columns++;
    node->physical = (PhysicalType)leaf->physical;
    node->width = is_fixed ? (size_t)leaf->length : widths[leaf->physical];
    node->scale = leaf->logical == LOGICAL_DECIMAL ? (int)leaf->scale : 0;
    return GA4_OK;
}

/* Lists that lack their annotation are known by the names that writers give to the repeated group. */
static bool wraps_list(const Element *group, const Element *child) {
    if (group->children != 1 || !child || child->repetition != REPETITION_REPEATED) return false;
    return group->logical == LOGICAL_LIST || group->logical == LOGICAL_MAP || text_equals(child->name, TEXT("list")) ||
           text_equals(child->name, TEXT("bag")) || text_equals(child->name, TEXT("array"));
}

/* The specification's rules for older files, in which a list's repeated field can be the element itself. */
static bool wraps_element(const Element *list, const Element *repeated, const Element *child) {
    if (repeated->children != 1 || !child || child->repetition == REPETITION_REPEATED) return false;
    bool is_tuple = text_starts_with(repeated->name, list->name) &&
                    repeated->name.length == list->name.length + TEXT("_tuple").length &&
                    text_ends_with(repeated->name, TEXT("_tuple"));
    return list->logical != LOGICAL_MAP && !is_tuple && !text_equals(repeated->name, TEXT("array"));
}

static const Element *peek(const Builder *builder) {
    return builder->next < builder->elements.count ? &builder->elements.items[builder->next] : NULL;
}

static ga4_status open_node(Builder *builder, const Element *element, int parent, ParquetKind kind, bool may_lack) {
    ParquetSchema *schema = builder->schema;
    ParquetNode node = {arena_copy(&schema->names, element->name), kind, parent, .list = NO_NODE};
    node.logical = (LogicalType)(element->logical >= 0 && element->logical <= LOGICAL_VARIANT ? element->logical : 0);
    int depth = 0;
    for (int above = parent; above != NO_NODE; above = schema->nodes.items[above].parent) depth++;
    if (depth > PARQUET_DEPTH_MAX) {
        return fail(builder->error, GA4_BAD_INPUT, "the Parquet schema is nested past the limit of %d levels",
                    PARQUET_DEPTH_MAX);
    }
    if (parent != NO_NODE) {
        const ParquetNode *above = &schema->nodes.items[parent];
        node.list = parquet_is_list(above) ? parent : above->list;
        node.definition = above->definition + may_lack + parquet_is_list(&node);
        node.repetition = above->repetition + parquet_is_list(&node);
    }
    return node.name.data && ARRAY_PUSH(schema->names.memory, schema->nodes, node) ? GA4_OK
                                                                                   : fail_memory(builder->error);
}

static ga4_status add_field(Builder *builder, int parent);

/* Adds an element, already taken, and all below it, as if it were not repeated. */
static ga4_status add_value(Builder *builder, const Element *element, int parent) {
    ParquetSchema *schema = builder->schema;
    int self = (int)schema->nodes.count;
    bool is_list = parent != NO_NODE && wraps_list(element, peek(builder));
    ParquetKind kind = element->logical == LOGICAL_VARIANT ? PARQUET_UNREADABLE : PARQUET_RECORD;
    if (is_list) kind = element->logical == LOGICAL_MAP && peek(builder)->children == 2 ? PARQUET_MAP : PARQUET_LIST;
    TRY(open_node(builder, element, parent, kind, element->repetition == REPETITION_OPTIONAL));
    if (is_list) {
        const Element *repeated = &builder->elements.items[builder->next++];
        TRY(wraps_element(element, repeated, peek(builder)) ? add_field(builder, self)
                                                            : add_value(builder, repeated, self));
    } else if (parent != NO_NODE && is_leaf(element)) {
        TRY(describe_leaf(builder, element, &schema->nodes.items[self]));
    } else {
        for (int64_t i = 0; i < element->children; i++) TRY(add_field(builder, self));
    }
    schema->nodes.items[self].end = (int)schema->nodes.count;
    return GA4_OK;
}

/* A repeated field that no list wraps is a list by itself. */
static ga4_status add_field(Builder *builder, int parent) {
    const Element *element = peek(builder);
    if (!element || element->repetition < 0 || element->repetition > REPETITION_REPEATED) return malformed(builder);
    builder->next++;
    if (element->repetition != REPETITION_REPEATED) return add_value(builder, element, parent);
    int self = (int)builder->schema->nodes.count;
    TRY(open_node(builder, element, parent, PARQUET_LIST, false));
    TRY(add_value(builder, element, self));
    builder->schema->nodes.items[self].end = (int)builder->schema->nodes.count;
    return GA4_OK;
}

static ga4_status build(Builder *builder, ThriftFields *file) {
    size_t count = thrift_read_list(file);
    if (count > PARQUET_FIELDS_MAX) {
        return fail(builder->error, GA4_BAD_INPUT, "the Parquet schema has more than the limit of %d fields",
                    PARQUET_FIELDS_MAX);
    }
    for (size_t i = 0; i < count && !file->in->failed; i++) {
        if (!ARRAY_PUSH(builder->schema->names.memory, builder->elements, read_element(file->in)))
            return fail_memory(builder->error);
    }
    if (file->in->failed || count == 0) return malformed(builder);
    Element *root = &builder->elements.items[builder->next++];
    root->logical = LOGICAL_NONE;
    TRY(add_value(builder, root, NO_NODE));
    return peek(builder) ? malformed(builder) : GA4_OK;
}

ga4_status parquet_schema_read(const Memory *memory, ThriftFields *file, ParquetSchema *schema, Error *error) {
    *schema = (ParquetSchema){.names.memory = memory};
    Builder builder = {.schema = schema, .error = error};
    ga4_status status = build(&builder, file);
    ARRAY_FREE(memory, builder.elements);
    return status;
}

void parquet_schema_free(ParquetSchema *schema) {
    if (!schema->names.memory) return;
    ARRAY_FREE(schema->names.memory, schema->nodes);
    arena_free(&schema->names);
}

/* A list's elements go by the list's name. */
static size_t write_path(const ParquetNode *nodes, int node, char *to, size_t size) {
    int parent = nodes[node].parent;
    size_t length = parent > 0 ? write_path(nodes, parent, to, size) : 0;
    if (parquet_is_list(&nodes[parent])) return length;
    length += (size_t)snprintf(to + length, size - length, "%s%s", parent ? "." : "", nodes[node].name.data);
    return LESSER(length, size - 1);
}

ga4_status parquet_blame(const ParquetSchema *schema, int node, Error *error) {
    char path[200];
    write_path(schema->nodes.items, node, path, sizeof path);
    return is_fatal(error->status) ? error->status : fail(error, error->status, "column %s: %s", path, error->message);
}
