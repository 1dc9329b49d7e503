#include "support/support.h"

#include "figure/animation/scene.h"
#include "figure/chart/frame.h"
#include "figure/chart/run/run-chart.h"

typedef struct {
    GpssRecipe *recipe;
    GpssScheme *scheme;
    GpssStays *stays;
} Recording;

static void clear_recording(Recording *recording)
{
    gpss_stays_free(recording->stays);
    gpss_scheme_free(recording->scheme);
    gpss_recipe_unref(recording->recipe);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recording, clear_recording)

static Recording record(const char *text, double from)
{
    g_autoptr(GpssModel) model = gpss_model_new(text, "model.gps", NULL, NULL);
    assert_int_equal(model->n_errors, 0);
    Recording recording = {gpss_recipe_new(model, NULL, NULL), gpss_scheme_new(model, NULL)};
    recording.stays = gpss_stays_record(recording.recipe, recording.scheme, from, NULL, NULL);
    return recording;
}

static void assert_scene(const Recording *recording, double time, const char *expected)
{
    g_autoptr(GpssScene) scene = gpss_scene_new(recording->scheme, recording->stays, time, 0);
    g_autofree char *text = gpss_scene_describe(scene, recording->scheme);
    assert_string_equal(text, expected);
}

/* Arrivals at 10, 20, 30...; services end at 45 and 80; the one at 40 finds two waiting. */
static const char shop[] =
    "GENERATE 10\nTEST L Q$Line,2,Lost\nQUEUE Line\nSEIZE Desk\nDEPART Line\n"
    "ADVANCE 35\nRELEASE Desk\nTERMINATE 1\nLost TERMINATE\nSTART 2\n";

static void a_scene_has_those_who_wait_and_are_served(void **state)
{
    g_auto(Recording) recording = record(shop, 0);
    assert_scene(&recording, 5, "B1 Line: 0; C1 Desk: 0");
    assert_scene(&recording, 10, "B1 Line: 0; C1 Desk: 1");
    assert_scene(&recording, 44, "B1 Line: 2; C1 Desk: 1");
    assert_scene(&recording, 45, "B1 Line: 1; C1 Desk: 1");
    g_auto(Recording) later = record(shop, 44);
    assert_scene(&later, 44, "B1 Line: 2; C1 Desk: 1");
}

static void a_move_is_drawn_out_along_its_whole_route(void **state)
{
    g_auto(Recording) recording = record(shop, 0);
    g_autoptr(GpssScene) first = gpss_scene_new(recording.scheme, recording.stays, 11, 2);
    assert_int_equal(first->travellers->len, 1);
    const GpssTraveller *traveller = &g_array_index(first->travellers, GpssTraveller, 0);
    assert_near(traveller->part, 0.5, 0);
    assert_memory_equal(traveller->stay->route, ((int32_t[]){3, 2, 1, 0}),
                        sizeof traveller->stay->route);
    assert_int_equal(first->states[traveller->stay->element].customers, 0);

    g_autoptr(GpssScene) fourth = gpss_scene_new(recording.scheme, recording.stays, 41, 2);
    assert_int_equal(fourth->travellers->len, 1);
    assert_int_equal(g_array_index(fourth->travellers, GpssTraveller, 0).stay->kind,
                     GPSS_STAY_REFUSED);
}

static void breakdowns_and_shifts_are_not_customers(void **state)
{
    g_auto(Recording) recording =
        record("Desks STORAGE 3\nGENERATE 10\nQUEUE Line\nENTER Desks\nDEPART Line\nADVANCE "
               "5\nLEAVE Desks\nTERMINATE\n"
               "GENERATE ,,21,1\nSUNAVAIL Desks\nADVANCE 20\nSAVAIL Desks\nTERMINATE\n"
               "GENERATE 100\nTERMINATE 1\nSTART 1\n",
               0);
    assert_scene(&recording, 22, "B1 Line: 0; C1 Desks: 1, out of service");
    assert_scene(&recording, 40, "B1 Line: 2; C1 Desks: 0, out of service");
    assert_scene(&recording, 42, "B1 Line: 0; C1 Desks: 2");
}

/* The scene is held against the engine's own count, in a stretch that is not the first. */
static void a_long_run_is_recorded_in_stretches_that_agree_with_it(void **state)
{
    static const char busy[] =
        "GENERATE (Exponential(1,0,1))\nQUEUE Line\nSEIZE Desk\nDEPART Line\nADVANCE .9,.5\n"
        "RELEASE Desk\nTERMINATE 1\nSTART 40000\n";
    g_auto(Recording) first = record(busy, 0);
    assert_false(first.stays->is_last);
    g_auto(Recording) second = record(busy, first.stays->end);
    g_autoptr(GpssPlot) plot =
        gpss_probe_plot(first.recipe, (const char *[]){"Q$Line", NULL}, true, NULL, NULL);
    for (int i = 0; i <= 100; i++) {
        double time = second.stays->start + (second.stays->end - second.stays->start) * i / 100;
        g_autoptr(GpssScene) scene = gpss_scene_new(second.scheme, second.stays, time, 0);
        assert_near((double)scene->states[2].customers,
                    gpss_trace_value_at(plot->traces->pdata[0], time), 0);
    }
}

/* Each day of 1440, one customer is present from 120 to 210. */
static void a_folded_plot_gives_the_mean_of_each_hour(void **state)
{
    g_auto(Recording) recording =
        record("GENERATE 1440,,120\nQUEUE Line\nADVANCE 90\nDEPART Line\nTERMINATE\n"
               "GENERATE 7200\nTERMINATE 1\nSTART 1\n",
               0);
    g_autoptr(GpssChartSpec) spec = gpss_chart_spec_new(GPSS_CHART_PLOT, NULL);
    spec->expressions = g_strsplit("Q$Line 1000#Q$Line", " ", -1);
    spec->second_axis = true;
    g_autoptr(GpssRunChart) plain =
        gpss_run_chart_new(spec, NULL, recording.recipe, NULL, NULL, NULL);
    assert_near(gpss_chart_find_peak(plain->chart, 1500, 1700), 1560, 0);
    spec->period = 1440;
    g_autoptr(GpssRunChart) folded =
        gpss_run_chart_new(spec, NULL, recording.recipe, NULL, NULL, NULL);
    const GpssSeries *series = gpss_chart_get_series(folded->chart, 0);
    assert_int_equal(series->points->len, 24);
    for (guint hour = 0; hour < 24; hour++)
        assert_near(gpss_series_get_point(series, hour)->y,
                    hour == 2   ? 1
                    : hour == 3 ? 0.5
                                : 0,
                    1e-9);

    GpssChartView view = gpss_chart_view_whole();
    GpssChartFrame frame = gpss_chart_lay_out(folded->chart, &view, 600, 400);
    assert_true(frame.y.range.to < 2 && frame.right.range.to >= 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_has_those_who_wait_and_are_served),
        cmocka_unit_test(a_move_is_drawn_out_along_its_whole_route),
        cmocka_unit_test(breakdowns_and_shifts_are_not_customers),
        cmocka_unit_test(a_long_run_is_recorded_in_stretches_that_agree_with_it),
        cmocka_unit_test(a_folded_plot_gives_the_mean_of_each_hour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
