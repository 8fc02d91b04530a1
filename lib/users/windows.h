/* The attribution windows: each user's live clicks, in a bounded hash table keyed by user and item. */
#ifndef GA4_USERS_WINDOWS_H
#define GA4_USERS_WINDOWS_H

#include "users/user.h"

/* Lists and promotions have windows of their own, so a click of one kind never erases the other. */
typedef enum { LIST_WINDOW = 'l', PROMOTION_WINDOW = 'p', GENERAL_PROMOTION_WINDOW = 'g' } WindowKind;

/* The window of one user and item. It can be used until the next is named. */
typedef struct {
    Users *users;
    User *user;
    Text key;
} Window;

/* `session_id` is NULL for a window that spans sessions, and `item` null for one that covers every item. */
Window window_of(Users *users, User *user, WindowKind kind, const int64_t *session_id, bool by_name, Text item);

typedef struct {
    int64_t time;
    Values item; /* its list or promotion, its rank and its event's id */
} Click;

/* These are false if the window is empty. The second first drops the clicks before `since`. */
bool window_newest(Window window, Click *click);
bool window_oldest(Window window, int64_t since, Click *click);

/* False if the table is full of live clicks. */
bool window_add(Window window, const Click *click);
void window_replace_newest(Window window, const Click *click);
void window_clear(Window window);

/* How long a click lives. */
static inline int64_t click_span(const Settings *settings) {
    return settings->item_attribution.same_session ? LONGEST_SESSION : settings->item_attribution.lookback;
}

#endif
