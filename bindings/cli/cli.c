#include "cli.h"

#include "commands.h"
#include "terminal.h"

static int do_command(const Options *options) {
    if (options->values[OPTION_VERSION]) {
        printf("ga4 %s\n", ga4_version());
        return EXIT_DONE;
    }
    if (options->values[OPTION_HELP] || options->command == NO_COMMAND) {
        print_help(options->command);
        return options->values[OPTION_HELP] ? EXIT_DONE : EXIT_USAGE;
    }
    ga4_config *config = NULL;
    int status = exit_status_of(ga4_config_new(NULL, NULL, &config), "");
    if (status == EXIT_DONE) status = configure(options, config);
    if (status == EXIT_DONE) {
        status = options->command == COMMAND_CLASSIFY ? do_classify(options, config)
                 : options->command == COMMAND_FORGET ? do_forget(options, config)
                 : options->command == COMMAND_SCHEMA ? do_schema(options, config)
                                                      : do_job(options, config);
    }
    ga4_config_free(config);
    return status;
}

int ga4_cli_main(int argc, char **argv) {
    Options options;
    int status = parse_options(argc, argv, &options);
    if (status == EXIT_DONE) status = do_command(&options);
    options_free(&options);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == EXIT_DONE) {
        status = complain(EXIT_FAILED, "cannot write to standard output");
    }
    return status;
}
