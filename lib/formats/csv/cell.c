#include "formats/csv/cell.h"

#include "base/date.h"
#include "base/fold.h"
#include "base/number.h"

#include <math.h>

static bool is_wide_space(uint32_t c) {
    return c == 0xA0 || c == 0x2009 || c == 0x202F;
}

char *with_plain_spaces(char *to, Text text) {
    while (text.length) {
        const char *from = text.data;
        bool is_space = is_wide_space(take_character(&text));
        if (is_space) *to++ = ' ';
        while (!is_space && from < text.data) *to++ = *from++;
    }
    return to;
}

Text cell_trim(Text text) {
    static const Text no_break = TEXT_CONSTANT("\xC2\xA0");
    for (;;) {
        text = text_trim(text);
        bool leads = text_starts_with(text, no_break);
        if (!leads && !text_ends_with(text, no_break)) return text;
        text = (Text){text.data + (leads ? no_break.length : 0), text.length - no_break.length};
    }
}

/* Ignoring case; `words` is "a|b|c|". Gives the position, or -1. */
static int word_position(const char *words, Text text) {
    int position = 0;
    for (const char *bar; (bar = strchr(words, '|')); words = bar + 1, position++) {
        if (text_equals_ignoring_case(text_between(words, bar), text)) return position;
    }
    return -1;
}

bool cell_is_blank(Text text) {
    return text.length == 0 || (text.length <= 3 && word_position("-|--|–|—|", text) >= 0);
}

static bool is_letter(uint32_t c) {
    return c < 0x80 && ascii_lower((char)c) >= 'a' && ascii_lower((char)c) <= 'z';
}

/* ---- Numbers */

static bool is_currency_sign(uint32_t c) {
    return c == '$' || (c >= 0xA2 && c <= 0xA5) || (c >= 0x20A0 && c <= 0x20C0) || c == 0xE3F || c == 0xFFE5;
}

Text cell_currency(Text number) {
    const char *start = NULL, *stop = NULL;
    for (Text rest = number; rest.length;) {
        const char *at = rest.data;
        uint32_t c = take_character(&rest);
        bool is_exponent = c == 'E' && at > number.data && is_digit(at[-1]) && rest.length && !is_letter(*rest.data);
        if (is_currency_sign(c) || (c >= 'A' && c <= 'Z' && !is_exponent)) {
            if (!start) start = at;
            stop = rest.data;
        }
    }
    return start ? text_between(start, stop) : NO_TEXT;
}

/* What may stand before or after the digits: a sign, a percent sign, and a currency's sign or code. */
typedef struct {
    int minus_signs, brackets, percent_signs;
} Affixes;

static bool read_affix(Text affix, Affixes *affixes) {
    size_t capitals = 0, signs = 0;
    while (affix.length) {
        uint32_t c = take_character(&affix);
        if (c == '-' || c == 0x2212 || c == '(') {
            affixes->minus_signs++;
            affixes->brackets += c == '(';
        } else if (c == ')') {
            affixes->brackets--;
        } else if (c == '%') {
            affixes->percent_signs++;
        } else if (is_currency_sign(c)) {
            signs++;
        } else if (c >= 'A' && c <= 'Z') {
            capitals++;
        } else if (c != ' ' && c != '+' && !is_wide_space(c)) {
            return false;
        }
    }
    return signs ? signs == 1 && capitals <= 3 : capitals == 0 || capitals == 3;
}

/* Copies the digits for `parse_double`. Thousands must be grouped properly, by threes or as in India. */
static char *copy_digits(char *to, Text digits, char decimal_mark) {
    size_t run = 0, groups = 0;
    for (bool leads_with_zero = digits.data[0] == '0'; digits.length;) {
        Text rest = digits;
        uint32_t c = take_character(&rest);
        if (c == (uint32_t)decimal_mark || c == 'e' || c == 'E') break;
        digits = rest;
        if (c < 0x80 && is_digit((char)c)) {
            *to++ = (char)c;
            run++;
            continue;
        }
        bool separates = c == '.' || c == ',' || c == ' ' || c == '\'' || c == 0x2019 || is_wide_space(c);
        if (!separates || leads_with_zero || run > 3 || run < (groups ? 2U : 1U)) return NULL;
        groups++;
        run = 0;
    }
    if (groups && run != 3) return NULL;
    if (run == 0) *to++ = '0';
    for (size_t i = 0; i < digits.length; i++) {
        if (digits.data[i] == '.' && decimal_mark != '.') return NULL;
        *to++ = (char)(digits.data[i] == decimal_mark ? '.' : digits.data[i]);
    }
    return to;
}

static bool read_number(Text text, CellType type, DecimalMark mark, Cell *cell) {
    char plain[80], *to = plain;
    const char *end = text.data + text.length, *start = text.data, *stop = end;
    while (start < end && !is_digit(*start) && *start != '.' && *start != ',') start++;
    while (stop > start && !is_digit(stop[-1])) stop--;
    Affixes affixes = {0};
    if (start == stop || text.length > sizeof plain - 8 || !read_affix(text_between(text.data, start), &affixes) ||
        !read_affix(text_between(stop, end), &affixes) || affixes.minus_signs > 1 || affixes.brackets ||
        affixes.percent_signs > 1) {
        return false;
    }
    if (affixes.minus_signs) *to++ = '-';
    to = copy_digits(to, text_between(start, stop), mark == DECIMAL_COMMA ? ',' : '.');
    if (!to) return false;
    for (const char *hundredth = "e-2"; affixes.percent_signs && *hundredth;) *to++ = *hundredth++;
    Text number = text_between(plain, to);
    if (type == CELL_WHOLE) return parse_int(number, &cell->whole);
    return parse_double(number, &cell->real) && isfinite(cell->real);
}

