#include "job/failed_checks.h"

#include "base/date.h"
#include "job/job.h"

#include <inttypes.h>
#include <stdio.h>

CheckName check_by_name(Text name) {
    CheckName check = 0;
    while (check < CHECK_NAME_COUNT && !text_equals(name, text_of(check_name(check)))) check++;
    return check;
}

CheckName failed_check_in(const ga4_row *row) {
    bool has_failed = text_equals(ga4_row_text(row, CHECKS_STATUS), TEXT("fail"));
    return has_failed ? check_by_name(ga4_row_text(row, CHECKS_CHECK)) : CHECK_NAME_COUNT;
}

void failed_checks_add(FailedChecks *failed, CheckName check, Text brand, int32_t date) {
    if (failed->of[check].count++ && date < failed->of[check].date) return;
    failed->of[check].date = date;
    snprintf(failed->of[check].brand, sizeof failed->of[check].brand, "%.*s", TEXT_ARGS(brand));
}

int64_t failed_checks_count(const FailedChecks *failed) {
    int64_t count = 0;
    for (int check = 0; check < CHECK_NAME_COUNT; check++) count += failed->of[check].count;
    return count;
}

void failed_checks_describe(FailedChecks *failed) {
    char *line = failed->line;
    for (int check = 0, used = 0; check < CHECK_NAME_COUNT; check++) {
        int64_t count = failed->of[check].count;
        if (count == 0) continue;
        char more[32] = "";
        if (count > 1) snprintf(more, sizeof more, " and %" PRId64 " more", count - 1);
        int32_t date = failed->of[check].date;
        used += snprintf(line + used, sizeof failed->line - (size_t)used, "%s%s (%s, %s%s)", used ? ", " : "",
                         check_name(check), failed->of[check].brand, date == NO_DATE ? "no date" : date_text(date).text,
                         more);
    }
}
