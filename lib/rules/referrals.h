/* Referrals: which are false, and the touch that a page's referrer stands for. */
#ifndef GA4_RULES_REFERRALS_H
#define GA4_RULES_REFERRALS_H

#include "config/settings.h"
#include "hits/touch.h"

/* A referral from the site of `page` or of one of the brand's hostnames, or one that `sessions.ignore_referrals` lists.
 */
bool is_false_referral(const Settings *settings, int brand, const Touch *touch, Text page);

/* None for a URL without a host. */
Touch touch_of_referrer(Text referrer, Arena *arena);

#endif
