/* The configuration's `columns` in `sessions`: the first, the last, the sum or the count of its events' values. */
#ifndef GA4_TABLES_SESSION_COLUMNS_H
#define GA4_TABLES_SESSION_COLUMNS_H

#include "base/pool.h"
#include "rows/output.h"

void set_session_custom_columns(const Output *out, Row row, const List *hits);

#endif
