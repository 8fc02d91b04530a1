/* Files of spend, as platforms and people write them. */
#include "config/money/spend_rows.h"
#include "support/configs.h"
#include "support/testing.h"

#include <iconv.h>
#include <stdio.h>

enum { MARCH_2 = 20514 }; /* 2026-03-02 */

#define SPEND(more) "{'spend': [{'file': 's.csv', 'source': 'Google', 'medium': 'CPC'" more "}]}"

/* Each file says: on 2 March, "Spring, EU" cost 1234.5 euros for 1,200 clicks; on the 13th, Brand cost 2. */
static void assert_spend(Text file, const char *json) {
    give_file("s.csv", file);
    const Settings *settings = settings_from(json);
    const SpendRow *rows = settings->spend.items;
    assert_int_equal(settings->spend.count, 2);
    assert_string_equal(rows[0].source.data, "google");
    assert_string_equal(rows[0].medium.data, "cpc");
    assert_string_equal(rows[0].campaign.data, "Spring, EU");
    assert_string_equal(rows[0].currency.data, "EUR");
    assert_true(rows[0].date == MARCH_2 && rows[0].cost == 1234.5 && rows[0].clicks == 1200);
    assert_true(rows[1].date == MARCH_2 + 11 && rows[1].cost == 2 && rows[1].clicks == 0);
    settings_release(settings);
}

static void spend_layouts_give_the_same_rows(void **state) {
    (void)state;
    assert_spend(TEXT("date,source,medium,campaign,currency,cost,clicks\n"
                      "2026-03-02,GOOGLE,cpc,\"Spring, EU\",eur,1234.5,1200\n2026-03-13,google,cpc,Brand,EUR,2"),
                 "{'spend': [{'file': 's.csv'}]}");
    assert_spend(TEXT("\xEF\xBB\xBFsep=;\r\nSpend \"March;;\r\n;;\r\n Tag ;CAMPAIGN;Kosten;Clicks;\r\n"
                      "02/03/2026;Spring, EU;1.234,50;1.200;\r\n;;;;\r\n13/03/2026;Brand;2;;\r\nTotal;;1.236,50;;\r\n"),
                 SPEND(", 'currency': 'EUR', 'headers': {'date': 'tag', 'cost': 'Kosten'}"));
    assert_spend(TEXT("Day,Campaign name,Amount spent\uFF08EUR\uFF09,Link clicks\n"
                      "2026-03-02,\"Spring, EU\",1234.5,1200\n2026-03-13,Brand,2,\n"),
                 SPEND(""));
    assert_spend(TEXT("Reporting starts,Reporting ends,Campaign name,Amount spent (EUR),Link clicks\n"
                      "2026-03-02,2026-03-13,,1236.5,1200\n2026-03-02,2026-03-02,\"Spring, EU\",1234.5,1200\n"
                      "2026-03-13,2026-03-13,Brand,2,\n"),
                 SPEND(""));

    char report[] = "Campaign report\n\"March 2, 2026 - March 13, 2026\"\n"
                    "Day\tCampaign status\tCampaign\tCurrency code\tCost\tCost / conv.\tClicks\tImpr.\n"
                    "2026-03-02\tEnabled\tSpring, EU\tEUR\t\"1,234.50\"\t0\t\"1,200\"\t9\n"
                    "2026-03-13\tPaused\tBrand\tEUR\t2.00\t0\t --\t9\n"
                    "2026-03-13\tTotal: Account\t --\tEUR\t2.00\t0\t0\t9\n";
    char utf16[2 * sizeof report], *from = report, *to = utf16;
    size_t left = strlen(report), room = sizeof utf16;
    to = mempcpy(to, "\xFF\xFE", 2);
    iconv_t converter = iconv_open("UTF-16LE", "UTF-8");
    iconv(converter, &from, &left, &to, &room);
    iconv_close(converter);
    assert_spend(text_between(utf16, to), SPEND(""));
}

