#include "options.h"

#include "terminal.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    IN_RUN = 1 << COMMAND_RUN,
    IN_UPDATE = 1 << COMMAND_UPDATE,
    IN_FORGET = 1 << COMMAND_FORGET,
    IN_CLASSIFY = 1 << COMMAND_CLASSIFY,
    IN_SCHEMA = 1 << COMMAND_SCHEMA,
    IN_JOBS = IN_RUN | IN_UPDATE,
    IN_COMMANDS = IN_JOBS | IN_FORGET | IN_CLASSIFY | IN_SCHEMA,
    ANYWHERE = IN_COMMANDS | 1 << NO_COMMAND
};

// clang-format off
static const struct {
    const char *name, *usage, *about;
} COMMANDS[NO_COMMAND] = {
    {"run", "INPUT... --out DIR",
     "Reads export files, folders or - (Parquet, Avro, or JSON, also compressed) and writes DIR/TABLE.EXT.\n"
     "      With a configuration and no INPUT it reads each brand's exports."},
    {"update", "--config FILE --out DIR",
     "Brings DIR/TABLE/BRAND/YYYYMMDD.EXT up to date with each brand's exports. Made for cron."},
    {"forget", "--config FILE --out DIR --user ID",
     "Erases a user_pseudo_id, or a user_id with its devices, from a folder of `ga4 update`."},
    {"classify", "SOURCE MEDIUM [CAMPAIGN]", "Prints the channel and, with custom rules, the rule that decided."},
    {"schema", "[TABLE] [--sql DIALECT | --dbt]", "Lists the tables, or one table's columns."},
};

static const struct {
    const char *name, *value;
    int commands;
    const char *key; /* of the configuration */
    const char *about;
} OPTIONS[OPTION_COUNT] = {
    {"--out", "DIR", IN_JOBS | IN_FORGET, NULL, "the output folder"},
    {"--tables", "A,B", IN_JOBS, NULL, "the tables to write (all; `ga4 schema` lists them)"},
    {"--format", "FORMAT", IN_JOBS, NULL, "parquet (default), ndjson, csv (for spreadsheets) or csv-raw (for loaders)"},
    {"--backfill", "YYYY-MM-DD", IN_UPDATE, NULL, "redo everything from this date"},
    {"--user", "ID", IN_FORGET, NULL, "an id to forget; it can be repeated"},
    {"--users", "FILE", IN_FORGET, NULL, "a file of such ids, one a line"},
    {"--keep-going", NULL, IN_JOBS, NULL, "put a bad record into `rejects` and go on"},
    {"--strict", NULL, IN_JOBS, NULL, "exit with status 3 if a check fails"},
    {"--quiet", NULL, IN_JOBS | IN_FORGET, NULL, "print errors only"},
    {"--threads", "N", IN_JOBS | IN_FORGET, "threads", "worker threads (all cores)"},
    {"--memory-limit", "SIZE", IN_JOBS | IN_FORGET, "memory_limit", "such as 256M; past it, work spills to disk (1G)"},
    {"--as-of", "YYYY-MM-DD", IN_JOBS, "as_of", "the date against which days are final (today)"},
    {"--landing-page", "URL", IN_CLASSIFY, NULL, "for rules that test the URL"},
    {"--sql", "DIALECT", IN_SCHEMA, NULL, "write CREATE TABLE for bigquery, postgresql or duckdb"},
    {"--dbt", NULL, IN_SCHEMA, NULL, "write a sources.yml for dbt, with descriptions and tests"},
    {"--config", "FILE", IN_COMMANDS, NULL, "a JSON configuration"},
    {"--set", "KEY=VALUE", IN_COMMANDS, NULL, "one setting, such as item_attribution.lookback_hours=48"},
    {"--help", NULL, ANYWHERE, NULL, "print this"},
    {"--version", NULL, ANYWHERE, NULL, "print the version"},
};
// clang-format on

void print_help(Command command) {
    if (command == NO_COMMAND)
        puts("Google Analytics 4 export events in; sessions, channels and item attribution out.\n");
    puts("Usage:");
    for (Command each = 0; each < NO_COMMAND; each++) {
        if (command != NO_COMMAND && command != each) continue;
        printf("  ga4 %s %s\n      %s\n", COMMANDS[each].name, COMMANDS[each].usage, COMMANDS[each].about);
    }
    puts("\nOptions:");
    for (int i = 0; i < OPTION_COUNT; i++) {
        if (command != NO_COMMAND && !(OPTIONS[i].commands & 1 << command)) continue;
        printf("  %s %-*s %s\n", OPTIONS[i].name, 21 - (int)strlen(OPTIONS[i].name),
               OPTIONS[i].value ? OPTIONS[i].value : "", OPTIONS[i].about);
    }
    puts("\nExit status: 0 done, 1 bad input or a failure, 2 wrong usage or configuration, 3 a failed check.");
}

