#include <ga4/table.h>
#include <string.h>

const ga4_table *ga4_config_find_table(const ga4_config *config, const char *name) {
    const ga4_table *table;
    for (int i = 0; name && (table = ga4_config_table(config, i)); i++) {
        if (strcmp(ga4_table_name(table), name) == 0) return table;
    }
    return NULL;
}
