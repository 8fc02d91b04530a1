#include "base/error.h"

#include "base/platform.h"
#include "base/utf8.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

ga4_status fail(Error *error, ga4_status status, const char *format, ...) {
    char raw[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    utf8_printable(error->message, sizeof error->message, text_of(raw));
    return error->status = status;
}

ga4_status fail_errno(Error *error, const char *format, ...) {
    char space[128], action[sizeof error->message - sizeof space - 2];
    const char *cause = platform_error_text(errno, space, sizeof space);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(action, sizeof action, format, arguments);
    va_end(arguments);
    return fail(error, GA4_IO_ERROR, "%s: %s", action, cause);
}
