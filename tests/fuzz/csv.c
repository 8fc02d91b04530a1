/* Any bytes as a CSV file with a column of each type, and as a file of advertising spend. */
#include "formats/csv/csv.h"

#include "base/utf8.h"
#include "fuzz.h"

static void read_typed_columns(Text input) {
    CsvField fields[] = {{"campaign*", CELL_TEXT, true, 0},
                         {"date\tday", CELL_DATE, false, 0},
                         {"cost\tamount*", CELL_REAL, false, 0},
                         {"clicks", CELL_WHOLE, false, 0},
                         {"active", CELL_BOOL, false, 0}};
    Csv csv;
    bool is_open = csv_open(&csv, &MALLOC, input, (Spelling){0}, fields, COUNT_OF(fields));
    while (is_open && csv_next(&csv)) {
        for (size_t i = 0; i < COUNT_OF(fields); i++) REQUIRE(utf8_is_valid(csv_cell(&csv, &fields[i]).text));
    }
    if (!is_open || csv.error.status != GA4_OK) require_message(csv.error.message);
    csv_close(&csv);
}

void fuzz(Text input) {
    read_typed_columns(input);
    ga4_config *config = config_reading(input);
    Text json = TEXT("{\"spend\": [{\"file\": \"a.csv\", \"source\": \"google\", \"medium\": \"cpc\"}]}");
    ga4_status status = ga4_config_load_json(config, json.data, json.length);
    REQUIRE(status == GA4_OK || status == GA4_BAD_CONFIG);
    if (status != GA4_OK) require_message(ga4_config_message(config));
    ga4_config_free(config);
}
