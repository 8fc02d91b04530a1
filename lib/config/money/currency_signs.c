#include "config/money/currency.h"

/* Each code is followed by a space. */
static const char KNOWN_CODES[] =
    "AED AFN ALL AMD AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP BYN BZD CAD CDF CHF CLP "
    "CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD HKD HNL HTG HUF "
    "IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL MGA MKD "
    "MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD RUB "
    "RWF SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SVC SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH UGX USD "
    "UYU UZS VES VND VUV WST XAF XCD XCG XOF XPF YER ZAR ZMW ZWG ";

/* The first code is what the sign means when nothing else is said. */
static const struct {
    const char *sign, *codes;
} SIGNS[] = {
    {"$", "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU BRL DOP JMD TTD BBD BSD BMD BZD FJD KYD NAD XCD "},
    {"£", "GBP EGP GIP LBP "},
    {"¥", "JPY CNY "},
    {"￥", "JPY CNY "},
    {"C$", "CAD NIO "},
    {"€", "EUR "},
    {"₹", "INR "},
    {"₩", "KRW "},
    {"₽", "RUB "},
    {"₺", "TRY "},
    {"₪", "ILS "},
    {"₫", "VND "},
    {"₱", "PHP "},
    {"₴", "UAH "},
    {"₦", "NGN "},
    {"₸", "KZT "},
    {"₡", "CRC "},
    {"₲", "PYG "},
    {"₾", "GEL "},
    {"฿", "THB "},
    {"R$", "BRL "},
    {"A$", "AUD "},
    {"S$", "SGD "},
    {"NT$", "TWD "},
    {"E£", "EGP "},
};

Text keep_in_capitals(Arena *arena, Text text) {
    Text kept = arena_copy(arena, text);
    for (char *c = (char *)kept.data; c && *c; c++) *c = (char)(*c >= 'a' && *c <= 'z' ? *c - ('a' - 'A') : *c);
    return kept;
}

bool is_currency_code(Text text) {
    bool is_code = text.length == 3;
    for (size_t i = 0; is_code && i < text.length; i++) is_code = text.data[i] >= 'A' && text.data[i] <= 'Z';
    return is_code;
}

/* The first of `codes` that starts with `start`. */
static Text find_code(const char *codes, Text start) {
    for (; start.length && *codes; codes += strlen("USD ")) {
        if (text_starts_with((Text){codes, 3}, start)) return (Text){codes, 3};
    }
    return NO_TEXT;
}

bool is_known_currency(Text code) {
    return is_currency_code(code) && find_code(KNOWN_CODES, code).data;
}

/* The first run of capitals. */
static Text capitals_in(Text text) {
    const char *start = text.data, *end = text_end(text);
    while (start < end && (*start < 'A' || *start > 'Z')) start++;
    const char *stop = start;
    while (stop < end && *stop >= 'A' && *stop <= 'Z') stop++;
    return text_between(start, stop);
}

Text currency_of_sign(Text sign, Text declared) {
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
        const char *codes = SIGNS[i].codes;
        if (text_equals(sign, text_of(SIGNS[i].sign))) return text_or(find_code(codes, declared), (Text){codes, 3});
    }
    /* A code starts with its country's, which also stands beside a sign: US$, CN¥, $ CA. */
    Text letters = capitals_in(sign);
    if (letters.length >= 2 && text_starts_with(declared, letters)) return declared;
    return letters.length >= 2 ? find_code(KNOWN_CODES, letters) : NO_TEXT;
}
