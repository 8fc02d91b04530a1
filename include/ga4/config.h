/* Settings, and the channel classifier that they define. docs/configuration.md lists the keys. */
#ifndef GA4_CONFIG_H
#define GA4_CONFIG_H

#include <ga4/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Always valid: a change that is refused leaves it as it was. Pipelines and jobs keep the settings that it held when
 * they were made, so it can be changed or freed afterwards. Any number of threads may share it as `const`. */
typedef struct ga4_config ga4_config;

/* Makes the default configuration. It, and everything made from it, allocates through `allocate`, or through malloc
 * if that is NULL. Errors: GA4_NO_MEMORY. */
GA4_API ga4_status ga4_config_new(ga4_allocate_fn allocate, void *context, ga4_config **config);
GA4_API void ga4_config_free(ga4_config *config);

/* Why the last call failed, or "". Valid until the next call that changes the handle. */
GA4_API const char *ga4_config_message(const ga4_config *config);

/* Sets one key, named by its dotted path. `value` is JSON, or the bare text of a string or of a comma-separated list.
 * Errors: GA4_BAD_CONFIG, GA4_NO_MEMORY. */
GA4_API ga4_status ga4_config_set(ga4_config *config, const char *key, const char *value);

/* Merges a JSON object over the current settings and reads the CSV files that it names. Its paths are relative to the
 * file, or for `ga4_config_load_json` to the working directory. Errors: GA4_BAD_CONFIG, GA4_NO_MEMORY. */
GA4_API ga4_status ga4_config_load_file(ga4_config *config, const char *path);
GA4_API ga4_status ga4_config_load_json(ga4_config *config, const char *json, size_t length);

/* The labels of one touch. They stay valid until the configuration is changed or freed. */
typedef enum ga4_label {
    GA4_LABEL_CHANNEL = 0,         /* Google's default channel group */
    GA4_LABEL_CUSTOM_CHANNEL = 1,  /* by `channels.rules`; NULL when there are none */
    GA4_LABEL_MARKETING_GROUP = 2, /* by `channels.groups`; NULL when there are none */
    GA4_LABEL_MATCHED_RULE = 3     /* the rule or look-up that decided the custom channel; NULL when none did */
} ga4_label;

/* Classifies a touch as the `channels` table would for a user's first session, so the tags and click ids in the landing
 * page count too. Each of the four texts may be NULL. Errors: GA4_NO_MEMORY. */
GA4_API ga4_status ga4_classify(const ga4_config *config, const char *source, const char *medium, const char *campaign,
                                const char *landing_page, ga4_label label, const char **result);

#ifdef __cplusplus
}
#endif

#endif
