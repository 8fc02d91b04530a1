/* Promotions: select_promotion credits its promotion to the items that the user goes on to. */
#ifndef GA4_RULES_PROMOTIONS_H
#define GA4_RULES_PROMOTIONS_H

#include "users/windows.h"

/* For a select_promotion hit, with its HIT_ITEMS and HIT_PROMOTION. False if the windows are full. */
bool remember_promotion_clicks(Users *users, User *user, const Hit *hit, const Values *fields, int64_t rank, Text id);

void credit_promotion(Users *users, User *user, const Hit *hit, Values *line);

/* The lines that say which promotions an event shows or clicks: its items, or without any, its parameters. */
static inline Reader promotion_lines(const Values *fields) {
    return reader_of(text_or(get_text(fields, HIT_ITEMS), get_text(fields, HIT_PROMOTION)));
}

#endif
