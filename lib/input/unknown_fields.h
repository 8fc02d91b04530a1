/* The names of fields that the input has and the schema lacks, each once. */
#ifndef GA4_INPUT_UNKNOWN_FIELDS_H
#define GA4_INPUT_UNKNOWN_FIELDS_H

#include "event/fields.h"

enum { MAX_UNKNOWN_FIELDS = 64, UNKNOWN_NAME_SIZE = 128 };

typedef struct {
    int count;
    char names[MAX_UNKNOWN_FIELDS][UNKNOWN_NAME_SIZE];
} UnknownFields;

void unknown_fields_note(UnknownFields *unknown, FieldId parent, Text key);

/* Takes back a top-level name that turned out to be of use. */
void unknown_fields_drop(UnknownFields *unknown, Text key);

#endif
