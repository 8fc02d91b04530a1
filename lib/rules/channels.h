/* Google's default channel group. */
#ifndef GA4_RULES_CHANNELS_H
#define GA4_RULES_CHANNELS_H

#include "config/settings.h"
#include "hits/touch.h"

/* Of a touch as reported. The name is static and NUL-terminated. `scratch` may be used for folded text. */
Text default_channel(const Settings *settings, const Touch *touch, Arena *scratch);

#endif
