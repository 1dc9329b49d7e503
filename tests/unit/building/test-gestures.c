#include "unit/engine/sims.h"

#include "lang/building/blocks.h"
#include "lang/building/load.h"
#include "lang/building/parts.h"

static GpssRewrite *begin(const char *text)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "model.gps", NULL, NULL);
    return gpss_rewrite_new(model);
}

/* Frees the gesture, and puts its text in place of the old. */
static void end(GpssRewrite *rewrite, char **text)
{
    if (!gpss_rewrite_finish(rewrite, NULL))
        fail_msg("%s", rewrite->refusal);
    g_free(*text);
    *text = g_strdup(rewrite->result->files[0].text);
    gpss_rewrite_free(rewrite);
}

static void assert_refused(GpssRewrite *rewrite, int32_t line, const char *cause)
{
    assert_false(gpss_rewrite_finish(rewrite, NULL));
    assert_contains(rewrite->refusal, cause);
    assert_int_equal(rewrite->place.line, line);
    gpss_rewrite_free(rewrite);
}

static void set_time(GpssTime *time, GpssTimeKind kind, const char *a, const char *b)
{
    time->kind = kind;
    gpss_field_set(&time->a, a);
    gpss_field_set(&time->b, b);
}

/* With the form's own values. */
static void insert(char **text, GpssPartKind kind, int32_t from, int32_t to)
{
    GpssRewrite *rewrite = begin(*text);
    g_autoptr(GpssPartForm) form = gpss_part_form_new(rewrite, kind, (GpssArrowPlace){from, to});
    gpss_insert_part(rewrite, form, (GpssArrowPlace){from, to});
    end(rewrite, text);
}

static void join(char **text, int32_t from, int32_t to)
{
    GpssRewrite *rewrite = begin(*text);
    gpss_join_parts(rewrite, (GpssArrowPlace){from, to});
    end(rewrite, text);
}

static void delete_part(char **text, int32_t number)
{
    GpssRewrite *rewrite = begin(*text);
    gpss_delete_part(rewrite, number);
    end(rewrite, text);
}

static const char shop[] = "Arrive  GENERATE  20,10                 ; a customer comes\n"
                           "        QUEUE     Line                  ; joins the queue\n"
                           "        SEIZE     Server                ; takes the server\n"
                           "        DEPART    Line                  ; leaves the queue\n"
                           "        ADVANCE   15,5                  ; the service\n"
                           "        RELEASE   Server                ; frees the server\n"
                           "        TERMINATE                       ; leaves\n"
                           "\n"
                           "        GENERATE  480                   ; the timer\n"
                           "        TERMINATE 1                     ; ends the run\n"
                           "\n"
                           "        START     1\n";

static void parts_make_the_same_shop_in_either_order(void **state)
{
    g_autofree char *first = g_strdup(""), *second = g_strdup("");
    insert(&first, GPSS_PART_KIND_SOURCE, 0, 0);
    insert(&first, GPSS_PART_KIND_QUEUE, 1, 2);
    insert(&first, GPSS_PART_KIND_SERVER, 2, 4);
    assert_string_equal(first, shop);
    insert(&second, GPSS_PART_KIND_SOURCE, 0, 0);
    insert(&second, GPSS_PART_KIND_SERVER, 1, 2);
    insert(&second, GPSS_PART_KIND_QUEUE, 1, 2);
    assert_string_equal(second, shop);
}

static void loose_parts_are_joined_into_a_shop(void **state)
{
    g_autofree char *text = g_strdup("");
    insert(&text, GPSS_PART_KIND_SOURCE, 0, 0);
    insert(&text, GPSS_PART_KIND_QUEUE, 0, 0);
    insert(&text, GPSS_PART_KIND_SERVER, 0, 0);
    join(&text, 3, 6);
    join(&text, 1, 3);
    g_autoptr(GpssSim) drawn = finished_sim_of(text), typed = finished_sim_of(shop);
    assert_null(strstr(text, "TRANSFER"));
    assert_near(value_of(drawn, "QT$Line"), value_of(typed, "QT$Line"), 0);
    assert_true(value_of(drawn, "FC$Server") > 10);
}

/* M/M/2 with room for 3, an arrival rate of 1 and a service rate of 1/2: the states from 1 to 5 are
 * each twice as likely as the empty one, so 2 in 11 are refused. */
