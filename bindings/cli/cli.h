/* The ga4 command as a function. build/ga4 calls it, and so does the Python package, through libga4_cli. */
#ifndef GA4_CLI_H
#define GA4_CLI_H

#include <ga4/job.h>

/* Returns the exit status; `argv[0]` is the program's name. `reader` (may be NULL) reads Parquet files, and prints
 * its own message before it fails. SIGINT, SIGTERM and SIGHUP are caught while a job runs: the job is cleaned up,
 * then the signal is raised again under the handling that it had before. */
GA4_API int ga4_cli_main(int argc, char **argv, ga4_reader_fn reader, void *context);

/* Not 0 once one of those signals has come, so that a reader can give up in the middle of a large file. */
GA4_API int ga4_cli_interrupted(void);

#endif
