/* The time of 1,000 runs of one shift at a barber's, and what a second core gains. */
#include "study/runner.h"

#include <math.h>
#include <stdio.h>

#define MOST_SECONDS 1.0
#define LEAST_GAIN 1.8

enum {
    TRIES = 21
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
    g_autoptr(GpssStudyResults) results = gpss_study_run(plan, jobs, NULL);
    g_assert(results->points[0].figures[0].estimate.count == runs);
    return g_timer_elapsed(timer, NULL);
}

int main(void)
{
    double shifts = INFINITY, alone = INFINITY, together = INFINITY;
    /* The cases take turns, so that all meet the same machine. */
    for (int i = 0; i < TRIES; i++) {
        shifts = fmin(shifts, time_study("480", 1000, 0));
        alone = fmin(alone, time_study("480000", 200, 1));
        together = fmin(together, time_study("480000", 200, 2));
    }
    printf("1,000 runs of one shift: %.3f s (at most %.0f)\n", shifts, MOST_SECONDS);
    printf("200 runs of 1,000 shifts: %.3f s on one core, %.3f s on two: %.2f times as fast (at "
           "least %.1f)\n",
           alone, together, alone / together, LEAST_GAIN);
    return shifts < MOST_SECONDS && alone / together >= LEAST_GAIN ? 0 : 1;
}
