#include "study/tally.h"

#include "stats/precision.h"
#include "study/seeds.h"

#include <math.h>
#include <string.h>

enum {
    /* A deviation from few runs is rough, so the number of runs that it asks for is neared in
     * steps. */
    MOST_GROWTH = 4
};

static guint hash_draw(gconstpointer key)
{
    const GpssStudyDraw *draw = key;
    return (guint)draw->run * 1021U + (guint)draw->stream;
}

static gboolean draws_equal(gconstpointer a, gconstpointer b)
{
    const GpssStudyDraw *first = a, *second = b;
    return first->run == second->run && first->stream == second->stream;
}

GpssTally *gpss_tally_new(GpssStudyPlan *plan)
{
    GpssTally *tally = g_new(GpssTally, 1);
    *tally = (GpssTally){
        .plan = gpss_study_plan_ref(plan),
        .rows = g_new0(GpssTallyRow, plan->n_points),
        .failures = gpss_study_failures_new(),
        .draws = g_hash_table_new_full(hash_draw, draws_equal, g_free, NULL),
    };
    for (guint i = 0; i < plan->n_points; i++) {
        GpssTallyRow *row = &tally->rows[i];
        row->next = plan->study->wants_key ? GPSS_STUDY_OWN_SEEDS : 0;
        row->wanted = plan->study->runs;
        row->point.model = gpss_study_plan_get_model(plan, i);
        row->point.load = NAN;
        row->point.values = g_array_sized_new(FALSE, FALSE, sizeof(double), plan->n_measures);
        row->point.figures = g_new(GpssStudyFigure, plan->n_measures);
        for (guint measure = 0; measure < plan->n_measures; measure++)
            row->point.figures[measure] = (GpssStudyFigure){.theory = NAN, .own = NAN};
        tally->total += row->wanted - row->next;
        g_queue_push_tail(&tally->waiting, row);
    }
    return tally;
}

void gpss_tally_free(GpssTally *tally)
{
    for (guint i = 0; i < tally->plan->n_points; i++) {
        g_array_unref(tally->rows[i].point.values);
        g_free(tally->rows[i].point.figures);
    }
    g_free(tally->rows);
    g_queue_clear(&tally->waiting);
    g_array_unref(tally->failures);
    g_hash_table_unref(tally->draws);
    g_free(tally->theory_error);
    gpss_study_plan_unref(tally->plan);
    g_free(tally);
}

bool gpss_tally_take(GpssTally *tally, GpssTrial *trial)
{
    GList *link = g_queue_pop_head_link(&tally->waiting);
    if (!link)
        return false;
    GpssTallyRow *row = link->data;
    trial->point = (guint)(row - tally->rows);
    trial->run = row->next++;
    row->under_way++;
    if (row->next < row->wanted)
        g_queue_push_tail_link(&tally->waiting, link);
    else
        g_list_free_1(link);
    return true;
}

static void record_draws(GpssTally *tally, const GpssTrial *trial)
{
    for (guint i = 0; trial->streams && i < trial->streams->len; i++) {
        const GpssStreamUse *use = &g_array_index(trial->streams, GpssStreamUse, i);
        GpssStudyDraw draw = {trial->run, use->stream, use->states};
        tally->rows[trial->point].point.is_random |= use->states > 0;
        GpssStudyDraw *known = g_hash_table_lookup(tally->draws, &draw);
        if (known)
            known->states = MAX(known->states, draw.states);
        else
            g_hash_table_add(tally->draws, g_memdup2(&draw, sizeof draw));
    }
}

static void record_values(GpssStudyPoint *point, const GpssTrial *trial, guint n_measures)
{
    if (trial->run == GPSS_STUDY_OWN_SEEDS) {
        for (guint i = 0; i < n_measures; i++)
            point->figures[i].own = trial->values[i];
        return;
    }
    guint first = (guint)(trial->run - point->first_run) * n_measures;
    while (point->values->len < first + n_measures)
        g_array_append_vals(point->values, &(double){NAN}, 1);
    memcpy(&g_array_index(point->values, double, first), trial->values,
           n_measures * sizeof(double));
    point->n_failed += trial->has_failed;
    point->n_runs += !trial->has_failed;
    point->n_growing += !trial->has_failed && trial->has_growing_queue;
}

