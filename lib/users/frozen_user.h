/* A user's whole state as bytes, for spilling and for snapshots. */
#ifndef GA4_USERS_FROZEN_USER_H
#define GA4_USERS_FROZEN_USER_H

#include "users/user.h"

/* What can be read without thawing it. */
typedef struct {
    int brand;
    Text id;
    int64_t rows_due, forgotten_at;
    int64_t last_date; /* of the rows that it has yet to give, or to have a say in */
    Reader rest;
} FrozenUser;

/* Appends it and leaves the user as it is. */
void user_freeze(const Users *users, const User *user, Buffer *buffer);

/* False if it is damaged. */
bool frozen_user_open(Text bytes, const Settings *settings, FrozenUser *frozen);

/* NULL if it is damaged or memory runs out. The item windows take its clicks even past their capacity. */
User *user_thaw(Users *users, uint64_t key, FrozenUser frozen);

#endif
