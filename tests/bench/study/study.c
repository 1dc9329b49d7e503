/* The time of 1,000 runs of one shift at a barber's, and what a second core gains. */
#include "study/runner.h"

#include <gsl/gsl_statistics_double.h>
#include <stdio.h>

#define MOST_SECONDS 1.0
#define LEAST_GAIN 1.8

enum {
    TRIES = 41
};

static const char barber_shop[] = "Shift EQU 480\n"
                                  " GENERATE 18,6\n QUEUE Waiting\n SEIZE Barber\n DEPART Waiting\n"
                                  " ADVANCE 16,4\n RELEASE Barber\n TERMINATE\n"
                                  " GENERATE Shift\n TERMINATE 1\n START 1\n";

/* From the model's text to the estimates. */
static double time_study(const char *shift, int32_t runs, guint jobs)
{
    g_autoptr(GpssStudy) study = gpss_study_new(NULL);
    gpss_study_add_input(study, "Shift", shift);
    gpss_study_add_measure(study, "Wait", "QT$Waiting");
    gpss_study_add_measure(study, "Busy", "FR$Barber/1000");
    study->runs = runs;

    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(GpssModel) model = gpss_model_new(barber_shop, "barber.gps", NULL, NULL);
    g_autoptr(GpssStudyPlan) plan = gpss_study_plan_new(study, model, NULL, NULL, NULL);
    g_autoptr(GpssStudyResults) results = gpss_study_run(plan, jobs);
    g_assert(results->points[0].figures[0].estimate.count == runs);
    return g_timer_elapsed(timer, NULL);
}

static gpointer run_half(gpointer data)
{
    time_study("480000", 100, 1);
    return NULL;
}

/* Two studies that share nothing show how much the machine's second core can give. */
static double time_halves(void)
{
    g_autoptr(GTimer) timer = g_timer_new();
    GThread *other = g_thread_new("half", run_half, NULL);
    run_half(NULL);
    g_thread_join(other);
    return g_timer_elapsed(timer, NULL);
}

int main(void)
{
    double shifts[TRIES], alone[TRIES], gains[TRIES], ceilings[TRIES];
    /* The cases take turns, so that all meet the same machine. */
    for (int i = 0; i < TRIES; i++) {
        shifts[i] = time_study("480", 1000, 0);
        alone[i] = time_study("480000", 200, 1);
        gains[i] = alone[i] / time_study("480000", 200, 2);
        ceilings[i] = alone[i] / time_halves();
    }
    double seconds = gsl_stats_median(shifts, 1, TRIES), gain = gsl_stats_median(gains, 1, TRIES);
    printf("1,000 runs of one shift: %.3f s (at most %.0f)\n", seconds, MOST_SECONDS);
    printf("200 runs of 1,000 shifts: %.3f s on one core, %.2f times as fast on two (at least "
           "%.1f)\n",
           gsl_stats_median(alone, 1, TRIES), gain, LEAST_GAIN);
    printf("two separate studies of 100 runs: %.2f times as fast\n",
           gsl_stats_median(ceilings, 1, TRIES));
    return seconds < MOST_SECONDS && gain >= LEAST_GAIN ? 0 : 1;
}