static void unclear_spend_is_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"date,cost\n02/03/2026,1\n", "s.csv: line 2: '02/03/2026' in the column 'date' is ambiguous"},
        {"date,cost\n13/03/2026,1\n03/14/2026,1\n", "line 3: '03/14/2026' in the column 'date' has day and month"},
        {"date;cost\n2026-03-02;1.234\n", "set \"decimal\""},
        {"date;cost\n2026-03-02;1.5\n2026-03-03;1,5\n", "does not fit the decimal mark"},
        {"date,cost\n2026-03-02,1,5\n", "line 2: has 3 cells but the header has 2"},
        {"date,campaign,cost\n2026-03-02,\"a\nb\",1\n,c,1\n", "line 4: the date is empty"},
        {"date,cost\n2026-03-02,\"1\n", "not closed"},
        {"Report\nweek,cost\n", "line 2: found no header with a column 'date'; the nearest is 'week,cost'"},
        {"date,cost,Cost\n2026-03-02,1,2\n", "two columns are called 'Cost'"},
        {"date,cost,brand\n2026-03-02,1,south\n", "'south' is not the name of one of the brands"},
        {"date,cost\n2026-03-02,1e300\n", "too large"},
        {"Reporting starts,Reporting ends,Spend\n2026-03-01,2026-03-31,1\n", "breakdown by day"},
        {"date,campaign,cost\n2026-03-02,\xE9t\xE9,1\n", "line 2: the encoding is not UTF-8"},
        {"PK\3\4\xFF", "workbook"},
        {"date,cost\n2026-03-02,5 XYZ\n", "line 2: the cost '5 XYZ' is in an unknown currency"},
        {"date,currency,cost\n2026-03-02,USD,€5\n", "the cost '€5' is not in USD"},
        {"Berichtsstart,Berichtsende,Ausgegebener Betrag (EUR)\n2026-03-01,2026-03-31,1\n", "breakdown by day"},
        {"", "found no header"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        give_file("s.csv", text_of(cases[i][0]));
        assert_refused(SPEND(""), cases[i][1]);
    }
    give_file("s.csv", TEXT("Day,Campaign name,Amount spent (EUR)\n2026-03-02,A,1\n2026-03-02,,x\n"));
    assert_refused(SPEND(""), "line 3: 'x'"); /* only a first row without a campaign is Meta's total */
    give_file("s.csv", TEXT("date;cost\n02/03/2026;1.234\n"));
    assert_refused("{'spend': [{'file': 's.csv', 'date_order': 'dmy'}]}", "there is no source");
    const Settings *settings = settings_from(SPEND(", 'decimal': 'comma', 'date_order': 'dmy'"));
    assert_true(settings->spend.items[0].cost == 1234 && settings->spend.items[0].date == MARCH_2);
    settings_release(settings);
}

