/* The general, validating way through keys and punctuation, and the memory of the steps that it finds. */
#include "input/json/reshaped.h"
#include "input/json/scanner.h"
#include "input/top_columns.h"

enum { MAX_ALTERNATIVES = 8 };

typedef struct {
    Json *json;
    const char *start;
    FieldId within;        /* the record, or the list, whose members or elements are being read */
    bool between_elements; /* in the list itself, not in one of its objects */
    bool is_first;
    ScanStep *step; /* as far as the last point where it could end */
    int64_t first_newline;
    Level started;
    bool done;
} Walk;

/* Notes that the step can end here, and ends it if a sequel follows or it has grown too long to remember. */
static void reach(Walk *walk, int place, Sequel sequel) {
    ScanStep *step = walk->step;
    size_t length = (size_t)(walk->json->at - walk->start);
    bool overlong = length > MAX_STEP_LENGTH;
    walk->done = sequel != THEN_STEP || overlong;
    if (overlong && step->length) return;
    step->length = (uint32_t)length;
    step->newlines = (uint32_t)(walk->json->newlines - walk->first_newline);
    step->place = (uint16_t)place;
    step->sequel = (uint8_t)sequel;
    step->starts_element = (uint8_t)walk->started;
}

static void open_object(Walk *walk, FieldId field) {
    walk->json->at++;
    walk->within = field;
    walk->between_elements = false;
    walk->is_first = true;
    reach(walk, JUST_OPENED(field), THEN_STEP);
}

static void close_container(Walk *walk) {
    FieldId closed = walk->within;
    walk->json->at++;
    walk->is_first = false;
    walk->between_elements = FIELDS[closed].type == VALUE_LIST && !walk->between_elements;
    if (walk->between_elements) return;
    walk->within = FIELDS[closed].parent;
    reach(walk, closed, closed == FIELD_ROOT ? THEN_END : THEN_STEP);
}

static ga4_status read_element(Walk *walk, Error *error) {
    if (json_peek(walk->json) != '{') {
        return json_take(walk->json, TEXT("null")) ? GA4_OK : json_wrong_shape(walk->json, walk->within, error);
    }
    /* A step starts at most one element. */
    walk->done = walk->started != LEVEL_EVENT;
    if (walk->done) return GA4_OK;
    walk->started = FIELDS[walk->within].level;
    open_object(walk, walk->within);
    return GA4_OK;
}

static bool opens_list_of_lists(Json json) {
    json.at++;
    return json_peek(&json) == '[';
}

static ga4_status read_member(Walk *walk, Scanner *scanner, Event *event, Error *error) {
    Json *json = walk->json;
    Text key;
    if (!json_key(json, &event->arena, &key)) return GA4_BAD_INPUT;
    FieldId field = field_child(walk->within, key);
    if (field == NO_FIELD) {
        unknown_fields_note(&scanner->unknown, walk->within, key);
        reach(walk, AFTER_UNKNOWN(walk->within), THEN_UNKNOWN);
        if (walk->within == FIELD_ROOT)
            walk->step->strays = hints_at_unnesting(key) ? STRAY_OF_UNNESTING : STRAY_COLUMN;
        return GA4_OK;
    }
    ValueType type = FIELDS[field].type;
    char first = json_peek(json);
    if (json_take(json, TEXT("null")) || (type != VALUE_DOUBLE && json_take(json, TEXT("NaN")))) {
        reach(walk, field, THEN_STEP);
    } else if (type == VALUE_RECORD && first == '{') {
        open_object(walk, field);
    } else if (type == VALUE_LIST && first == '[' && !opens_list_of_lists(*json)) {
        json->at++;
        walk->within = field;
        walk->between_elements = walk->is_first = true;
    } else if (!field_is_leaf(field) && (first == '"' || first == '{' || first == '[')) {
        json->at++;
        reach(walk, field, THEN_RESHAPED);
    } else if (!field_is_leaf(field) || first == '{' || first == '[') {
        return json_wrong_shape(json, field, error);
    } else if (first == '"') {
        json->at++;
        reach(walk, field, type == VALUE_TEXT ? THEN_TEXT : type == VALUE_INT ? THEN_INTEGER : THEN_QUOTED);
    } else {
        reach(walk, field, THEN_BARE);
    }
    return GA4_OK;
}

