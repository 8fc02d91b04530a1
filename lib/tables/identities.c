/* `identities`: which user_ids each device has had. */
#include "tables/model.h"
#include "tables/people.h"

void add_identity_row(Output *out, int brand, Text device, const Identity *identity, bool is_latest) {
    Row row;
    Day day = {brand, identity->first_date == INT32_MAX ? NO_DATE : identity->first_date};
    if (!start_row(out, TABLE_IDENTITIES, day, &row)) return;
    set_text(row, IDENTITIES_USER_PSEUDO_ID, device);
    set_text(row, IDENTITIES_USER_ID, buffer_text(&identity->user_id));
    if (identity->first_time != INT64_MAX) set_int(row, IDENTITIES_FIRST_SEEN_AT, identity->first_time);
    set_bool(row, IDENTITIES_IS_LATEST, is_latest);
}

const TableModel IDENTITIES_MODEL;
