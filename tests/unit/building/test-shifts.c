/* Grids of shifts, and utilisation for the time on duty. */
#include "../engine/sims.h"
#include "data/pasted-rota.h"
#include "lang/shifts.h"

static char *describe(const GpssRota *rota)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < rota->rows->len; i++) {
        const GpssRotaRow *row = &g_array_index(rota->rows, GpssRotaRow, i);
        g_string_append_printf(text, "%s%d:%02d", i ? "; " : "", row->from / 60, row->from % 60);
        for (int day = 0; day < rota->n_days; day++)
            g_string_append_printf(text, " %s", row->counts[day]);
    }
    return g_string_free(text, FALSE);
}

static void test_pasted_tables(void **state)
{
    static const char *const cases[][2] = {
        {"From\tDoctors\r\n08:00\t5\r\n13:30\tLate\r\n", "8:00 5; 13:30 Late"},
        {"8\t5\n13\t4\n24\t0", "8:00 5; 13:00 4; 0:00 0"},
        {"Зміна;З;До;Лікарів\n1;8:00;16:00;3\n2;12:00;20:00;2\nРазом;;;5",
         "8:00 3; 12:00 5; 16:00 2; 20:00 0"},
        {"Early\t8–13\t2\nLate\t13 - 18\t1", "8:00 2; 13:00 1; 18:00 0"},
        {"Time\t8:00 AM\t1:00 PM\t6:00 PM\nStaff\t5\t4\t0", "8:00 5; 13:00 4; 18:00 0"},
        {"\tMon\tTue\tWed\tThu\tFri\n22:00-06:00\t1\t2\t-\t4\t5",
         "6:00 0 0 0 0 0 0 0; 22:00 1 2 0 4 5 0 0"},
        {"8:00\t1\n25:00\t2", "Clipboard:2: The row has no time"},
        {"8:00-9:00\t1,5", "“1,5” is not a whole number"},
        {"8:00\t1\t2\n9:00\t1\t2", "one for each day from Monday"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GpssRota) rota = gpss_rota_parse(cases[i][0], &error);
        g_autofree char *result = rota ? describe(rota) : g_strdup(error->message);
        assert_contains(result, cases[i][1]);
    }
}

/* Of the first server. Gives the new text, or the refusal. */
static char *write_grid(const char *text, const char *table, int start, int unit)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "a.gps", NULL, NULL);
    g_autoptr(GpssRewrite) rewrite = gpss_rewrite_new(model);
    g_autoptr(GPtrArray) servers = gpss_rota_list_servers(rewrite);
    g_autoptr(GpssRota) rota = table ? gpss_rota_parse(table, NULL) : gpss_rota_new();
    rota->start = start;
    rota->unit = unit;
    gpss_rota_write(rewrite, servers->pdata[0], rota);
    return g_strdup(gpss_rewrite_finish(rewrite, NULL) ? rewrite->result->files[0].text
                                                       : rewrite->refusal);
}

static void assert_grid(const char *text, const char *expected, int start, int unit)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "a.gps", NULL, NULL);
    g_autoptr(GpssRewrite) rewrite = gpss_rewrite_new(model);
    g_autoptr(GPtrArray) servers = gpss_rota_list_servers(rewrite);
    g_autoptr(GpssRota) rota = gpss_rota_read(rewrite, servers->pdata[0]);
    assert_non_null(rota);
    g_autofree char *rows = describe(rota);
    assert_string_equal(rows, expected);
    assert_int_equal(rota->start, start);
    assert_int_equal(rota->unit, unit);
    assert_null(gpss_rota_find_rival(rewrite, servers->pdata[0]));
}

/* There is always work, in jobs of 10 minutes. */
static const char CREW[] =
    "Late EQU 1\nCrew STORAGE 2\n GENERATE 10\n SPLIT 4,Job\nJob ENTER Crew\n"
    " ADVANCE 10\n LEAVE Crew\nDone TERMINATE\n"
    " GENERATE 1445\n TERMINATE 1\n START 1\n";

static void test_a_grid_reads_back(void **state)
{
    g_autofree char *daily = write_grid(CREW, "8:00\t3\n13:20\tLate\n18:00\t0", 600, 3600);
    assert_contains(daily, "Crew STORAGE 3");
    assert_grid(daily, "8:00 3; 13:20 Late; 18:00 0", 600, 3600);
    const char *week = "6:00\t1\t2\t2\t2\t2\n22:00\t0\t0\t1\t0\t0";
    g_autofree char *weekly = write_grid(daily, week, 480, 1);
    assert_grid(weekly, "6:00 1 2 2 2 2 0 0; 22:00 0 0 1 0 0 0 0", 480, 1);
    g_autofree char *again = write_grid(weekly, "8:00\t3\n13:20\tLate\n18:00\t0", 600, 3600);
    assert_string_equal(again, daily);
    g_autofree char *removed = write_grid(daily, NULL, 0, 60);
    assert_null(strstr(removed, "OnDuty"));

    g_autofree char *twice = write_grid(CREW, "8:00\t1\n8:00\t2", 0, 60);
    assert_contains(twice, "Two rows begin at 08:00");
    g_autofree char *two =
        write_grid(" GENERATE 5\n SEIZE 1\n TERMINATE\n", "8:00\t2\n9:00\t0", 0, 60);
    assert_contains(two, "0 or 1");
}

