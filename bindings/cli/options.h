/* The command line, parsed. */
#ifndef GA4_CLI_OPTIONS_H
#define GA4_CLI_OPTIONS_H

#include <ga4/config.h>

typedef enum { COMMAND_RUN, COMMAND_UPDATE, COMMAND_FORGET, COMMAND_CLASSIFY, COMMAND_SCHEMA, NO_COMMAND } Command;

typedef enum {
    OPTION_OUT,
    OPTION_TABLES,
    OPTION_FORMAT,
    OPTION_BACKFILL,
    OPTION_USER,
    OPTION_USERS,
    OPTION_KEEP_GOING,
    OPTION_STRICT,
    OPTION_QUIET,
    OPTION_THREADS,
    OPTION_MEMORY_LIMIT,
    OPTION_AS_OF,
    OPTION_LANDING_PAGE,
    OPTION_SQL,
    OPTION_DBT,
    OPTION_CONFIG,
    OPTION_SET,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT
} Option;

typedef struct {
    Command command;
    const char *values[OPTION_COUNT]; /* null if not given; "true" for an option that takes no value */
    const char **operands, **settings, **users;
    int operand_count, setting_count, user_count;
} Options;

/* These return an exit status, and have complained unless it is 0. Free the options whatever it is. */
int parse_options(int argc, char **argv, Options *options);
/* The file first, then each --set, then the options that stand for a key. */
int configure(const Options *options, ga4_config *config);

void options_free(Options *options);
void print_help(Command command);

#endif
