/* Persons: whose a session is, and what all of someone's sessions and transactions add up to. */
#ifndef GA4_RULES_PERSONS_H
#define GA4_RULES_PERSONS_H

#include "rules/sessions.h"
#include "users/activity.h"

/* ---- Each session and each transaction is kept as an activity of its device. These pass over what has no owner. */

void note_session_activity(Output *out, const SessionSummary *summary);
void note_lone_transaction(Output *out, const PendingHit *purchase);

/* ---- A device's activities, those with a user_id first and id by id. Start one with its buffers' memory. */

typedef struct {
    Buffer user_id; /* empty if there is none */
    int32_t first_date;
    int64_t first_time, last_start;
} Identity;

typedef struct {
    int brand;
    Buffer id; /* empty for the transactions that have only a user_id */
    Identity current, latest;
    bool has_person;
    Buffer key;
    void (*report)(Output *out, int brand, Text device, const Identity *identity, bool is_latest);
} DeviceOwners;

void device_begin(DeviceOwners *device, const SharedRecord *first);
/* Passes the activity on to its person. */
void device_add(Output *out, DeviceOwners *device, const SharedRecord *record, Activity *activity);
void device_end(Output *out, DeviceOwners *device);

/* ---- A person's activities: sessions by date, then transactions by date. Start one with its buffers' memory. */

typedef struct {
    int brand;
    int32_t first_date;
    int64_t devices, sessions, engaged_sessions;
    int64_t first_time, last_time, first_purchase_time, last_purchase_time; /* first after last if there is none */
    Activity first_session;                                                 /* all zeros if there is none */
    Buffer key, first_details, first_session_key;
    Buffer weeks; /* the Mondays of those with a session, as int32_t */
} Person;

void person_begin(Person *person, const SharedRecord *first);
void person_add(Output *out, Person *person, const SharedRecord *record, const Activity *activity);

/* Null for a person who is known only as a device. */
Text person_user_id(const Person *person);

#endif
