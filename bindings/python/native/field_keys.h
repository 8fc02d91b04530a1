/* From the keys of nested dicts to the builder's fields, each looked up once a thread. */
#ifndef GA4_PYTHON_FIELD_KEYS_H
#define GA4_PYTHON_FIELD_KEYS_H

#include <ga4/ga4.h>
#include <stdbool.h>

typedef struct FieldKey {
    const struct FieldKey *parent; /* NULL for a column */
    int field;
    unsigned length; /* 0 in a free slot */
    char name[48];
} FieldKey;

enum { FIELD_KEY_SLOTS = 1024 }; /* several times the export's fields */

typedef struct {
    bool is_ready;
    int date, timestamp, parameters;
    FieldKey slots[FIELD_KEY_SLOTS];
} FieldKeys;

FieldKeys *field_keys_of_thread(void);

/* NULL if the export has no such member. */
const FieldKey *field_key(FieldKeys *keys, const FieldKey *parent, ga4_text name);

bool is_reported_unknown(const ga4_pipeline *pipeline, const FieldKey *parent, ga4_text name);

#endif