/* Each file says: on 2 March, Brand cost 5.50 euros for 10 clicks and 1,000 impressions. */
static void downloads_are_read_as_they_come(void **state) {
    (void)state;
    static const char *const google[][2] = {
        {"Tag,Kampagnenstatus,Kampagne,Kampagnen-ID,Währungscode,Klicks,Impr.,Kosten", "Gesamt: Konto"},
        {"Jour,État de la campagne,Campagne,ID de la campagne,Code de la devise,Clics,Impr.,Coût",
         "Total\xC2\xA0: Compte"},
        {"Día,Estado de la campaña,Campaña,ID de la campaña,Código de moneda,Clics,Impr.,Coste", "Total: cuenta"},
        {"Giorno,Stato della campagna,Campagna,ID campagna,Codice valuta,Clic,Impressioni,Costo", "Totale: account"},
        {"Dag,Campagnestatus,Campagne,Campagne-ID,Valutacode,Klikken,Vertoningen,Kosten", "Totaal: account"},
        {"Dia,Status da campanha,Campanha,ID da campanha,Código da moeda,Cliques,Impr.,Custo", "Total: conta"}};
    static const char *const meta[] = {
        "Berichtsstart,Berichtsende,Kampagnenname,Kampagnen-ID,Link-Klicks,Impressionen,Ausgegebener Betrag (EUR)",
        "Début des rapports,Fin des rapports,Nom de la campagne,Identifiant de la campagne,Clics sur un "
        "lien,Impressions,Montant dépensé (EUR)",
        "Inicio del informe,Fin del informe,Nombre de la campaña,Identificador de la campaña,Clics en el "
        "enlace,Impresiones,Importe gastado (EUR)",
        "Inizio dei report,Fine dei report,Nome della campagna,ID della campagna,Clic sul link,Impression,Importo "
        "speso (EUR)",
        "Start rapportage,Einde rapportage,Naam campagne,Campagne-ID,Klikken op link,Vertoningen,Besteed bedrag (EUR)",
        "Início dos relatórios,Término dos relatórios,Nome da campanha,Identificação da campanha,Cliques no "
        "link,Impressões,Valor usado (EUR)"};
    static const char *const others[] = {
        "\xEF\xBB\xBF\"Report Name: Campaign performance\"\n\"Report Time: 3/1/2026,3/13/2026\"\n\"Rows: 1\"\n\n"
        "\"TimePeriod\",\"CampaignName\",\"CampaignId\",\"CurrencyCode\",\"Impressions\",\"Clicks\",\"Spend\"\n"
        "\"2026-03-02\",\"Brand\",\"[77]\",\"EUR\",\"1000\",\"10\",\"5.50\"\n\"Total\",\"-\",\"-\",\"-\",\"1000\","
        "\"10\",\"5.50\"\n\n"
        "\"©2026 Microsoft Corporation. All rights reserved. \"\n",
        "date,campaign,campaign_id,currency,clicks,impressions,currency,cost\n2026-03-02,Brand,77,EUR,10,1000,EUR,5.5\n"
        "2026-03-02,Total,,EUR,10,1000,EUR,5.5\n2026-03-02,GRAND TOTAL:,,EUR,10,1000,EUR,5.5\n"};
    for (size_t i = 0; i < 2 * COUNT_OF(google) + COUNT_OF(others); i++) {
        char file[600];
        if (i < COUNT_OF(google)) {
            snprintf(file, sizeof file,
                     "Title\n1 - 3\n%s\n2026-03-02,On,Brand,77,EUR,10,1.000,\"5,50\"\n"
                     "2026-03-02,%s, --, --,EUR,10,1.000,\"5,50\"\n",
                     google[i][0], google[i][1]);
        } else if (i < 2 * COUNT_OF(google)) {
            snprintf(file, sizeof file,
                     "%s\n2026-03-01,2026-03-03,,,10,1000,5.5\n2026-03-02,2026-03-02,Brand,77,10,1000,5.5\n",
                     meta[i - COUNT_OF(google)]);
        } else {
            snprintf(file, sizeof file, "%s", others[i - 2 * COUNT_OF(google)]);
        }
        give_file("s.csv", text_of(file));
        const Settings *settings = settings_from(SPEND(""));
        const SpendRow *row = settings->spend.items;
        if (settings->spend.count != 1 || row->date != MARCH_2 || row->cost != 5.5 || row->clicks != 10 ||
            row->impressions != 1000 || !text_equals(row->currency, TEXT("EUR")) ||
            !text_equals(row->campaign, TEXT("Brand")) || !text_equals(row->campaign_id, TEXT("77"))) {
            fail_msg("%s", file);
        }
        settings_release(settings);
    }
}

static double cost_of(const char *json) {
    const Settings *settings = settings_from(json);
    double cost = 0;
    for (size_t i = 0; i < settings->spend.count; i++) cost += settings->spend.items[i].cost;
    settings_release(settings);
    return cost;
}

#define POLISH(more) SPEND(", 'headers': {'date': 'Dzień', 'campaign': 'Kampania', 'cost': 'Koszt'}" more)

