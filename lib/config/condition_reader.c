/* The `when` of a channel rule, a marketing group or a funnel's step. */
#include "config/condition_reader.h"

#include "base/fold.h"
#include "base/hash.h"

/* In the order of Subject and of Test. */
#define SESSION_SUBJECTS                                                                                            \
    "source, medium, source_medium, campaign, term, content, landing_page, landing_path, click_id, response_code, " \
    "default_channel, custom_channel"
#define PAGE_SUBJECTS "page_location, page_path, hostname, page_title, screen"
#define OPERATORS "equals, one_of, contains, prefix, suffix, regex, present"

enum { SHORT_LIST = 6 };

typedef struct {
    Loader *loader;
    ConditionUse use;
} ConditionReader;

typedef Condition (*PartReader)(const ConditionReader *reader, const Node *node, Subject subject);

static const Condition NEVER = {.test = TEST_ANY};

/* The order of parts and of values means nothing, so their digests are summed. */
static Condition combine(const ConditionReader *reader, Test test, Nodes nodes, PartReader read, Subject subject) {
    Loader *loader = reader->loader;
    Condition *parts = arena_zeroed(loader->arena, nodes.count, sizeof *parts);
    if (!parts) return NEVER;
    if (nodes.count == 1 && test != TEST_NONE) return read(reader, nodes.items, subject);
    uint64_t before = loader->digest, sum = test;
    for (size_t i = 0; i < nodes.count; i++) {
        loader->digest = 0;
        parts[i] = read(reader, &nodes.items[i], subject);
        sum += loader->digest;
    }
    loader->digest = before;
    note_number(loader, sum);
    return (Condition){.test = test, .count = nodes.count, .parts = parts};
}

static Nodes members_of(const Node *object) {
    return (Nodes){object->items, object->count};
}

static const Regex *read_regex(Loader *loader, const Node *node) {
    Text pattern = read_text(loader, node);
    const Regex *regex = NULL;
    Error cause;
    if (++loader->regex_count > MAX_REGEXES) refuse(loader, node, "at most %d patterns can be given", MAX_REGEXES);
    if (loader_ok(loader) && regex_compile(pattern, loader->arena, &regex, &cause) != GA4_OK) {
        refuse_with(loader, node, &cause);
    }
    return regex;
}

static Condition read_patterns(Loader *loader, Nodes nodes, Subject subject) {
    const Regex **patterns = (const Regex **)arena_zeroed(loader->arena, nodes.count, sizeof *patterns);
    if (!patterns) return NEVER;
    for (size_t i = 0; i < nodes.count; i++) {
        patterns[i] = read_regex(loader, &nodes.items[i]);
        note_text(loader, nodes.items[i].text);
    }
    return (Condition){TEST_REGEX, subject, nodes.count, .patterns = patterns};
}

/* Refuses the values that a subject can never have. */
static void check_whole_value(Loader *loader, const Node *node, Subject subject, Text value) {
    if (subject > SUBJECT_SOURCE_MEDIUM && text_equals(value, NOT_SET)) {
        refuse(loader, node, "a missing value equals nothing; write {\"present\": false}");
    }
    if (subject == SUBJECT_PAGE_PATH && value.length && value.data[0] != '/') {
        refuse(loader, node, "a path starts with a slash and has no host, as in \"/cart\"");
    }
    if (subject == SUBJECT_SOURCE_MEDIUM && !text_contains(value, TEXT(" / "))) {
        refuse(loader, node, "write it with spaces around the slash, as in \"google / cpc\"");
    }
}

static Condition read_values(Loader *loader, const Node *node, Test test, Subject subject) {
    Nodes nodes = one_or_many(node);
    if (nodes.count == 0) refuse(loader, node, "is empty and would never match; give a value");
    note_number(loader, test);
    if (test == TEST_REGEX) return read_patterns(loader, nodes, subject);
    Text *values = arena_zeroed(loader->arena, nodes.count, sizeof *values);
    if (!values) return NEVER;
    uint64_t sum = 0;
    for (size_t i = 0; i < nodes.count; i++) {
        const Node *item = &nodes.items[i];
        values[i] = keep_folded(loader, test == TEST_EQUALS ? read_name(loader, item) : read_text(loader, item));
        if (test == TEST_EQUALS) check_whole_value(loader, item, subject, values[i]);
        sum += hash_sturdy(values[i], 0);
    }
    note_number(loader, sum);
    if (test != TEST_EQUALS || nodes.count <= SHORT_LIST)
        return (Condition){test, subject, nodes.count, .values = values};
    NameSet *set = arena_alloc(loader->arena, sizeof *set);
    if (set) *set = read_name_set(loader, nodes);
    return (Condition){TEST_ONE_OF, subject, 1, .set = set};
}

