#include "formats/csv/saved_text.h"

#include "base/utf8.h"

#include <errno.h>
#include <iconv.h>

size_t line_at(Text text, const char *at) {
    size_t line = 1;
    for (const char *c = text.data; c < at; c++) line += *c == '\n' || (*c == '\r' && (c + 1 == at || c[1] != '\n'));
    return line;
}

static ga4_status from_utf16(Text *text, Arena *arena, Error *error) {
    size_t left = text->length, room = left / 2 * 3;
    char *from = (char *)text->data, *start = arena_alloc(arena, room), *to = start;
    if (!start) return fail_memory(error);
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1) {
        return errno == ENOMEM ? fail_memory(error)
                               : fail(error, GA4_BAD_CONFIG, "this system cannot read UTF-16; save the file as UTF-8");
    }
    iconv(converter, &from, &left, &to, &room);
    iconv_close(converter);
    *text = text_between(start, to);
    if (left) return fail(error, GA4_BAD_CONFIG, "line %zu: broken UTF-16; save the file as UTF-8", line_at(*text, to));
    return GA4_OK;
}

ga4_status saved_text(Text bytes, Arena *arena, Text *text, Error *error) {
    *text = text_or(bytes, TEXT(""));
    if (text_starts_with(*text, TEXT("\xFF\xFE")) || text_starts_with(*text, TEXT("\xFE\xFF"))) {
        TRY(from_utf16(text, arena, error));
    }
    if (text_starts_with(*text, TEXT("\xEF\xBB\xBF"))) *text = (Text){text->data + 3, text->length - 3};
    if (utf8_is_valid(*text)) return GA4_OK;
    if (text_starts_with(*text, TEXT("PK\3\4"))) {
        return fail(error, GA4_BAD_CONFIG,
                    "this is a workbook, or a zip of several files; save the sheet as CSV UTF-8, or unpack the zip");
    }
    const char *at = text->data;
    for (size_t length; (length = utf8_length(at, text->data + text->length));) at += length;
    if (*at == '\0') {
        return fail(error, GA4_BAD_CONFIG, "line %zu: holds a NUL byte; save the file as UTF-8 text",
                    line_at(*text, at));
    }
    return fail(error, GA4_BAD_CONFIG,
                "line %zu: the encoding is not UTF-8; save the file as UTF-8 (in Excel: CSV UTF-8)",
                line_at(*text, at));
}
