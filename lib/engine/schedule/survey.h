/* Enters purchases in the shared chains before any of them is judged. A stream does so as it admits each. Without a
 * watermark it takes a sweep of its own, of the few users concerned, since only all of a user's hits tell whether a
 * purchase has a session. */
#ifndef GA4_ENGINE_SCHEDULE_SURVEY_H
#define GA4_ENGINE_SCHEDULE_SURVEY_H

#include "engine/schedule/schedule.h"

/* Of the waiting hits. Unless more purchases can follow, those whose id no other has are left out. */
ga4_status survey_purchases(Schedule *schedule, bool more_can_follow);

/* For any hit that a stream's user has been given. */
ga4_status stream_enter_purchase(Stream *stream, User *user, const PendingHit *pending);

#endif
