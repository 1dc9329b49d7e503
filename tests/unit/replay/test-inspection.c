#include "debug/inspect/inspection.h"
#include "debug/inspect/xact-location.h"
#include "runs.h"

#define TIMER "GENERATE 8\nTERMINATE 1\nSTART 1\n"

static GpssInspection *inspect(const char *text, int64_t position, int64_t xact)
{
    g_autoptr(GpssTimeline) timeline = timeline_at(text, position);

    return gpss_inspect(timeline, xact, NULL);
}

static void assert_why(const char *text, int64_t xact, const char *first, const char *second)
{
    g_autoptr(GpssInspection) inspection = inspect(text, GPSS_POSITION_END, xact);

    assert_contains(inspection->why, first);
    assert_contains(inspection->why, second);
}

static void a_facility_names_its_owner(void **state)
{
    g_autoptr(GpssInspection) inspection =
        inspect("GENERATE 2\nSEIZE Desk\nADVANCE 50\nRELEASE Desk\nTERMINATE\n"
                "GENERATE 7\nTERMINATE 1\nSTART 1\n",
                GPSS_POSITION_END, 4);

    assert_string_equal(inspection->why,
                        "SEIZE Desk (line 2) refuses it. Facility Desk is held by transaction 1. "
                        "Transaction 1 stays in ADVANCE 50 (line 3) until clock 52. "
                        "Its place in the line is 2 of 2.");
    assert_int_equal(gpss_sheet_count_rows(inspection->waits), 2);
    assert_string_equal(gpss_sheet_get_cell(inspection->waits, 0, 1)->text, "1");
    assert_null(inspection->standstill);
}

static void the_transaction_at_fault_has_its_whole_path(void **state)
{
    /* It arrives at 1, and fails some 200,000 block entries, and several checkpoints, later. */
    g_autoptr(GpssInspection) inspection =
        inspect("GENERATE 1,,,1\nADVANCE 100000\nRELEASE Desk\nTERMINATE 1\n"
                "GENERATE 1\nTERMINATE\nSTART 1\n",
                GPSS_POSITION_END, 1);

    assert_string_equal(inspection->why,
                        "It goes no further: the run stopped as it came to RELEASE Desk (line 3).");
    assert_true(inspection->path->len >= 2);
    assert_near(g_array_index(inspection->path, GpssMove, 0).clock, 1, 0);
}

static void a_storage_names_its_holders(void **state)
{
    assert_why("Bay STORAGE 5\nGENERATE 2,,,3\nENTER Bay,2\nADVANCE 50\nTERMINATE\n" TIMER, 4,
               "has 1 of 5 units free, and it needs 2", "in storage Bay: 1, 3.");
    assert_why("Bay STORAGE 1\nGENERATE 2,,,2\nENTER Bay\nTERMINATE\n" TIMER, 3, "0 of 1",
               "Transaction 1 has left the model without giving it back");
}

static void a_condition_says_what_is_false(void **state)
{
    assert_why("INITIAL X$Stock,3\nGENERATE 2,,,1\nTEST GE X$Stock,5\nTERMINATE\n" TIMER, 1,
               "The condition X$Stock ≥ 5 is false. Now X$Stock = 3.", "savevalue Stock");
    assert_why("Ready BVARIABLE (X$Oil=0)&(X$Stock>2)\nGENERATE 2,,,1\nTEST E BV$Ready,1\n"
               "TERMINATE\n" TIMER,
               1, "X$Stock>2", "X$Stock = 0");
    assert_why("GENERATE 2,,,1\nGATE LS Door\nTERMINATE\n" TIMER, 1,
               "GATE LS Door (line 2) refuses it", "Logic switch DOOR is off");
    assert_why("GENERATE 2,,,3\nTRANSFER BOTH,One,Two\nOne SEIZE Left\nADVANCE 50\n"
               "Two SEIZE Right\nADVANCE 50\nTERMINATE\n" TIMER,
               4, "Every destination of TRANSFER BOTH,One,Two", "Right is held by transaction 3");
}