/* Work begins at minute 10. At 295 two go off duty, but first finish their jobs, at 300. */
static void test_a_grid_runs_as_it_says(void **state)
{
    g_autofree char *text = write_grid(CREW, "8:00\t3\n12:55\tLate\n17:55\t0", 480, 60);
    g_autoptr(GpssSim) sim = finished_sim_of(text);
    assert_near(value_of(sim, "N$Done"), 3 * 29 + 30, 0);
    double busy = 3 * 290 + 300 + 3 * 5;
    assert_near(value_of(sim, "BusyOnDuty(Crew)"), busy / (busy + 30), 1e-12);

    g_autoptr(GString) raised = g_string_new(text);
    g_string_replace(raised, "Late EQU 1", "Late EQU 4", 1);
    g_autoptr(GpssSim) crowded = sim_of(raised->str);
    assert_int_equal(gpss_sim_finish(crowded), GPSS_SIM_ERROR_STOP);

    g_autofree char *desk = write_grid(" GENERATE 20,,5\n SEIZE 1\n ADVANCE 10\n RELEASE 1\n"
                                       " TERMINATE\n GENERATE 1000\n TERMINATE 1\n START 1\n",
                                       "0:00\t1\n1:10\t0", 0, 60);
    g_autoptr(GpssSim) single = finished_sim_of(desk);
    assert_near(value_of(single, "BusyOnDuty(1)"), 40.0 / 75, 1e-12);
}

/* In each 100, one customer comes at 10 and takes 30. */
static void test_written_shifts(void **state)
{
    static const struct {
        const char *take, *give, *shift;
        double on_duty;
    } cases[] = {
#define STORAGE "ENTER", "LEAVE"
#define FACILITY "SEIZE", "RELEASE"
        {STORAGE, "GENERATE 100,,50\n ENTER A,2\n ADVANCE 25\n LEAVE A,2", 150},
        /* It waits for the customer until 40. */
        {STORAGE, "GENERATE 100,,20,,9\n ENTER A,2\n ADVANCE 40\n LEAVE A,2", 120},
        {STORAGE, "GENERATE 100,,50\n ENTER A\n TERMINATE\n GENERATE 100,,90\n LEAVE A", 160},
        /* One unit works on until 40. */
        {STORAGE, "GENERATE 100,,20\n SUNAVAIL A\n ADVANCE 50\n SAVAIL A", 120},
        {FACILITY, "GENERATE 100,,20\n SEIZE A\n ADVANCE 20\n RELEASE A", 80},
        {FACILITY, "GENERATE 100,,20\n PREEMPT A\n ADVANCE 40\n RETURN A", 60},
        {FACILITY, "GENERATE 100,,20\n FUNAVAIL A\n ADVANCE 40\n FAVAIL A", 60},
        {FACILITY, "GENERATE 100,,20\n FUNAVAIL A,CO\n ADVANCE 40\n FAVAIL A", 80},
    };
    static const char *const runs[] = {"START 60", "START 6\n RESET\n START 60",
                                       "START 7\n CLEAR\n START 60"};
    for (size_t i = 0; i < G_N_ELEMENTS(cases) * G_N_ELEMENTS(runs); i++) {
        size_t k = i / G_N_ELEMENTS(runs);
        g_autofree char *text = g_strdup_printf(
            "A STORAGE 2\n GENERATE 100,0,10\n %s A\n ADVANCE 30\n %s A\n TERMINATE\n %s\n"
            " TERMINATE\n GENERATE 10\n TERMINATE 1\n %s\n",
            cases[k].take, cases[k].give, cases[k].shift, runs[i % G_N_ELEMENTS(runs)]);
        g_autoptr(GpssSim) sim = finished_sim_of(text);
        assert_near(value_of(sim, "BusyOnDuty(A)"), 30 / cases[k].on_duty, 1e-12);
    }
}

static void test_customers_are_no_shift(void **state)
{
    static const char *const others[] = {
        "GENERATE 60,,,,1\n SEIZE A\n ADVANCE 8,2\n RELEASE A",
        "GENERATE 60,,5\n QUEUE A\n SEIZE A\n DEPART A\n ADVANCE 8\n RELEASE A",
        "GENERATE 60,,5\n SEIZE B\n ADVANCE 8\n RELEASE B",
        "GENERATE 60,9,5\n SEIZE A\n ADVANCE 8\n RELEASE A",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        g_autofree char *text = g_strdup_printf(
            " GENERATE 9,3\n SEIZE A\n ADVANCE 4\n RELEASE A\n TERMINATE\n %s\n TERMINATE\n",
            others[i]);
        g_autoptr(GpssModel) model = gpss_model_new(text, "a.gps", NULL, NULL);
        assert_int_equal(model->n_errors, 0);
        assert_null(gpss_model_mark_shifts(model));
    }
    g_autoptr(GpssSim) stock =
        finished_sim_of("A STORAGE 4\n GENERATE ,,,1\n ENTER A,3\n TERMINATE\n GENERATE 10\n"
                        " LEAVE A\n ENTER A\n TERMINATE 1\n START 5\n");
    assert_near(value_of(stock, "BusyOnDuty(A)"), 0.75, 1e-12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_pasted_tables),          cmocka_unit_test(test_a_grid_reads_back),
        cmocka_unit_test(test_a_grid_runs_as_it_says), cmocka_unit_test(test_written_shifts),
        cmocka_unit_test(test_customers_are_no_shift),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