static int find_option(const char *word, size_t length) {
    if (strcmp(word, "-h") == 0) return OPTION_HELP;
    for (int i = 0; i < OPTION_COUNT; i++) {
        if (strlen(OPTIONS[i].name) == length && memcmp(OPTIONS[i].name, word, length) == 0) return i;
    }
    return -1;
}

/* Moves `at` on to the last word that it uses. */
static int take_option(Options *options, int argc, char **argv, int *at) {
    const char *word = argv[*at];
    size_t length = strcspn(word, "=");
    int option = find_option(word, length);
    if (option < 0) {
        return complain(EXIT_USAGE,
                        "there is no option %s; see ga4 --help (write a path that starts with a dash as ./%s)", word,
                        word);
    }
    const char *value = word[length] ? word + length + 1 : NULL;
    if (!OPTIONS[option].value) {
        if (value) return complain(EXIT_USAGE, "%s takes no value", OPTIONS[option].name);
        value = "true";
    } else if (!value) {
        if (*at + 1 == argc || strncmp(argv[*at + 1], "--", 2) == 0) {
            return complain(EXIT_USAGE, "%s needs a value: %s %s", word, word, OPTIONS[option].value);
        }
        value = argv[++*at];
    }
    if (option == OPTION_SET) {
        options->settings[options->setting_count++] = value;
    } else if (option == OPTION_USER) {
        options->users[options->user_count++] = value;
    } else if (options->values[option] &&
               (option == OPTION_CONFIG || option == OPTION_TABLES || option == OPTION_USERS)) {
        return complain(EXIT_USAGE, "%s can be given only once", OPTIONS[option].name);
    }
    options->values[option] = value;
    return EXIT_DONE;
}

static int take_word(Options *options, const char *word) {
    if (options->command != NO_COMMAND) {
        options->operands[options->operand_count++] = word;
        return EXIT_DONE;
    }
    if (strcmp(word, "help") == 0) {
        options->values[OPTION_HELP] = "true";
        return EXIT_DONE;
    }
    for (Command each = 0; each < NO_COMMAND; each++) {
        if (strcmp(word, COMMANDS[each].name) == 0) options->command = each;
    }
    if (options->command != NO_COMMAND) return EXIT_DONE;
    return complain(EXIT_USAGE, "there is no command \"%s\"; use run, update, forget, classify or schema", word);
}

int parse_options(int argc, char **argv, Options *options) {
    *options = (Options){.command = NO_COMMAND};
    options->operands = calloc((size_t)argc + 1, sizeof *options->operands);
    options->settings = calloc((size_t)argc + 1, sizeof *options->settings);
    options->users = calloc((size_t)argc + 1, sizeof *options->users);
    if (!options->operands || !options->settings || !options->users) return exit_status_of(GA4_NO_MEMORY, "");
    bool has_ended = false;
    int status = EXIT_DONE;
    for (int at = 1; at < argc && status == EXIT_DONE; at++) {
        if (has_ended || argv[at][0] != '-' || argv[at][1] == '\0') {
            status = take_word(options, argv[at]);
        } else if (strcmp(argv[at], "--") == 0) {
            has_ended = true;
        } else {
            status = take_option(options, argc, argv, &at);
        }
    }
    for (int i = 0; i < OPTION_COUNT && status == EXIT_DONE && options->command != NO_COMMAND; i++) {
        if (options->values[i] && !(OPTIONS[i].commands & 1 << options->command)) {
            status = complain(EXIT_USAGE, "ga4 %s has no option %s", COMMANDS[options->command].name, OPTIONS[i].name);
        }
    }
    return status;
}

void options_free(Options *options) {
    free((void *)options->operands);
    free((void *)options->settings);
    free((void *)options->users);
}

int configure(const Options *options, ga4_config *config) {
    ga4_status status = ga4_config_set(config, "threads", "0");
    const char *path = options->values[OPTION_CONFIG];
    if (status == GA4_OK && path) status = ga4_config_load_file(config, path);
    for (int i = 0; i < options->setting_count && status == GA4_OK; i++) {
        const char *setting = options->settings[i], *equals = strchr(setting, '=');
        if (!equals) return complain(EXIT_USAGE, "--set needs KEY=VALUE, not \"%s\"", setting);
        char *key = strndup(setting, (size_t)(equals - setting));
        status = key ? ga4_config_set(config, key, equals + 1) : GA4_NO_MEMORY;
        free(key);
    }
    for (int i = 0; i < OPTION_COUNT && status == GA4_OK; i++) {
        if (OPTIONS[i].key && options->values[i]) status = ga4_config_set(config, OPTIONS[i].key, options->values[i]);
    }
    return exit_status_of(status, ga4_config_message(config));
}