static void the_other_ways_of_waiting_are_told(void **state)
{
    assert_why("GENERATE 2,,,1\nLINK Shelf,FIFO\n" TIMER, 1, "user chain Shelf", "1 of 1");
    assert_why("GENERATE 2,,,1\nSPLIT 1,Slow\nASSEMBLE 2\nSlow ADVANCE 50\nTERMINATE\n" TIMER, 1,
               "ASSEMBLE 2 (line 3) for other members of assembly set 1", "elsewhere: 3.");
    assert_why("GENERATE 2,,,1\nSEIZE Desk\nADVANCE 50\nTERMINATE\n"
               "GENERATE 3,,,1\nPREEMPT Desk\nADVANCE 50\nTERMINATE\n" TIMER,
               1, "preempted at facility Desk", "held by transaction 2");
    assert_why(TIMER, 2, "has not arrived yet", "at clock 16");
    assert_why(TIMER, 1, "It has left", "the model");
    assert_why(TIMER, 9, "has not been", "made yet");
}

static void a_deadlock_shows_its_circle(void **state)
{
    g_autoptr(GpssInspection) inspection =
        inspect("GENERATE 1,,,2\nSEIZE Fork\nADVANCE 5\nSEIZE Knife\nTERMINATE 1\n"
                "GENERATE 3,,,1\nSEIZE Knife\nADVANCE 5\nSEIZE Fork\nTERMINATE 1\nSTART 3\n",
                GPSS_POSITION_END, 0);

    assert_contains(inspection->standstill, "Deadlock");
    assert_true(strstr(inspection->standstill, ": 1 → 2 → 1.") ||
                strstr(inspection->standstill, ": 2 → 1 → 2."));
    assert_int_equal(gpss_sheet_count_rows(inspection->waits), 3);
}

static void a_standstill_without_a_circle_is_told(void **state)
{
    g_autoptr(GpssInspection) inspection =
        inspect("GENERATE 1,,,1\nGATE LS Door\nTERMINATE 1\nSTART 1\n", GPSS_POSITION_END, 0);

    assert_contains(inspection->standstill, "Nothing can move");
}

static void a_path_has_each_block_and_its_stay(void **state)
{
    g_autoptr(GpssInspection) inspection = inspect(BARBER, 13, 2);
    g_autoptr(GpssSheet) path = gpss_path_to_sheet(inspection);

    assert_int_equal(gpss_sheet_count_rows(path), 5);
    assert_string_equal(gpss_sheet_get_cell(path, 1, 2)->text, "QUEUE Line (line 2)");
    assert_near(gpss_sheet_get_cell(path, 1, 1)->number, 5, 0);
    assert_near(gpss_sheet_get_cell(path, 2, 0)->number, 25, 0);
}

static void chains_show_parameters(void **state)
{
    g_autoptr(GpssInspection) inspection =
        inspect("GENERATE 9\nASSIGN 1,5\nASSIGN Kind,\"big\"\nADVANCE 2\nTERMINATE\nSTART 1", 4, 0);
    const GpssSnapshot *snapshot = inspection->snapshot;
    g_autoptr(GpssSheet) future = gpss_chain_to_sheet(snapshot->model, &snapshot->chains[1]);
    g_autofree char *csv = gpss_sheet_to_csv(future);

    assert_contains(csv, "1,11,4 ADVANCE,5 TERMINATE,0,\"P1 = 5; P$Kind = \"\"big\"\"\"");
    assert_int_equal(gpss_find_xact(snapshot, 2).place, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_facility_names_its_owner),
        cmocka_unit_test(the_transaction_at_fault_has_its_whole_path),
        cmocka_unit_test(a_storage_names_its_holders),
        cmocka_unit_test(a_condition_says_what_is_false),
        cmocka_unit_test(the_other_ways_of_waiting_are_told),
        cmocka_unit_test(a_deadlock_shows_its_circle),
        cmocka_unit_test(a_standstill_without_a_circle_is_told),
        cmocka_unit_test(a_path_has_each_block_and_its_stay),
        cmocka_unit_test(chains_show_parameters),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