static ga4_status walk_on(Walk *walk, Scanner *scanner, Event *event, Error *error) {
    Json *json = walk->json;
    char next = json_peek(json);
    if (next == (walk->between_elements ? ']' : '}')) {
        close_container(walk);
        return GA4_OK;
    }
    if (!walk->is_first && next != ',') {
        json_fail(json, walk->between_elements ? "',' or ']'" : "',' or '}'");
        return GA4_BAD_INPUT;
    }
    json->at += !walk->is_first;
    walk->is_first = false;
    return walk->between_elements ? read_element(walk, error) : read_member(walk, scanner, event, error);
}

static ScanStep *new_step(Scanner *scanner) {
    enum { CACHE_LINE = 64 };
    _Static_assert(offsetof(ScanStep, bytes) == CACHE_LINE, "a step is read as two cache lines");
    char *room = arena_alloc(&scanner->steps, sizeof(ScanStep) + CACHE_LINE);
    return room ? (ScanStep *)(room + (CACHE_LINE - (uintptr_t)room % CACHE_LINE)) : NULL;
}

/* The newcomer goes last among the alternatives, in place of the least used if they are many. */
static ScanStep *remember(Scanner *scanner, int place, const char *bytes) {
    ScanStep **link = &scanner->likeliest[place];
    for (int count = 1; *link != &scanner->mismatch && count < MAX_ALTERNATIVES; count++) link = &(*link)->alternative;
    ScanStep *step = *link != &scanner->mismatch ? *link : new_step(scanner);
    if (!step) return NULL;
    *step = scanner->unlearned;
    step->alternative = &scanner->mismatch;
    memcpy(step->bytes, bytes, step->length);
    store64(step->counted, UINT64_MAX >> (STEP_HEAD - LESSER(step->length, (uint32_t)STEP_HEAD)));
    step->needs_closer_look = step->length > STEP_HEAD || step->sequel == THEN_BARE;
    return *link = step;
}

/* Works out once what the inner loop would otherwise work out for every value. */
static void prepare(Scanner *scanner, ScanStep *step) {
    step->followers = &scanner->likeliest[step->place];
    step->is_plain =
        step->length <= SCAN_BLOCK && !step->newlines && !step->starts_element && step->sequel == THEN_TEXT;
    if (step->place >= FIELD_COUNT) return;
    const Field *field = &FIELDS[step->place];
    step->slots_offset = offsetof(Event, newest) + field->level * sizeof(Slots);
    step->present_offset = field->slot / 64 * sizeof(uint64_t);
    step->present_bit = (uint64_t)1 << field->slot % 64;
    _Static_assert(offsetof(Event, present) == 0 && offsetof(Param, values) == offsetof(Item, values), "see below");
    size_t first_value = field->level == LEVEL_EVENT ? offsetof(Event, values) : offsetof(Param, values);
    step->value_offset = first_value + field->slot * sizeof(Value);
}

ga4_status scanner_learn_step(Scanner *scanner, int place, Json *json, Event *event, ScanStep **step, Error *error) {
    ScanStep *found = &scanner->unlearned;
    *found = (ScanStep){0};
    Walk walk = {.json = json, .start = json->at, .step = found, .first_newline = json->newlines};
    walk.within = place < FIELD_COUNT ? FIELDS[place].parent : place % FIELD_COUNT;
    walk.is_first = place == JUST_OPENED(walk.within);
    while (!walk.done) TRY(walk_on(&walk, scanner, event, error));
    json->at = walk.start;
    json->newlines = walk.first_newline;
    prepare(scanner, found);
    bool predictable = found->length <= MAX_STEP_LENGTH &&
                       (found->sequel != THEN_BARE || starts_plain_bare_value(walk.start[found->length]));
    *step = predictable ? remember(scanner, place, walk.start) : found;
    return *step ? GA4_OK : fail_memory(error);
}