/* `values` is NULL for a test that has none. */
static Condition with_digest(Loader *loader, Condition test, const Node *values) {
    bool is_parameter = test.subject >= SUBJECT_PARAMETERS;
    Text parameter = is_parameter ? loader->channels->parameters[test.subject - SUBJECT_PARAMETERS] : NO_TEXT;
    uint64_t tested = hash_sturdy(text_or(parameter, TEXT("")), (is_parameter ? 0 : test.subject) << 8 | test.test);
    Nodes nodes = one_or_many(values);
    test.digest = tested;
    for (size_t i = 0; i < nodes.count; i++) {
        Text value = text_or(nodes.items[i].text, TEXT(""));
        test.digest += hash_sturdy(test.test == TEST_REGEX ? value : folded(value, loader->arena), tested);
    }
    return test;
}

static void note_subject(Loader *loader, Subject subject) {
    if (subject < SUBJECT_PARAMETERS) {
        note_number(loader, subject);
    } else {
        note_text(loader, loader->channels->parameters[subject - SUBJECT_PARAMETERS]);
    }
}

static Condition read_operator(const ConditionReader *reader, const Node *node, Subject subject) {
    Loader *loader = reader->loader;
    Test test = (Test)choice_position(OPERATORS, node->key);
    note_subject(loader, subject);
    if (test != TEST_PRESENT)
        return with_digest(loader, read_values(loader, node, test == TEST_ONE_OF ? TEST_EQUALS : test, subject), node);
    test = read_flag(loader, node, true) ? TEST_PRESENT : TEST_ABSENT;
    note_number(loader, test);
    return with_digest(loader, (Condition){.test = test, .subject = subject}, NULL);
}

/* A value, a list of values, or an object of operators that must all hold. */
static Condition read_tests(const ConditionReader *reader, const Node *node, Subject subject) {
    Loader *loader = reader->loader;
    if (node->kind != NODE_OBJECT) {
        note_subject(loader, subject);
        return with_digest(loader, read_values(loader, node, TEST_EQUALS, subject), node);
    }
    if (node->count == 0) refuse(loader, node, "is empty; give one of " OPERATORS);
    if (!expect_object(loader, node, OPERATORS)) return NEVER;
    return combine(reader, TEST_ALL, members_of(node), read_operator, subject);
}

static Condition read_parameter(const ConditionReader *reader, const Node *node, Subject first) {
    ChannelRules *channels = reader->loader->channels;
    Text name = keep_folded(reader->loader, node->key);
    size_t position = 0;
    while (position < channels->parameter_count && !text_equals(channels->parameters[position], name)) position++;
    if (position == MAX_TESTED_PARAMETERS) {
        refuse(reader->loader, node, "rules can test at most %d URL parameters", MAX_TESTED_PARAMETERS);
        return NEVER;
    }
    if (position == channels->parameter_count) channels->parameters[channels->parameter_count++] = name;
    return read_tests(reader, node, (Subject)(first + position));
}

static Condition read_clauses(const ConditionReader *reader, const Node *node, Subject unused);

static Condition read_clause(const ConditionReader *reader, const Node *node, Subject unused) {
    Loader *loader = reader->loader;
    int subject = choice_position(SESSION_SUBJECTS ", " PAGE_SUBJECTS, node->key),
        logic = choice_position("all, any, not", node->key);
    if (subject == SUBJECT_CUSTOM_CHANNEL && reader->use != CONDITION_OF_GROUP) {
        refuse(loader, node, "only channels.groups can test it; for Google's channel use default_channel");
    }
    if (subject == SUBJECT_RESPONSE_CODE && loader->channels->code_parameters.count == 0) {
        refuse(loader, node, "no session would have a code; set channels.response_code_parameters first");
    }
    if (subject >= 0) return read_tests(reader, node, (Subject)subject);
    if (logic >= 0) {
        if (node->count == 0) refuse(loader, node, "must be a list of conditions: [{...}, {...}]");
        if (logic == TEST_ANY - TEST_ALL && node->kind == NODE_OBJECT) {
            refuse(loader, node, "must be a list with an object for each alternative: [{...}, {...}]");
        }
        return combine(reader, (Test)(TEST_ALL + logic), one_or_many(node), read_clauses, unused);
    }
    if (node->kind != NODE_OBJECT || node->count == 0) {
        refuse(loader, node, "must name parameters, as in {\"gclid\": {\"present\": true}}");
        return NEVER;
    }
    return combine(reader, TEST_ALL, members_of(node), read_parameter, SUBJECT_PARAMETERS);
}

/* An object whose clauses must all hold. */
static Condition read_clauses(const ConditionReader *reader, const Node *node, Subject unused) {
    const char *keys = reader->use == CONDITION_OF_STEP ? PAGE_SUBJECTS ", all, any, not"
                                                        : SESSION_SUBJECTS ", url_param, all, any, not";
    if (!expect_object(reader->loader, node, keys)) return NEVER;
    return combine(reader, TEST_ALL, members_of(node), read_clause, unused);
}

Condition read_condition(Loader *loader, const Node *node, ConditionUse use) {
    return read_clauses(&(ConditionReader){loader, use}, node, SUBJECT_SOURCE);
}