static void totals_in_other_languages_are_never_added(void **state) {
    (void)state;
    static const char *const totals[] = {
        "2026-03-02,Razem: konto, --,9\n2026-03-02,Razem: sieć, --,4\n", "2026-03-02,,Razem,7\n",
        "2026-03-02,,Razem: konto,7\n2026-03-02,,Razem: sieć,7\n", "2026-03-01,Razem,,8\n", "Razem,,,8\n"};
    for (size_t i = 0; i < COUNT_OF(totals); i++) {
        char file[300];
        snprintf(file, sizeof file, "Dzień,Stan,Kampania,Koszt\n2026-03-02,,A,3\n2026-03-02,,B,4\n2026-03-03,,A,1\n%s",
                 totals[i]);
        give_file("s.csv", text_of(file));
        assert_refused(POLISH(""), i + 1 < COUNT_OF(totals) ? "looks like a total" : "is not a date");
        assert_true(cost_of(POLISH(", 'totals': 'razem'")) == 8);
    }
    give_file("s.csv",
              TEXT("Dzień,Kampania,Koszt\n2026-03-02,Search: A,5\n2026-03-02,B,3\n2026-03-03,A,5\n2026-03-03,B,5\n"));
    assert_true(cost_of(POLISH("")) == 18);
    give_file("s.csv",
              TEXT("date,campaign,cost\n2026-03-02,Total Gym,1\n2026-03-02,B,2\n2026-03-02,C,3\n2026-03-02,Total,4\n"));
    assert_true(cost_of(SPEND("")) == 6);
    assert_true(cost_of(SPEND(", 'totals': []")) == 10);
}

static void a_cost_carries_its_own_currency(void **state) {
    (void)state;
    static const char *const cases[][3] = {{"¥5000", SPEND(""), "JPY"},
                                           {"€50", SPEND(""), "EUR"},
                                           {"50 EUR", SPEND(""), "EUR"},
                                           {"50EUR", SPEND(""), "EUR"},
                                           {"-£5", SPEND(""), "GBP"},
                                           {"$5", SPEND(""), "USD"},
                                           {"R$ 5", SPEND(""), "BRL"},
                                           {"CA$5", SPEND(""), "CAD"},
                                           {"5 $ US", SPEND(""), "USD"},
                                           {"CN¥5", SPEND(""), "CNY"},
                                           {"1.5E+03", SPEND(""), NULL},
                                           {"$5", SPEND(", 'currency': 'aud'"), "AUD"},
                                           {"¥5", SPEND(", 'currency': 'CNY'"), "CNY"},
                                           {"€5", SPEND(", 'currency': 'USD'"), "EUR"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char file[100];
        snprintf(file, sizeof file, "date,cost\n2026-03-02,%s\n", cases[i][0]);
        give_file("s.csv", text_of(file));
        const Settings *settings = settings_from(cases[i][1]);
        if (!text_equals(settings->spend.items[0].currency, text_of(cases[i][2]))) fail_msg("%s", cases[i][0]);
        settings_release(settings);
    }
}

static void spend_is_found_by_id_before_name(void **state) {
    (void)state;
    give_file("s.csv", TEXT("date,campaign,campaign id,cost\n2026-03-03,A,7,1\n2026-03-02,C,1,2\n2026-03-02,A,9,3\n"
                            "2026-03-02,B,,4\n2026-03-02,,5,5\n"));
    const Settings *settings = settings_from(SPEND(""));
    static const struct {
        const char *campaign, *id;
        double cost;
    } visits[] = {{"A", NULL, 3}, {"A", "1", 2}, {"Old", "9", 3}, {"1", NULL, 2},
                  {"B", "8", 4},  {"X", "5", 5}, {"X", "7", 0},   {NULL, NULL, 0}};
    for (size_t i = 0; i < COUNT_OF(visits); i++) {
        SpendRow visit = {.date = MARCH_2,
                          .source = TEXT("google"),
                          .medium = TEXT("cpc"),
                          .campaign = text_of(visits[i].campaign),
                          .campaign_id = text_of(visits[i].id)};
        const SpendRow *row = find_spend(settings, &visit);
        assert_true((row ? row->cost : 0) == visits[i].cost);
    }
    assert_int_equal(spend_after(settings, 0, MARCH_2 - 1), 0);
    assert_int_equal(spend_after(settings, 0, MARCH_2), 4);
    settings_release(settings);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spend_layouts_give_the_same_rows), cmocka_unit_test(unclear_spend_is_refused),
        cmocka_unit_test(downloads_are_read_as_they_come),  cmocka_unit_test(totals_in_other_languages_are_never_added),
        cmocka_unit_test(a_cost_carries_its_own_currency),  cmocka_unit_test(spend_is_found_by_id_before_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