/* How many more runs the precision asks for. */
static double count_missing_runs(const GpssStudyPlan *plan, GpssStudyPoint *point)
{
    double missing = 0;
    point->lacks_precision = false;
    for (guint i = 0; plan->study->precision > 0 && i < plan->n_measures; i++) {
        GpssEstimate estimate = gpss_study_point_estimate(point, plan, i);
        double goal = gpss_study_get_half_width(plan->study, estimate.mean);
        double wanted =
            gpss_precision_count_wanted(&estimate, goal, gpss_study_point_may_vary(point, i));
        point->lacks_precision |= !gpss_precision_is_reached(&estimate, goal);
        missing = fmax(missing, wanted - estimate.count);
    }
    return missing;
}

static void end_batch(GpssTally *tally, GpssTallyRow *row)
{
    const GpssStudy *study = tally->plan->study;
    double missing = count_missing_runs(tally->plan, &row->point);
    int32_t wanted =
        (int32_t)fmin(row->wanted + missing, MIN(row->wanted * MOST_GROWTH, study->max_runs));
    row->point.is_complete = wanted <= row->wanted;
    if (row->point.is_complete)
        return;
    row->point.lacks_precision = false;
    tally->total += wanted - row->wanted;
    row->wanted = wanted;
    g_queue_push_tail(&tally->waiting, row);
}

void gpss_tally_enter(GpssTally *tally, const GpssTrial *trial)
{
    record_values(&tally->rows[trial->point].point, trial, tally->plan->n_measures);
    record_draws(tally, trial);
    gpss_study_failures_extend(tally->failures, trial->failures);
    tally->world_faults |= trial->world_faults;
}

void gpss_tally_record(GpssTally *tally, const GpssTrial *trial)
{
    GpssTallyRow *row = &tally->rows[trial->point];
    gpss_tally_enter(tally, trial);
    tally->done++;
    if (--row->under_way == 0 && row->next == row->wanted)
        end_batch(tally, row);
}

void gpss_tally_record_theory(GpssTally *tally, guint point, const GpssStudyTheory *theory,
                              const GError *error)
{
    GpssStudyPoint *found = &tally->rows[point].point;
    found->load = theory->load;
    found->is_unstable = theory->is_unstable;
    for (guint i = 0; i < tally->plan->n_measures; i++)
        found->figures[i].theory = theory->values[i];
    if (error && (!tally->theory_error || point < tally->theory_error_point)) {
        gpss_study_set_text(&tally->theory_error, error->message);
        tally->theory_error_point = point;
    }
}

void gpss_tally_restore(GpssTally *tally, const GpssStudyResults *results)
{
    for (guint i = 0; i < tally->plan->n_points; i++) {
        const GpssStudyPoint *known = &results->points[i];
        GpssStudyPoint *point = &tally->rows[i].point;
        point->first_run = known->first_run;
        point->n_runs = known->n_runs;
        point->n_failed = known->n_failed;
        point->n_growing = known->n_growing;
        point->is_random = known->is_random;
        point->is_complete = known->is_complete;
        point->lacks_precision = known->lacks_precision;
        g_array_append_vals(point->values, known->values->data, known->values->len);
        memcpy(point->figures, known->figures, tally->plan->n_measures * sizeof *point->figures);
    }
    gpss_study_failures_extend(tally->failures, results->failures);
    for (guint i = 0; i < results->draws->len; i++)
        g_hash_table_add(tally->draws, g_memdup2(&g_array_index(results->draws, GpssStudyDraw, i),
                                                 sizeof(GpssStudyDraw)));
    tally->world_faults = results->world_faults;
    tally->search = results->search;
    tally->done = results->is_complete ? tally->total : 0;
}
