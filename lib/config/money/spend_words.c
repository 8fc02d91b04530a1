#include "config/money/spend_words.h"

#include "formats/csv/csv.h"

/* Each is a list as CsvField takes it. */
typedef struct {
    const char *headers[SPEND_FIELD_COUNT];
    const char *first_day, *metas_cost, *total;
} Language;

// clang-format off
static const Language LANGUAGES[] = {
    /* English. A word that languages share stands with the first of them. */
    {{[SPEND_BRAND] = "brand",
      [SPEND_SOURCE] = "source\tutm_source",
      [SPEND_MEDIUM] = "medium\tutm_medium",
      [SPEND_CURRENCY] = "currency\tcurrency code",
      [SPEND_DATE] = "date\tday\ttime period\tgregorian date",
      [SPEND_CAMPAIGN] = "campaign\tcampaign name\tutm_campaign",
      [SPEND_CAMPAIGN_ID] = "campaign id\tutm_id",
      [SPEND_COST] = "cost\tspend",
      [SPEND_CLICKS] = "clicks\tlink clicks\tclicks (all)",
      [SPEND_IMPRESSIONS] = "impressions\timpr.",
      [SPEND_LAST_DAY] = "reporting ends\tdate_stop"},
     "reporting starts\tdate_start", "amount spent*", "total\ttotals\tgrand total\tsubtotal\tsum"},

    /* German */
    {{[SPEND_CURRENCY] = "währungscode\twährung",
      [SPEND_DATE] = "datum\ttag",
      [SPEND_CAMPAIGN] = "kampagne\tkampagnenname\tname der kampagne",
      [SPEND_CAMPAIGN_ID] = "kampagnen-id",
      [SPEND_COST] = "kosten\tausgaben",
      [SPEND_CLICKS] = "klicks\tlink-klicks\tklicks (alle)",
      [SPEND_IMPRESSIONS] = "impressionen",
      [SPEND_LAST_DAY] = "berichtsende"},
     "berichtsstart\tberichtsbeginn", "ausgegebener betrag*", "gesamt\tinsgesamt\tsumme\tgesamtsumme\tgesamtergebnis\tzwischensumme"},

    /* French */
    {{[SPEND_CURRENCY] = "code de la devise\tcode de devise\tcode devise\tdevise",
      [SPEND_DATE] = "jour",
      [SPEND_CAMPAIGN] = "campagne\tnom de la campagne",
      [SPEND_CAMPAIGN_ID] = "id de la campagne\tid de campagne\tidentifiant de la campagne",
      [SPEND_COST] = "coût\tdépenses",
      [SPEND_CLICKS] = "clics\tclics sur un lien\tclics (tous)",
      [SPEND_LAST_DAY] = "fin des rapports"},
     "début des rapports", "montant dépensé*", "total général\tsous-total\ttotaux\tsomme"},

    /* Spanish */
    {{[SPEND_CURRENCY] = "código de moneda\tcódigo de la moneda\tmoneda\tdivisa",
      [SPEND_DATE] = "fecha\tdía",
      [SPEND_CAMPAIGN] = "campaña\tnombre de la campaña",
      [SPEND_CAMPAIGN_ID] = "id de la campaña\tid de campaña\tidentificador de la campaña",
      [SPEND_COST] = "coste\tcosto\tgasto",
      [SPEND_CLICKS] = "clics en el enlace\tclics (todos)",
      [SPEND_IMPRESSIONS] = "impresiones",
      [SPEND_LAST_DAY] = "fin del informe"},
     "inicio del informe", "importe gastado*", "total general\ttotales\tsuma"},

    /* Italian */
    {{[SPEND_CURRENCY] = "codice valuta\tvaluta",
      [SPEND_DATE] = "giorno\tdata",
      [SPEND_CAMPAIGN] = "campagna\tnome della campagna\tnome campagna",
      [SPEND_CAMPAIGN_ID] = "id campagna\tid della campagna",
      [SPEND_COST] = "spesa",
      [SPEND_CLICKS] = "clic\tclic sul link\tclic (tutti)",
      [SPEND_IMPRESSIONS] = "impressioni\timpression",
      [SPEND_LAST_DAY] = "fine dei report"},
     "inizio dei report", "importo speso*", "totale\ttotali\ttotale complessivo\tsubtotale\tsomma"},

    /* Dutch */
    {{[SPEND_CURRENCY] = "valutacode",
      [SPEND_DATE] = "dag",
      [SPEND_CAMPAIGN] = "campagnenaam\tnaam campagne",
      [SPEND_CAMPAIGN_ID] = "campagne-id",
      [SPEND_COST] = "uitgaven",
      [SPEND_CLICKS] = "klikken\taantal klikken\tklikken op links\tklikken op link\tklikken (alle)",
      [SPEND_IMPRESSIONS] = "vertoningen\tvert.\tweergaven",
      [SPEND_LAST_DAY] = "einde rapportage"},
     "start rapportage\tbegin rapportage", "besteed bedrag*\tuitgegeven bedrag*", "totaal\teindtotaal\tsubtotaal"},

    /* Portuguese */
    {{[SPEND_CURRENCY] = "código da moeda\tcódigo de moeda\tmoeda",
      [SPEND_DATE] = "dia",
      [SPEND_CAMPAIGN] = "campanha\tnome da campanha",
      [SPEND_CAMPAIGN_ID] = "id da campanha\tidentificação da campanha",
      [SPEND_COST] = "custo",
      [SPEND_CLICKS] = "cliques\tcliques no link\tcliques na ligação\tcliques (todos)",
      [SPEND_IMPRESSIONS] = "impressões",
      [SPEND_LAST_DAY] = "término dos relatórios\tfim dos relatórios\tencerramento dos relatórios"},
     "início dos relatórios", "valor usado*\tvalor gasto*\tmontante gasto*", "total geral\ttotais\tsoma"},
};
// clang-format on

#define EACH_LANGUAGE for (const Language *language = LANGUAGES; language < LANGUAGES + COUNT_OF(LANGUAGES); language++)

/* Writes them to `to`, unless that is NULL, and gives their length with a tab after each. */
static size_t list_headers(SpendField field, char *to) {
    size_t length = 0;
    EACH_LANGUAGE {
        const char *metas = field == SPEND_DATE   ? language->first_day
                            : field == SPEND_COST ? language->metas_cost
                                                  : NULL;
        const Text lists[] = {text_of(language->headers[field]), text_of(metas)};
        for (size_t i = 0; i < COUNT_OF(lists); i++) {
            if (to && lists[i].data) *text_copy(to + length, lists[i]) = '\t';
            length += lists[i].data ? lists[i].length + 1 : 0;
        }
    }
    return length;
}

const char *spend_headers(SpendField field, Arena *arena) {
    char *headers = arena_alloc(arena, list_headers(field, NULL));
    if (headers) headers[list_headers(field, headers) - 1] = '\0';
    return headers ? headers : "";
}

bool is_metas_cost(Text header) {
    EACH_LANGUAGE {
        if (csv_header_is(header, language->metas_cost)) return true;
    }
    return false;
}

bool is_first_day(Text header) {
    EACH_LANGUAGE {
        if (csv_header_is(header, language->first_day)) return true;
    }
    return false;
}

bool is_word_for_total(Text cell) {
    EACH_LANGUAGE {
        if (csv_header_is(cell, language->total)) return true;
    }
    return false;
}

bool starts_like_total(Text cell) {
    return is_word_for_total(cell) || csv_header_is(cell, "total*\tgesamt*\ttotaal*");
}