static void forms_turn_the_shop_into_a_loss_system(void **state)
{
    g_autofree char *text = g_strdup(shop);
    GpssRewrite *rewrite = begin(text);
    g_autoptr(GpssPartForm) server = gpss_part_form_read(rewrite, 3);
    assert_string_equal(server->time.a, "10");
    set_time(&server->time, GPSS_TIME_EXPONENTIAL, "2", NULL);
    gpss_field_set(&server->channels, "2");
    gpss_change_part(rewrite, 3, server);
    end(rewrite, &text);

    rewrite = begin(text);
    g_autoptr(GpssPartForm) source = gpss_part_form_read(rewrite, 1);
    set_time(&source->time, GPSS_TIME_EXPONENTIAL, "1,0", NULL);
    source->run.kind = GPSS_RUN_FOR_CUSTOMERS;
    gpss_field_set(&source->run.amount, "100 000");
    gpss_change_part(rewrite, 1, source);
    end(rewrite, &text);
    insert(&text, GPSS_PART_KIND_REFUSAL, 1, 2);

    g_autoptr(GpssSim) sim = finished_sim_of(text);
    assert_near(value_of(sim, "N$Refuse/N$Arrive"), 2.0 / 11, 0.01);
    assert_near(value_of(sim, "N$Arrive"), 100000, 5);
    g_autoptr(GpssRewrite) reading = begin(text);
    g_autoptr(GArray) loads = gpss_loads_new(reading);
    assert_near(g_array_index(loads, GpssLoad, 0).load, 1, 1e-9);
}

/* Half of those served come back, which doubles a load of 15/20. */
static void the_load_counts_those_who_come_back(void **state)
{
    g_autofree char *text = g_strdup(shop);
    insert(&text, GPSS_PART_KIND_BRANCH, 3, 7);
    join(&text, 7, 3);
    assert_null(strstr(text, "Other"));
    g_autoptr(GpssRewrite) rewrite = begin(text);
    g_autoptr(GArray) loads = gpss_loads_new(rewrite);
    assert_near(g_array_index(loads, GpssLoad, 0).load, 1.5, 1e-9);
}

static void deleting_a_part_takes_back_inserting_it(void **state)
{
    static const struct {
        GpssPartKind kind;
        int32_t from, to, number;
    } cases[] = {{GPSS_PART_KIND_QUEUE, 3, 7, 7},
                 {GPSS_PART_KIND_SERVER, 3, 7, 7},
                 {GPSS_PART_KIND_DELAY, 1, 2, 2},
                 {GPSS_PART_KIND_BRANCH, 1, 2, 2},
                 {GPSS_PART_KIND_REFUSAL, 2, 3, 2}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup(shop);
        insert(&text, cases[i].kind, cases[i].from, cases[i].to);
        assert_string_not_equal(text, shop);
        delete_part(&text, cases[i].number);
        assert_string_equal(text, shop);
    }
}

/* Working for 90 and under repair for 10, a server that is never idle serves 9 in each 100. */
static void breakdowns_take_their_share_of_the_time(void **state)
{
    g_autofree char *text =
        g_strdup("GENERATE 1\nSEIZE Lathe\nADVANCE 10\nRELEASE Lathe\nDone TERMINATE\n"
                 "GENERATE 10000\nTERMINATE 1\nSTART 1\n");
    GpssRewrite *rewrite = begin(text);
    g_autoptr(GpssPartForm) form = gpss_part_form_read(rewrite, 2);
    form->breaks = true;
    set_time(&form->working, GPSS_TIME_CONSTANT, "90", NULL);
    set_time(&form->repair, GPSS_TIME_CONSTANT, "10", NULL);
    gpss_change_part(rewrite, 2, form);
    end(rewrite, &text);
    g_autoptr(GpssSim) sim = finished_sim_of(text);
    assert_near(value_of(sim, "N$Done"), 900, 1);
    g_autoptr(GpssRewrite) reading = begin(text);
    g_autoptr(GpssPartForm) read = gpss_part_form_read(reading, 2);
    assert_true(read->breaks && gpss_time_equal(&read->repair, &form->repair));
}

