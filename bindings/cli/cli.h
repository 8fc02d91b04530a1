/* The ga4 command as a function. build/ga4 calls it, and so does the Python package, through libga4_cli. */
#ifndef GA4_CLI_H
#define GA4_CLI_H

#include <ga4/job.h>

/* Returns the exit status; `argv[0]` is the program's name. SIGINT, SIGTERM and SIGHUP are caught while a job runs: the
 * job is cleaned up, then the signal is raised again under the handling that it had before. */
GA4_API int ga4_cli_main(int argc, char **argv);

#endif
