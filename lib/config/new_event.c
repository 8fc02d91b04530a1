/* The event builder is in input/, which knows no configuration: it takes only the allocator from one. */
#include "config/settings.h"
#include "input/builder.h"

ga4_status ga4_event_new(const ga4_config *config, ga4_event **event) {
    if (event) *event = NULL;
    if (!config || !event) return GA4_MISUSE;
    const Settings *settings = settings_acquire(config);
    ga4_status status = builder_new(&settings->memory, event);
    settings_release(settings);
    return status;
}
