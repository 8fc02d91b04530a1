/* Holds the scanner against cJSON. */
#ifndef GA4_TESTS_CJSON_ORACLE_H
#define GA4_TESTS_CJSON_ORACLE_H

#include "input/json/records.h"

/* The names of the scanner paths that this processor has, then NULL. */
typedef struct {
    const char *names[5];
} PathNames;

PathNames scan_path_names(void);

/* A scanner on each of those paths. They keep what they learn from one text to the next. */
typedef struct Oracle Oracle;

Oracle *oracle_new(void);
void oracle_free(Oracle *oracle);

typedef struct {
    const char *disagreement; /* with cJSON or between the paths; NULL if there is none */
    int events, compared;     /* the records taken, and those of them that cJSON can read too */
} Verdict;

Verdict oracle_judge(Oracle *oracle, Text json);

#endif
