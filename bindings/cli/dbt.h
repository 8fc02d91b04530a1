/* `ga4 schema --dbt`: a sources.yml. */
#ifndef GA4_CLI_DBT_H
#define GA4_CLI_DBT_H

#include <ga4/table.h>

void print_dbt_heading(void);
void print_dbt_table(const ga4_table *table);

#endif
