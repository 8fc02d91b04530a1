#include <ga4/base.h>

const char *ga4_status_text(ga4_status status) {
    switch (status) {
    case GA4_OK: return "no error";
    case GA4_BAD_INPUT: return "input could not be used";
    case GA4_BAD_CONFIG: return "a setting or name was refused";
    case GA4_MISUSE: return "a null argument or a call out of order";
    case GA4_WINDOWS_FULL: return "item_attribution.max_entries was reached";
    case GA4_NO_MEMORY: return "out of memory";
    case GA4_IO_ERROR: return "a file could not be read or written";
    case GA4_STOPPED: return "stopped by a callback";
    }
    return "unknown status";
}
