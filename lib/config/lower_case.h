/* `lower_case`: the kinds of name that can be put in lower case. */
#ifndef GA4_CONFIG_LOWER_CASE_H
#define GA4_CONFIG_LOWER_CASE_H

typedef enum { NAMES_OF_CAMPAIGNS, NAMES_OF_ITEM_LISTS, NAMES_OF_PROMOTIONS, NAME_KIND_COUNT } NameKind;

/* As the setting spells it. No two start with the same letter. */
const char *name_kind_word(NameKind kind);

#endif
