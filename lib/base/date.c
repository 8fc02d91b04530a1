#include "base/date.h"

#include "base/digits.h"

/* Years are counted from 1 March here, which puts the leap day last. From then on five months take 153 days. */
enum { DAYS_BEFORE_1970 = 719468, DAYS_IN_400_YEARS = 146097, DAYS_IN_4_YEARS = 1461 };

static int days_in_month(int year, int month) {
    static const uint8_t days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return days[month - 1] + (month == 2 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
}

bool date_from_parts(int year, int month, int day, int32_t *date) {
    if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 || day > days_in_month(year, month)) return false;
    unsigned years = (unsigned)year - (month < 3), months = (unsigned)(month < 3 ? month + 9 : month - 3);
    unsigned days_before_month = years * 365 + years / 4 - years / 100 + years / 400 + (months * 153 + 2) / 5;
    *date = (int32_t)days_before_month + day - 1 - DAYS_BEFORE_1970;
    return true;
}

bool parse_date(Text text, int32_t *date) {
    uint64_t digits;
    if (text.length == 8) {
        digits = load64(text.data);
    } else if (text.length == 10 && text.data[4] == '-' && text.data[7] == '-') {
        uint64_t tail = load64(text.data + 2);
        digits = load32(text.data) | (tail << 8 & 0x0000FFFF00000000) | (tail & 0xFFFF000000000000);
    } else {
        return false;
    }
    uint32_t number = value_of_eight_digits(digits);
    return are_eight_digits(digits) &&
           date_from_parts((int)(number / 10000), (int)(number / 100 % 100), (int)(number % 100), date);
}

/* Takes two digits that are below `limit`. */
static bool take_pair(const char **at, const char *end, int limit, int64_t *value) {
    if (end - *at < 2 || !is_digit((*at)[0]) || !is_digit((*at)[1])) return false;
    *value = ((*at)[0] - '0') * 10 + ((*at)[1] - '0');
    *at += 2;
    return *value < limit;
}

static bool parse_zone(Text zone, int64_t *offset) {
    *offset = 0;
    if (!zone.length || text_equals(zone, TEXT("Z")) || text_equals(zone, TEXT("UTC"))) return true;
    const char *at = zone.data + 1, *end = text_end(zone);
    int64_t hours, minutes = 0;
    if ((zone.data[0] != '+' && zone.data[0] != '-') || !take_pair(&at, end, 24, &hours)) return false;
    if (at < end) {
        at += *at == ':';
        if (!take_pair(&at, end, 60, &minutes)) return false;
    }
    *offset = (zone.data[0] == '-' ? -60 : 60) * (hours * 60 + minutes) * MICROS_PER_SECOND;
    return at == end;
}

static bool parse_local_time(Text text, int64_t *local, int64_t *offset) {
    enum { DATE_LENGTH = 10, SHORTEST = 19 };
    int32_t date;
    if (text.length < SHORTEST || !parse_date((Text){text.data, DATE_LENGTH}, &date)) return false;
    const char *at = text.data + DATE_LENGTH + 1, *end = text_end(text);
    int64_t hours, minutes, seconds;
    if ((at[-1] != ' ' && at[-1] != 'T') || !take_pair(&at, end, 24, &hours) || *at++ != ':' ||
        !take_pair(&at, end, 60, &minutes) || *at++ != ':' || !take_pair(&at, end, 60, &seconds)) {
        return false;
    }
    *local = date * MICROS_PER_DAY + ((hours * 60 + minutes) * 60 + seconds) * MICROS_PER_SECOND;
    if (end - at > 1 && *at == '.' && is_digit(at[1])) {
        for (int64_t unit = MICROS_PER_SECOND / 10; ++at < end && is_digit(*at); unit /= 10)
            *local += (*at - '0') * unit;
    }
    return parse_zone(text_trim(text_between(at, end)), offset);
}

bool parse_timestamp(Text text, int64_t *micros) {
    int64_t local, offset;
    if (!parse_local_time(text, &local, &offset)) return false;
    *micros = local - offset;
    return true;
}

bool parse_date_or_midnight(Text text, int32_t *date) {
    if (LIKELY(parse_date(text, date))) return true;
    int64_t local, offset;
    if (!parse_local_time(text, &local, &offset) || local % MICROS_PER_DAY) return false;
    *date = date_of(local);
    return true;
}

/* A date outside the years 1 to 9999 is written as the nearest one inside. */
static uint64_t digits_of_date(int32_t date) {
    uint32_t quarters = 4 * (uint32_t)(GREATER(LESSER(date, LAST_DATE), FIRST_DATE) + DAYS_BEFORE_1970) + 3;
    uint32_t century = quarters / DAYS_IN_400_YEARS, quarters_of_century = quarters % DAYS_IN_400_YEARS | 3;
    uint32_t year = century * 100 + quarters_of_century / DAYS_IN_4_YEARS;
    uint32_t fifths_of_year = quarters_of_century % DAYS_IN_4_YEARS / 4 * 5 + 2;
    uint32_t month = fifths_of_year / 153 + 3, day = fifths_of_year % 153 / 5 + 1;
    if (month > 12) {
        month -= 12;
        year++;
    }
    return eight_digits_of(year * 10000 + month * 100 + day);
}

/* Writes the last six of eight digits as three pairs. */
static char *format_pairs(char *to, uint64_t digits, char separator) {
    uint64_t separators = (uint64_t)separator << 16 | (uint64_t)separator << 40;
    store64(to, (digits >> 16 & 0xFFFF) | (digits >> 8 & 0xFFFF000000) | (digits & 0xFFFF000000000000) | separators);
    return to + 8;
}

int32_t first_of_month(int32_t date) {
    return date + 1 - (int32_t)(value_of_eight_digits(digits_of_date(date)) % 100);
}

char *format_date(char *to, int32_t date) {
    uint64_t digits = digits_of_date(date);
    store32(to, (uint32_t)digits);
    return format_pairs(to + 2, digits, '-');
}

char *format_compact_date(char *to, int32_t date) {
    store64(to, digits_of_date(date));
    return to + 8;
}

char *format_timestamp(char *to, int64_t micros) {
    micros = GREATER(LESSER(micros, (LAST_DATE + 1) * MICROS_PER_DAY - 1), FIRST_DATE * MICROS_PER_DAY);
    int32_t date = date_of(micros);
    int64_t of_day = micros - date * MICROS_PER_DAY;
    uint32_t seconds = (uint32_t)(of_day / MICROS_PER_SECOND);
    to = format_date(to, date);
    *to++ = 'T';
    to = format_pairs(to, eight_digits_of(seconds / 3600 * 10000 + seconds / 60 % 60 * 100 + seconds % 60), ':');
    store64(to, eight_digits_of((uint32_t)(of_day % MICROS_PER_SECOND) * 10));
    to[0] = '.';
    to[7] = 'Z';
    return to + 8;
}
