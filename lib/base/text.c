#include "base/text.h"

#include "base/platform.h"

int text_compare(Text a, Text b) {
    if (!a.data || !b.data) return COMPARE(a.data != NULL, b.data != NULL);
    int order = memcmp(a.data, b.data, LESSER(a.length, b.length));
    return order ? order : COMPARE(a.length, b.length);
}

bool text_starts_with(Text text, Text prefix) {
    return text.length >= prefix.length && same_bytes(text.data, prefix.data, prefix.length);
}

bool text_ends_with(Text text, Text suffix) {
    return suffix.length == 0 || (text.length >= suffix.length &&
                                  same_bytes(text.data + (text.length - suffix.length), suffix.data, suffix.length));
}

bool text_contains(Text text, Text part) {
    return part.length == 0 || (text.length >= part.length && memmem(text.data, text.length, part.data, part.length));
}

const char *text_find_last(Text text, char byte) {
    return platform_find_last(text.data, byte, text.length);
}

static bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

Text text_trim(Text text) {
    while (text.length && is_space(text.data[0])) text = (Text){text.data + 1, text.length - 1};
    while (text.length && is_space(text.data[text.length - 1])) text.length--;
    return text;
}
