/* What every other header uses: the version, the status type, the string view and the shared callback types.
 *
 * Throughout the API a `const char *` without a length is NUL-terminated UTF-8, arguments are borrowed for the call
 * unless its comment says otherwise, and a handle is used by one thread at a time. A null argument gives GA4_MISUSE,
 * or from a function that returns no status what it gives for nothing found: 0, -1 or NULL. The `_free` functions
 * accept NULL. */
#ifndef GA4_BASE_H
#define GA4_BASE_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define GA4_API __attribute__((visibility("default")))
#else
#define GA4_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define GA4_VERSION "0.2.0"

/* The numbers are frozen. After any status but GA4_OK, the handle's `_message` function gives the place and cause. */
typedef enum ga4_status {
    GA4_OK = 0,
    /* Recoverable: the handle stays usable. */
    GA4_BAD_INPUT = 1,    /* a record, file or snapshot could not be used */
    GA4_BAD_CONFIG = 2,   /* a setting, or a name of a table, brand or field, was refused; nothing changed */
    GA4_MISUSE = 3,       /* a null argument, a call out of order or a call from a callback; nothing changed */
    GA4_WINDOWS_FULL = 4, /* item_attribution.max_entries was reached; every event pushed is still held */
    /* Fatal to a pipeline: every later call on it returns the same status. */
    GA4_NO_MEMORY = 16,
    GA4_IO_ERROR = 17,
    GA4_STOPPED = 18 /* a callback returned other than 0 */
} ga4_status;

/* A few words on any status, for where there is no handle to ask. Static, and never NULL. */
GA4_API const char *ga4_status_text(ga4_status status);

/* UTF-8 that is not NUL-terminated; print it with "%.*s". `data` is NULL for a null value. */
typedef struct ga4_text {
    const char *data;
    size_t length;
} ga4_text;

/* Works as realloc does, and frees `pointer` when `size` is 0. It is called from any thread, also at the same time,
 * and must stay valid until everything made with it is freed, Arrow batches included. */
typedef void *(*ga4_allocate_fn)(void *context, void *pointer, size_t size);

/* Takes all `size` bytes. Returns 0, or anything else on failure. */
typedef int (*ga4_write_fn)(void *context, const void *bytes, size_t size);

/* Gives up to `size` bytes. Returns how many, 0 at the end, or -1 on failure. */
typedef int64_t (*ga4_read_fn)(void *context, void *bytes, size_t size);

/* The version of the library that is linked, as "MAJOR.MINOR.PATCH". Static. */
GA4_API const char *ga4_version(void);

#ifdef __cplusplus
}
#endif

#endif
