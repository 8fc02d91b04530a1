/* Applies the item rules to hits as they pass. */
#ifndef GA4_ENGINE_SCHEDULE_ITEM_STEPS_H
#define GA4_ENGINE_SCHEDULE_ITEM_STEPS_H

#include "users/user.h"

/* Notes the clicks among hits of one instant, given in event order. False if the windows are full. */
bool remember_clicks(Users *users, User *user, const List *instant);

/* Reports the hit's items or, under a gate, leaves them in `credited_items` for `report_credited_items`. */
void credit_items(Users *users, User *user, PendingHit *pending);
void report_credited_items(Output *out, const PendingHit *pending);

#endif
