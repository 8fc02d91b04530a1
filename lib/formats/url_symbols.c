#include "formats/url_symbols.h"

/* Stands for a symbol that means nothing to a URL. */
#define ANY_LETTER 'x'

static bool take_hex(UrlSymbol *symbol, const char *digits, const char *end) {
    if (end - digits < 2 || hex_digit(digits[0]) < 0 || hex_digit(digits[1]) < 0) return false;
    char byte = (char)(hex_digit(digits[0]) * 16 + hex_digit(digits[1]));
    symbol->byte = byte && byte != '"' ? byte : ANY_LETTER;
    symbol->end = digits + 2;
    return true;
}

/* JSON inside JSON doubles the backslashes. */
static void take_escape(UrlSymbol *symbol, const char *end) {
    const char *at = symbol->end;
    while (at < end && *at == '\\') at++;
    if (text_starts_with(text_between(at, end), TEXT("u00")) && take_hex(symbol, at + 3, end)) return;
    symbol->byte = ANY_LETTER;
    symbol->end = at + (at < end && *at == '"' && (at - symbol->start) % 2);
}

static UrlSymbol decoded_at(const char *at, const char *end) {
    if (at == end) return (UrlSymbol){'\0', 0, at, at};
    UrlSymbol symbol = {*at ? *at : ANY_LETTER, 0, at, at + 1};
    if (symbol.byte == '\\') take_escape(&symbol, end);
    while (symbol.byte == '%' && take_hex(&symbol, symbol.end, end)) symbol.depth++;
    return symbol;
}

static bool take_word(UrlSymbol *symbol, const char *word, const char *end) {
    UrlSymbol next = *symbol;
    for (; *word; word++) {
        next = decoded_at(next.end, end);
        if (ascii_lower(next.byte) != *word) return false;
    }
    symbol->end = next.end;
    return true;
}

UrlSymbol url_symbol_at(const char *at, const char *end) {
    UrlSymbol symbol = decoded_at(at, end);
    if (symbol.byte != '&') return symbol;
    while (take_word(&symbol, "amp;", end) || take_word(&symbol, "#38;", end) || take_word(&symbol, "#038;", end)) {
    }
    /* An apostrophe, as in O'Brien. */
    if (take_word(&symbol, "#39;", end) || take_word(&symbol, "#039;", end)) symbol.byte = ANY_LETTER;
    return symbol;
}
