/* Which sources and mediums are behind `unassigned_sessions`.
 *
 * Strangers can make up any number of pairs, and a day's totals are judged in memory together. So each pair falls into
 * three of a fixed number of cells, where their bytes are summed. A cell that only one pair fell into gives it back on
 * division.
 */
#include "tables/advice/advice.h"

#include "base/hash.h"
#include "config/channel_rules.h"

#include <inttypes.h>

/* Snapshots hold these numbers. */
enum { SESSIONS, CHECKSUM, FIRST_WORD, WORDS = 24, SUM_COUNT = FIRST_WORD + WORDS };
_Static_assert((int)SUM_COUNT <= (int)MAX_SUMS, "a cell is one total");
enum { PAIRS_NAMED = 3, CELLS_OF_A_PAIR = 3 };

/* The source and the medium, each followed by NUL. */
typedef struct {
    char bytes[WORDS * sizeof(uint64_t)];
    Sum sessions;
} Pair;

static uint64_t checksum_of(const Pair *pair) {
    return hash_sturdy((Text){pair->bytes, sizeof pair->bytes}, 0);
}

void count_unassigned_source(Output *out, Day day, const Touch *touch) {
    Pair pair = {0};
    if (touch->source.length + touch->medium.length + 2 > sizeof pair.bytes) return;
    text_copy(text_copy(pair.bytes, touch->source) + 1, touch->medium);
    uint64_t checksum = checksum_of(&pair);
    for (int place = 0; place < CELLS_OF_A_PAIR; place++) {
        const char cell[] = {'\0', (char)(checksum >> 16 * place),
                             (char)((checksum >> (16 * place + 8) & 0x3F) | place << 6)};
        Sum *sums = totals_for(out, TABLE_CHECKS, day, NULL, 0, (Text){cell, sizeof cell}, SUM_COUNT);
        sums[SESSIONS]++;
        sums[CHECKSUM] += checksum;
        for (size_t i = 0; i < WORDS; i++) sums[FIRST_WORD + i] += load64(pair.bytes + i * sizeof(uint64_t));
    }
}

static bool read_pair(const Sum *sums, Pair *pair) {
    pair->sessions = sums[SESSIONS];
    for (size_t i = 0; i < WORDS; i++)
        store64(pair->bytes + i * sizeof(uint64_t), (uint64_t)(sums[FIRST_WORD + i] / pair->sessions));
    return sums[CHECKSUM] / pair->sessions == checksum_of(pair) && pair->bytes[sizeof pair->bytes - 1] == '\0' &&
           strlen(pair->bytes) + 1 < sizeof pair->bytes;
}

static Text source_of(const Pair *pair) {
    return text_of(pair->bytes);
}

static Text medium_of(const Pair *pair) {
    return text_of(text_end(source_of(pair)) + 1);
}

static void find_commonest(const Total *counts, TotalGroup *details, Pair commonest[PAIRS_NAMED]) {
    for (Total cell; next_detail(details, &counts->key, &cell);) {
        Pair pair;
        if (!is_cell_of_pairs(&cell) || cell.sums[SESSIONS] <= 0 || !read_pair(cell.sums, &pair)) continue;
        for (int i = 0; i < PAIRS_NAMED; i++) {
            int order = memcmp(pair.bytes, commonest[i].bytes, sizeof pair.bytes);
            if (order == 0) break;
            if (pair.sessions < commonest[i].sessions || (pair.sessions == commonest[i].sessions && order > 0))
                continue;
            Pair displaced = commonest[i];
            commonest[i] = pair;
            pair = displaced;
        }
    }
}

Text advise_on_unassigned(Output *out, const Total *counts, TotalGroup details) {
    Pair commonest[PAIRS_NAMED] = {0};
    find_commonest(counts, &details, commonest);
    if (!commonest->sessions) return TEXT(" Look at their source and medium in traffic.");
    Buffer advice = {.memory = out->scratch.memory};
    for (const Pair *pair = commonest; pair < commonest + PAIRS_NAMED && pair->sessions; pair++) {
        buffer_printf(&advice, "%s%s / %s (%" PRId64 ")", pair == commonest ? " The commonest are " : ", ",
                      quoted(out, source_of(pair), NAME_SHOWN), quoted(out, medium_of(pair), NAME_SHOWN),
                      (int64_t)pair->sessions);
    }
    bool has_rules = out->settings->channels->rules.count > 0;
    Text medium = medium_of(commonest);
    buffer_printf(&advice,
                  ". Tag their links with a medium that Google knows, or %s{\"channel\": %s, \"when\": {\"source\": "
                  "%s, \"medium\": %s}}%s",
                  has_rules ? "add to channels.rules: "
                            : "configure {\"channels\": {\"unmatched\": \"default_channel\", \"rules\": [",
                  quoted(out, filled(medium).data ? medium : source_of(commonest), NAME_SHOWN),
                  quoted(out, source_of(commonest), NAME_PASTED), quoted(out, medium, NAME_PASTED),
                  has_rules ? "" : "]}}");
    out->failed |= advice.failed;
    Text kept = arena_copy(&out->scratch, buffer_text(&advice));
    buffer_free(&advice);
    return kept;
}
