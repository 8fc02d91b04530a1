/* Campaign response codes: printed in a catalogue or a letter, typed or scanned into the landing URL. */
#ifndef GA4_RULES_RESPONSE_CODES_H
#define GA4_RULES_RESPONSE_CODES_H

#include "config/settings.h"

/* Null if the URL has none. */
Text response_code_in(const Settings *settings, Text url, Arena *scratch);

/* Where a code leads through the chained look-ups. The texts are null where the chain breaks off first. */
typedef struct {
    Text channel, marketing_group_id;
    Text rule;       /* the look-up that gave the channel */
    bool is_unknown; /* there are look-ups on the code, and none has it */
} CodeMeaning;

CodeMeaning follow_response_code(const Settings *settings, Text code, Arena *scratch);

#endif
