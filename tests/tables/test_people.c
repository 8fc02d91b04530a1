/* users, identities and cohorts. 2026-03-02 is a Monday. */
#include "support/scenario.h"

SCENARIO(a_session_is_its_own_ids_else_its_devices_latest) {
    given("0s phone/1 x\n 1d phone/2 x {user_id=ann}\n 2d phone/3 x {user_id=bob}\n 3d phone/4 x\n"
          "4d laptop/1 x {user_id=ann}\n 5d kiosk/1 x\n 6d kiosk/2 x\n 6d ghost x {user_id=eve}");
    expect("users", "user_key,user_id,first_seen_date,devices,sessions",
           "id:ann|ann|2026-03-03|2|2; id:bob|bob|2026-03-02|1|3; device:kiosk|~|2026-03-07|1|2");
    expect("identities", "user_pseudo_id,user_id,first_seen_date,is_latest",
           "phone|ann|2026-03-03|0; phone|bob|2026-03-04|1; laptop|ann|2026-03-06|1");
}

SCENARIO(the_latest_id_is_that_of_the_session_that_starts_last) {
    given("0s d/1 x {user_id=zed}\n 3h d/1 purchase\n 1h d/2 x {user_id=amy}\n 0s e/1 x {user_id=a}\n 0s e/2 x "
          "{user_id=b}");
    expect("identities", "is_latest=1,user_pseudo_id,user_id", "d|amy; e|b");
}

SCENARIO(a_person_has_the_own_source_of_their_first_session) {
    given("1d a/1 first_visit source=news medium=email campaign=c {user_id=ann}\n 1d1h a/1 x session_engaged=1\n"
          "2d b/1 first_visit source=bing medium=cpc {user_id=ann}\n 0s c/1 x\n 1d c/2 first_visit");
    expect("users", "user_key,is_new,first_source,first_campaign,first_channel,engaged_sessions",
           "id:ann|1|news|c|Email|1; device:c|0|(direct)|~|Direct|0");
    expect("users", "user_id=ann,first_seen_at,last_seen_at", "1772496000000000|1772582400000000");
}

SCENARIO(transactions_follow_their_session_or_stand_for_themselves) {
    given("0s a/1 purchase transaction_id=1 value=5 currency=USD\n 1s a/1 x {user_id=ann}\n"
          "2s a/1 purchase transaction_id=1 value=5 currency=USD\n 1d - purchase value=7 currency=USD {user_id=ann}\n"
          "1d - purchase value=100\n 0s b purchase value=1 currency=EUR\n"
          "0s c/1 purchase value=1 currency=EUR\n 1d c purchase value=2 currency=USD");
    expect("users", "user_key,devices,sessions,transactions,currency,revenue,revenue_usd,first_source",
           "id:ann|1|1|2|USD|12|12|(direct); device:b|1|0|1|EUR|1|~|~; device:c|1|1|2|~|~|2|(direct)");
    expect("users", "user_id=ann,first_purchase_at,last_purchase_at", "1772409600000000|1772496000000000");
}

SCENARIO(cohorts_count_new_persons_once_a_week) {
    given("6d a/1 first_visit source=news medium=email {user_id=ann}\n 7d a/2 x\n 13d b/1 x {user_id=ann}\n"
          "21d a purchase value=3 currency=USD\n 1d c/1 first_visit source=weekly medium=email\n"
          "8d d/1 first_open\n 0s old/1 purchase value=9");
    expect("cohorts", "cohort_week,first_channel,weeks_since,users,transactions,currency,revenue",
           "2026-03-02|Email|0|2|0|~|0; 2026-03-02|Email|1|1|0|~|0; 2026-03-02|Email|3|0|1|USD|3;"
           "2026-03-09|Direct|0|1|0|~|0");
}

SCENARIO(what_the_gate_excludes_is_nobodys) {
    given("0s a/1 x traffic_type=internal {user_id=staff}\n 1d a/2 x\n 0s b purchase traffic_type=internal");
    configured("{'exclude': {'traffic_types': ['internal']}}");
    expect("users", "user_key,sessions", "device:a|1");
    expect("identities", "user_id", "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_session_is_its_own_ids_else_its_devices_latest),
        cmocka_unit_test(the_latest_id_is_that_of_the_session_that_starts_last),
        cmocka_unit_test(a_person_has_the_own_source_of_their_first_session),
        cmocka_unit_test(transactions_follow_their_session_or_stand_for_themselves),
        cmocka_unit_test(cohorts_count_new_persons_once_a_week),
        cmocka_unit_test(what_the_gate_excludes_is_nobodys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
