/* The attribution windows: each user's live clicks, in a bounded hash table keyed by user and item. */
#ifndef GA4_USERS_WINDOWS_H
#define GA4_USERS_WINDOWS_H

#include "users/user.h"

/* Lists and promotions have windows of their own, so a click of one kind never erases the other. */
typedef enum { LIST_WINDOW = 'l', PROMOTION_WINDOW = 'p', GENERAL_PROMOTION_WINDOW = 'g' } WindowKind;

/* Null where nothing can be attributed: without a user, a time, a session when that is the scope, or (but for a general
 * promotion) an item id or name. It lasts until the next key is made. */
Text window_key(Users *users, WindowKind kind, const Hit *hit, const Values *line);

/* Notes the `fields` of a click. False if the table is full of live clicks. Noting a click twice changes nothing. */
bool window_note(Users *users, User *user, Text key, int64_t time, const Values *click, uint64_t fields);

/* The click that an event at `time` is credited to. False if there is none. */
bool window_click(Users *users, User *user, Text key, int64_t time, Values *click);

/* How long a click lives. */
static inline int64_t click_span(const Settings *settings) {
    return settings->item_attribution.same_session ? LONGEST_SESSION : settings->item_attribution.lookback;
}

#endif
