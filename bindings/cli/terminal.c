#include "terminal.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <string.h>

static size_t character_length(const unsigned char *at) {
    size_t length = 1;
    while (*at >= 0xC0 && length < 4 && (at[length] & 0xC0) == 0x80) length++;
    return length;
}

/* Control characters, stray bytes, and the marks that break a line or turn its direction. */
static bool steers(const unsigned char *at, size_t length) {
    if (length == 1) return at[0] < 0x20 || at[0] >= 0x7F;
    if (length == 2) return at[0] < 0xC2 || at[0] >= 0xE0 || (at[0] == 0xC2 && at[1] < 0xA0);
    return at[0] == 0xE2 &&
           ((at[1] == 0x80 && at[2] >= 0xA8 && at[2] <= 0xAE) || (at[1] == 0x81 && at[2] >= 0xA6 && at[2] <= 0xA9));
}

static int print_within(FILE *stream, const char *text, int width) {
    int printed = 0;
    for (const unsigned char *at = (const unsigned char *)text; *at && printed < width; printed++) {
        size_t length = character_length(at);
        if (printed == width - 1 && at[length]) {
            fputc('~', stream);
        } else if (steers(at, length)) {
            fputc('?', stream);
        } else {
            fwrite(at, 1, length, stream);
        }
        at += length;
    }
    return printed;
}

void print_text(FILE *stream, const char *text) {
    print_within(stream, text, INT_MAX);
}

void print_cell(const char *text, int width) {
    printf("%*s", width - print_within(stdout, text, width), "");
}

int complain(int exit_status, const char *format, ...) {
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fputs("ga4: ", stderr);
    print_text(stderr, line);
    fputc('\n', stderr);
    return exit_status;
}

int exit_status_of(ga4_status status, const char *message) {
    if (status == GA4_OK) return EXIT_DONE;
    return complain(status == GA4_BAD_CONFIG ? EXIT_USAGE : EXIT_FAILED, "%s",
                    status == GA4_NO_MEMORY || !*message ? ga4_status_text(status) : message);
}

Figure count_figure(int64_t count) {
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRId64, count);
    Figure figure = {""};
    char *to = figure.text;
    for (int i = 0; i < length; i++) {
        if (i > (count < 0) && (length - i) % 3 == 0) *to++ = ',';
        *to++ = digits[i];
    }
    return figure;
}

Figure money_figure(double amount) {
    if (!(fabs(amount) < 1e16)) return (Figure){"(too large)"};
    int64_t cents = llround(fabs(amount) * 100);
    Figure figure;
    snprintf(figure.text, sizeof figure.text, "%s%.30s.%02d", amount < 0 && cents ? "-" : "",
             count_figure(cents / 100).text, (int)(cents % 100));
    return figure;
}
