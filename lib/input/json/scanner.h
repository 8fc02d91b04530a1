/* The schema-aware JSON scanner.
 *
 * Between two values of an export row lies a run of keys and punctuation: a step. After a given field only a few
 * different steps ever follow, so the scanner remembers them and compares each with the input a vector at a time. On a
 * miss `scanner_learn_step`, which validates, takes that step instead, so any valid JSON gives the same event.
 *
 * The input must end in a NUL, and SCAN_PADDING bytes after that must be readable. */
#ifndef GA4_INPUT_JSON_SCANNER_H
#define GA4_INPUT_JSON_SCANNER_H

#include "event/event.h"
#include "input/json/json.h"
#include "input/unknown_fields.h"

enum { SCAN_BLOCK = 32, STEP_HEAD = 2 * SCAN_BLOCK, SCAN_PADDING = 64, MAX_STEP_LENGTH = 256 };

/* Where in the schema a step starts. A field's own number means "just after its value". */
#define JUST_OPENED(record) (FIELD_COUNT + (record))
#define AFTER_UNKNOWN(record) (2 * FIELD_COUNT + (record))
enum { PLACE_COUNT = 3 * FIELD_COUNT };

/* What stands after a step. */
typedef enum {
    THEN_TEXT,     /* a string, for a text field; the step includes the opening quote */
    THEN_INTEGER,  /* the same for an integer field */
    THEN_QUOTED,   /* the same for any other field */
    THEN_STEP,     /* another step */
    THEN_END,      /* nothing: the step closed the record */
    THEN_UNKNOWN,  /* the value of a field that the schema lacks */
    THEN_RESHAPED, /* a record or list in another shape than the export's; the step includes its first byte */
    THEN_BARE      /* a number or a truth value */
} Sequel;

/* Why a row may need `json_examine_row`. */
enum { STRAY_COLUMN = 1, STRAY_OF_UNNESTING = 2 };

typedef struct ScanStep {
    struct ScanStep *alternative; /* the next likeliest from the same place */
    struct ScanStep **followers;  /* the likeliest from where it leads */
    uint32_t counted[2];          /* which bytes of its first two blocks count */
    uint64_t present_bit;         /* these four say where its field's value goes, as `event_slot` would work out */
    uint32_t slots_offset, present_offset, value_offset;
    uint32_t uses;
    uint32_t length, newlines;
    uint16_t place; /* reached after the sequel; for a value, its field */
    uint8_t sequel;
    uint8_t starts_element; /* a Level, or 0 */
    bool needs_closer_look; /* a match of its head is not enough */
    bool is_plain;          /* it fits one block and only leads to a string */
    uint8_t strays;         /* of a step to a column that the export lacks */
    char unused;
    char bytes[MAX_STEP_LENGTH]; /* its head is a cache line, as is all of the above */
} ScanStep;

/* The padding is for a look at 64 bits after a plain step that starts just past the span. */
enum { MARKED_SPAN = 8 * KIB, MARKS_PADDING = 4 };

/* A bit for each byte of a stretch of the input that ends a plain string. Each value's end depends on the one before,
 * and looking it up here takes half as long as finding it with vectors. Start one with just `end` and `from`. */
typedef struct {
    const char *end; /* of the input */
    const char *from;
    size_t count;
    uint32_t bits[MARKED_SPAN / SCAN_BLOCK + MARKS_PADDING];
} Marks;

typedef struct Scanner Scanner;

/* One implementation per instruction set. */
typedef struct {
    const char *name;
    /* Reads the object that opens at `json->at` into a cleared event. On a syntax error it returns GA4_BAD_INPUT with
     * `error` untouched and `json` as json.h describes. */
    ga4_status (*scan)(Scanner *scanner, Json *json, Marks *marks, Event *event, Error *error);
    /* Whether every string and brace opened in `bytes` is closed there. */
    bool (*is_balanced)(Text bytes);
} ScanPath;

extern const ScanPath SCAN_AVX2, SCAN_SSE2, SCAN_NEON, SCAN_PORTABLE;

/* "auto" is the best that this processor has. NULL for one that it lacks. */
const ScanPath *scan_path(const char *name);

struct Scanner {
    const ScanPath *path;
    const FieldSet *wanted; /* other text is checked but not decoded */
    ScanStep *likeliest[PLACE_COUNT];
    ScanStep unlearned;
    ScanStep mismatch; /* stands where no step is known, and ends each list of alternatives */
    Arena steps;
    UnknownFields unknown;
    unsigned strays; /* met since the caller cleared it */
};

void scanner_init(Scanner *scanner, const Memory *memory, const ScanPath *path, const FieldSet *wanted);
void scanner_free(Scanner *scanner);

/* Forgets the unknown fields after the first `kept`, until they are met again. */
void scanner_forget_unknown(Scanner *scanner, int kept);

/* ---- For the paths. Both fail as `scan` does. */

/* Reads the step at `json->at` without moving on, and remembers it. */
ga4_status scanner_learn_step(Scanner *scanner, int place, Json *json, Event *event, ScanStep **step, Error *error);

/* Reads the value after a step, whatever it needs. */
ga4_status scanner_read_value(Scanner *scanner, const ScanStep *step, Json *json, Event *event, Error *error);

/* Null and NaN belong to steps or need care, so a predicted bare value must start like one of these. */
static inline bool starts_plain_bare_value(char c) {
    return is_digit(c) || c == '-' || c == 't' || c == 'f';
}

#endif