static void a_part_on_one_of_two_ways_gets_a_detour(void **state)
{
    g_autofree char *text =
        g_strdup("GENERATE 1\nTRANSFER .25,,Out\nADVANCE 5\nOut TERMINATE 1\nSTART 4000\n");
    insert(&text, GPSS_PART_KIND_DELAY, 1, 4);
    g_autoptr(GpssSim) sim = finished_sim_of(text);
    assert_near(value_of(sim, "N$Aside"), 1000, 100);
    assert_near(value_of(sim, "N3"), 3000, 100);
}

static void new_lines_keep_the_authors_columns(void **state)
{
    g_autofree char *text =
        g_strdup("\tGENERATE\t5\t; in\nTop\tadvance\t\t3   Waits here\n\tTERMINATE\t1");
    GpssRewrite *rewrite = begin(text);
    gpss_insert_block(
        rewrite, 1,
        &(GpssStatementText){.verb = GPSS_VERB_SAVEVALUE, .sign = 1, .operands = {"Sum", "1"}});
    gpss_field_set(&gpss_rewrite_change(rewrite, rewrite->model->blocks[1])->label, NULL);
    end(rewrite, &text);
    assert_string_equal(
        text,
        "\tGENERATE\t5\t; in\n\tSAVEVALUE\tSum+,1\n\tadvance\t\t3   Waits here\n\tTERMINATE\t1");
}

static void blocks_are_moved_led_and_deleted(void **state)
{
    g_autofree char *text = g_strdup("        GENERATE  5\n        TEST L    AC1,9\n"
                                     "        ADVANCE   1  ; one\n        TERMINATE 1\n");
    GpssRewrite *rewrite = begin(text);
    gpss_lead_exit(rewrite, 2, 3);
    end(rewrite, &text);
    assert_contains(text, "TEST L    AC1,9,Next\nNext    ADVANCE   1  ; one\n");
    gpss_move_block(rewrite = begin(text), 3, 1);
    end(rewrite, &text);
    assert_contains(text, "GENERATE  5\nNext    ADVANCE   1  ; one\n        TEST");
    gpss_delete_block(rewrite = begin(text), 2);
    end(rewrite, &text);
    assert_string_equal(text,
                        "        GENERATE  5\nNext    TEST L    AC1,9,Next\n        TERMINATE 1\n");
}

static void what_cannot_be_done_safely_is_refused_at_its_line(void **state)
{
    GpssRewrite *rewrite = begin("GENERATE 1\nADVANCE 1\nTRANSFER ,4\nTERMINATE 1\n");
    gpss_delete_block(rewrite, 2);
    assert_refused(rewrite, 3, "by their numbers");

    rewrite = begin("GENERATE 1\nQUEUE Line\nDEPART Line\nTERMINATE 1\nT QTABLE Line,1,1,5\n");
    gpss_delete_part(rewrite, 2);
    assert_refused(rewrite, 5, "also uses LINE");

    rewrite = begin("GENERATE 1\nADVANCE 1,,\n,\nTERMINATE 1\n");
    gpss_delete_block(rewrite, 1);
    assert_false(gpss_rewrite_finish(rewrite, NULL));
    assert_contains(rewrite->refusal, "Mend this error");
    gpss_rewrite_free(rewrite);

    rewrite = begin(shop);
    g_autoptr(GpssPartForm) form = gpss_part_form_read(rewrite, 1);
    set_time(&form->time, GPSS_TIME_RANGE, "30", "10");
    gpss_change_part(rewrite, 1, form);
    assert_refused(rewrite, 0, "from 30");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_make_the_same_shop_in_either_order),
        cmocka_unit_test(loose_parts_are_joined_into_a_shop),
        cmocka_unit_test(forms_turn_the_shop_into_a_loss_system),
        cmocka_unit_test(the_load_counts_those_who_come_back),
        cmocka_unit_test(deleting_a_part_takes_back_inserting_it),
        cmocka_unit_test(breakdowns_take_their_share_of_the_time),
        cmocka_unit_test(a_part_on_one_of_two_ways_gets_a_detour),
        cmocka_unit_test(new_lines_keep_the_authors_columns),
        cmocka_unit_test(blocks_are_moved_led_and_deleted),
        cmocka_unit_test(what_cannot_be_done_safely_is_refused_at_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
