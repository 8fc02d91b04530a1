/* All that the whole-history tables keep of a session or a transaction. Snapshots hold it. */
#ifndef GA4_USERS_ACTIVITY_H
#define GA4_USERS_ACTIVITY_H

#include "rows/output.h"

typedef enum { ACTIVITY_SESSION, ACTIVITY_TRANSACTION, ACTIVITY_LONE_TRANSACTION } ActivityKind;

#define ACTIVITY_MONEY (BIT(HIT_REVENUE) | BIT(HIT_CURRENCY) | BIT(HIT_AMOUNT_USD))

typedef struct {
    ActivityKind kind;
    int32_t date;
    int64_t first_time, last_time;
    bool has_times;
    bool brings_device; /* the first of its device that its person gets */

    /* Of a session. */
    bool is_engaged, is_new_user;
    int64_t session_id;
    TrafficSource own; /* its source, medium, campaign and channel */

    Text money; /* of a transaction, packed */
} Activity;

/* Adds it to SHARED_DEVICES. `money` is a transaction's hit fields, and NULL for a session. */
void share_activity(Output *out, int brand, Text device, Text user_id, const Activity *activity, const Values *money);

/* Adds it to SHARED_PERSONS. */
void share_with_person(Output *out, int brand, Text user_key, Text device, const Activity *activity);

/* Of a record's details. False if they are damaged. */
bool activity_unpack(Text packed, Activity *activity);
void activity_money(const Activity *transaction, Values *money);

#endif