/* ---- Dates */

/* Three numbers in the order written. `month_at` is the place of one that was a name, else -1. */
typedef struct {
    int values[3], digits[3], month_at, count;
    bool dotted;
} DateParts;

static int month_named(Text word) {
    int position = word_position("january|february|march|april|may|june|july|august|september|october|november|"
                                 "december|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|",
                                 word);
    return position >= 0 ? position % 12 + 1 : text_equals_ignoring_case(word, TEXT("sept")) ? 9 : 0;
}

/* Stops after three parts, where only a time may follow. */
static bool split_date(Text text, DateParts *parts) {
    *parts = (DateParts){.month_at = -1};
    const char *at = text.data, *end = at + text.length;
    while (at < end && parts->count < 3) {
        const char *start = at;
        if (is_digit(*at)) {
            int value = 0;
            for (; at < end && is_digit(*at) && at - start < 5; at++) value = value * 10 + (*at - '0');
            parts->digits[parts->count] = (int)(at - start);
            parts->values[parts->count++] = value;
        } else if (is_letter((uint8_t)*at)) {
            while (at < end && is_letter((uint8_t)*at)) at++;
            Text word = text_between(start, at);
            if (word_position("st|nd|rd|th|of|mon|tue|wed|thu|fri|sat|sun|", word) >= 0) continue;
            if (parts->count == 0 && text_ends_with(word, TEXT("day"))) continue;
            if (parts->month_at >= 0 || !month_named(word)) return false;
            parts->month_at = parts->count;
            parts->values[parts->count++] = month_named(word);
        } else {
            if (!strchr("-/., ", *at)) return false;
            parts->dotted |= *at++ == '.';
        }
    }
    Text rest = text_between(at, end);
    bool has_time = rest.length > 4 && strchr("T ,", rest.data[0]) && memchr(rest.data, ':', rest.length);
    return parts->count == 3 && (rest.length == 0 || has_time);
}

static bool read_date(Text text, DateOrder order, Cell *cell) {
    int32_t date;
    DateParts parts;
    if (!parse_date(text, &date)) {
        if (!split_date(text, &parts)) return false;
        bool year_first = parts.digits[0] == 4;
        bool month_first = parts.month_at >= 0 ? parts.month_at == 0 : !parts.dotted && order == MONTH_FIRST;
        int year_at = year_first ? 0 : 2, month_at = !year_first && month_first ? 0 : 1;
        int day_at = 3 - year_at - month_at, year = parts.values[year_at];
        if (parts.digits[year_at] == 2) year += year < 70 ? 2000 : 1900;
        if ((parts.digits[year_at] != 2 && parts.digits[year_at] != 4) || parts.month_at == day_at) return false;
        if (!date_from_parts(year, parts.values[month_at], parts.values[day_at], &date)) return false;
    }
    cell->whole = date;
    return true;
}

/* ---- Either */

/* `way` is a DecimalMark or a DateOrder. */
static bool read_one_way(Text text, CellType type, int way, Cell *cell) {
    return type == CELL_DATE ? read_date(text, (DateOrder)way, cell) : read_number(text, type, (DecimalMark)way, cell);
}

void spelling_learn(Spelling *spelling, CellType type, Text text) {
    bool is_date = type == CELL_DATE, is_number = type == CELL_WHOLE || type == CELL_REAL;
    if (is_date ? spelling->date_order != ORDER_UNKNOWN : !is_number || spelling->decimal != DECIMAL_UNKNOWN) return;
    Cell cell;
    bool first = text.length && read_one_way(text, type, 1, &cell);
    bool second = text.length && read_one_way(text, type, 2, &cell);
    if (first == second) return;
    if (is_date) spelling->date_order = first ? DAY_FIRST : MONTH_FIRST;
    if (is_number) spelling->decimal = first ? DECIMAL_POINT : DECIMAL_COMMA;
}

static const char *parse_bool(Text text, Cell *cell) {
    int position = word_position("false|true|no|yes|0|1|n|y|f|t|", text);
    cell->whole = position % 2;
    return position < 0 ? "is neither true nor false; write true or false, yes or no, 1 or 0" : NULL;
}

const char *cell_parse(Text text, CellType type, Spelling spelling, Cell *cell) {
    *cell = (Cell){.text = text.length ? text : NO_TEXT};
    if (type == CELL_TEXT) return NULL;
    if (cell_is_blank(text) || word_position("n/a|#n/a|na|null|nan|", text) >= 0) {
        cell->text = NO_TEXT;
        return NULL;
    }
    if (type == CELL_BOOL) return parse_bool(text, cell);
    bool is_date = type == CELL_DATE;
    int known = is_date ? (int)spelling.date_order : (int)spelling.decimal;
    Cell other = *cell;
    bool first = read_one_way(text, type, known ? known : 1, cell);
    bool second = read_one_way(text, type, known ? 3 - known : 2, &other);
    if (first && (known || !second || cell->whole == other.whole)) return NULL;
    if (first) {
        return is_date ? "is ambiguous; write dates as YYYY-MM-DD, or set \"date_order\" to \"dmy\" or \"mdy\""
                       : "is ambiguous; set \"decimal\" to \"point\" or \"comma\"";
    }
    if (second && !known) {
        *cell = other;
        return NULL;
    }
    if (second) {
        return is_date ? "has day and month in another order than the rest of the file; write dates as YYYY-MM-DD"
                       : "does not fit the decimal mark of the rest of the file; write all numbers one way";
    }
    return is_date              ? "is not a date; write YYYY-MM-DD, or format the column as dates before saving"
           : type == CELL_WHOLE ? "is not a whole number"
                                : "is not a number; write it as 1234.56";
}
