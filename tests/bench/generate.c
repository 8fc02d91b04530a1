/* Writes a generated shop export to standard output or to a folder. */
#include "../support/shop.h"

#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char usage[] = "usage: ga4_generate [OPTION...]\n"
                            "  --seed N           (1)\n"
                            "  --events N         (10000)\n"
                            "  --days N           1 to 3660 (7)\n"
                            "  --start YYYYMMDD   in 2000 to 2099 (20260302)\n"
                            "  --out DIR          write DIR/events_YYYYMMDD.json, not standard output\n"
                            "  --order ORDER      shuffled within each day, or time (shuffled)\n"
                            "  --disorder N       in time order, the seconds that an event may be late (0)\n"
                            "  --dialect A,B      bq, console, nulls, sorted, spaces, pretty, bare (bq)\n"
                            "  --with A,B         stale-session-ids, sessionless-campaigns, payment-referrals,\n"
                            "                     passers-by (none; see tests/support/shop.h)\n";

_Noreturn static void refuse(const char *what, const char *text) {
    fprintf(stderr, "ga4_generate: %s: %s\n%s", what, text, usage);
    exit(2);
}

static void require(bool is_done, const char *path) {
    if (is_done) return;
    fprintf(stderr, "ga4_generate: %s: %s\n", path, strerror(errno));
    exit(1);
}

static uint64_t parse_number(const char *text, uint64_t most) {
    char *end = NULL;
    errno = 0;
    uint64_t number = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || errno || number > most) refuse("not a whole number in range", text);
    return number;
}

typedef struct {
    const char *name;
    unsigned bits;
} flag;

static const flag dialects[] = {
    {"bq", SHOP_BQ_EXTRACT}, {"console", SHOP_CONSOLE}, {"nulls", SHOP_NULLS},        {"sorted", SHOP_SORTED_KEYS},
    {"spaces", SHOP_SPACES}, {"pretty", SHOP_PRETTY},   {"bare", SHOP_BARE_INTEGERS}, {NULL, 0}};
static const flag extras[] = {{"stale-session-ids", SHOP_STALE_SESSION_IDS},
                              {"sessionless-campaigns", SHOP_SESSIONLESS_CAMPAIGNS},
                              {"payment-referrals", SHOP_PAYMENT_REFERRALS},
                              {"passers-by", SHOP_PASSERS_BY},
                              {NULL, 0}};

static unsigned parse_flags(char *list, const flag *known, const char *complaint) {
    unsigned bits = 0;
    for (const char *name = strtok(list, ","); name; name = strtok(NULL, ",")) {
        size_t i = 0;
        while (known[i].name && strcmp(known[i].name, name) != 0) i++;
        if (!known[i].name) refuse(complaint, name);
        bits |= known[i].bits;
    }
    return bits;
}

static shop_order parse_order(const char *name) {
    if (strcmp(name, "time") == 0) return SHOP_TIME_ORDER;
    if (strcmp(name, "shuffled") != 0) refuse("unknown order", name);
    return SHOP_SHUFFLED;
}

static shop_options parse_arguments(int count, char **arguments, const char **folder) {
    static const struct option known[] = {{"seed", required_argument, NULL, 's'},
                                          {"events", required_argument, NULL, 'e'},
                                          {"days", required_argument, NULL, 'd'},
                                          {"start", required_argument, NULL, 't'},
                                          {"out", required_argument, NULL, 'o'},
                                          {"order", required_argument, NULL, 'r'},
                                          {"disorder", required_argument, NULL, 'i'},
                                          {"dialect", required_argument, NULL, 'l'},
                                          {"with", required_argument, NULL, 'w'},
                                          {"help", no_argument, NULL, 'h'},
                                          {NULL, 0, NULL, 0}};
    shop_options options = shop_defaults();
    for (int letter; (letter = getopt_long(count, arguments, "", known, NULL)) != -1;) {
        switch (letter) {
        case 's': options.seed = parse_number(optarg, UINT64_MAX); break;
        case 'e': options.events = parse_number(optarg, INT64_MAX); break;
        case 'd': options.days = (int)parse_number(optarg, SHOP_MAX_DAYS); break;
        case 't': options.start_date = (int)parse_number(optarg, INT_MAX); break;
        case 'o': *folder = optarg; break;
        case 'r': options.order = parse_order(optarg); break;
        case 'i': options.disorder_seconds = (int)parse_number(optarg, INT_MAX); break;
        case 'l': options.dialect = parse_flags(optarg, dialects, "unknown dialect"); break;
        case 'w': options.extras = parse_flags(optarg, extras, "unknown extra"); break;
        case 'h': fputs(usage, stdout); exit(0);
        default: refuse("bad option", arguments[optind - 1]);
        }
    }
    if (optind < count) refuse("unexpected argument", arguments[optind]);
    if (options.disorder_seconds && options.order != SHOP_TIME_ORDER) refuse("--disorder needs", "--order time");
    return options;
}

typedef struct {
    FILE *file;
    int date; /* 0 until it has an event */
} sink;

static void append(sink *to, const shop_event *event, shop_framing framing) {
    fputs(to->date ? framing.separator : framing.opening, to->file);
    require(fwrite(event->json, 1, event->length, to->file) == event->length, "cannot write");
    to->date = event->date;
}

static void finish(sink *to, shop_framing framing) {
    if (!to->file) return;
    if (!to->date) fputs(framing.opening, to->file);
    if (to->date || *framing.opening) fputs(framing.closing, to->file);
    require(fclose(to->file) == 0, "cannot write");
    to->file = NULL;
}

static void write_stream(shop *store, shop_framing framing) {
    static char buffer[1 << 16];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    sink out = {stdout, 0};
    for (shop_event event; shop_next(store, &event);) append(&out, &event, framing);
    finish(&out, framing);
}

static void write_folder(shop *store, shop_framing framing, const char *folder, int disorder_seconds) {
    static sink days[SHOP_MAX_DAYS];
    int finished = 0, days_open = 2 + disorder_seconds / 86400;
    require(mkdir(folder, 0777) == 0 || errno == EEXIST, folder);
    for (shop_event event; shop_next(store, &event);) {
        sink *day = &days[event.day];
        if (!day->file) {
            char path[FILENAME_MAX];
            errno = ENAMETOOLONG;
            require(snprintf(path, sizeof path, "%s/events_%d.json", folder, event.date) < FILENAME_MAX, folder);
            day->file = fopen(path, "wb");
            require(day->file != NULL, path);
        }
        append(day, &event, framing);
        while (finished + days_open <= event.day) finish(&days[finished++], framing);
    }
    while (finished < SHOP_MAX_DAYS) finish(&days[finished++], framing);
}

int main(int count, char **arguments) {
    const char *folder = NULL;
    shop_options options = parse_arguments(count, arguments, &folder);
    shop *store = shop_new(&options);
    if (!store) refuse("cannot start", "--start or --days is out of range, or memory ran out");
    if (folder) {
        write_folder(store, shop_framing_of(options.dialect), folder, options.disorder_seconds);
    } else {
        write_stream(store, shop_framing_of(options.dialect));
    }
    shop_free(store);
    return 0;
}
