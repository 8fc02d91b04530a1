/* Credits each item to the list in which the user clicked it. promotions.c uses the same windows. */
#ifndef GA4_RULES_ITEM_ATTRIBUTION_H
#define GA4_RULES_ITEM_ATTRIBUTION_H

#include "hits/event_facts.h"
#include "hits/hit_item.h"
#include "users/windows.h"

void read_own_list(const EventFacts *facts, const Item *sent, Values *item);

/* An event that clicks. Events that tie in event order have the same `rank` among those of their timestamp. */
typedef struct {
    const PendingHit *event;
    int64_t rank;
    Text id;
} ClickEvent;

/* These are false if the windows are full. Remembering a click twice changes nothing. */
bool remember_list_clicks(Users *users, User *user, const ClickEvent *clicking);
bool remember_click(Users *users, User *user, WindowKind kind, const ClickEvent *clicking, int64_t position,
                    const Values *item, Click *click);

/* The click that the item of this event is credited to. False if there is none. */
bool find_click(Users *users, User *user, WindowKind kind, const Hit *hit, const Values *item, Click *click);

void credit_list(Users *users, User *user, const Hit *hit, Values *item);

/* Under clear_after_purchase, uses up the clicks on the purchase's items and on promotions that named none. */
void clear_clicks(Users *users, User *user, const PendingHit *purchase);

#endif
