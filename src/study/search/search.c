#include "study/search/search.h"

#include "study/search/points.h"
#include "study/search/predict.h"

#include <math.h>

#define SEARCH_SHARE 0.65 /* of the budget; the rest confirms */
#define CLEARLY 2.0       /* standard errors */
#define BEYOND_DOUBT 3.5

enum {
    LEAST_RUNS = 2,
    LEAST_RUNS_TO_ACCEPT = 4,
    MOST_COARSE_RUNS = 8,
    MOST_RUNS = 32,
    LEAST_FRESH_RUNS = 32,
    FINE_GUESSES = 6,
    NOISY_FINALISTS = 3,
    SMALL_GRID = 64,
};

typedef struct {
    GpssSearchPoints points;
    const GpssSearchProblem *problem;
    GpssSearchPoint *best;
    guint scale; /* a step is an input's levels halved so many times, but at least one level */
    guint depth; /* runs at each point */
} Search;

static guint get_step(const Search *self, guint input)
{
    return MAX(1, self->problem->n_levels.of[input] >> self->scale);
}

static bool is_fine(const Search *self)
{
    bool fine = true;
    for (guint i = 0; i < self->problem->n_inputs; i++)
        fine &= get_step(self, i) == 1;
    return fine;
}

static guint get_most_runs(const Search *self)
{
    return is_fine(self) ? MOST_RUNS : MOST_COARSE_RUNS;
}

static double sum_excess(const Search *self, const GpssSearchPoint *point, double errors)
{
    return gpss_search_sum_excess(&self->points, point, GPSS_RUNS_SEARCH, errors);
}

static bool top_up(Search *self, GpssSearchPoint *point, guint n_runs)
{
    return gpss_search_top_up(&self->points, &point, 1, GPSS_RUNS_SEARCH, n_runs);
}

/* Runs it until it clearly meets the limits or clearly fails, or has had its share of runs. */
static bool settle(Search *self, GpssSearchPoint *point)
{
    for (guint n = LEAST_RUNS; top_up(self, point, n); n *= 2) {
        bool is_enough = n >= MAX(self->depth, LEAST_RUNS_TO_ACCEPT);
        /* Two runs say little of their spread, so a near miss gets more as the search deepens. */
        if (sum_excess(self, point, n >= self->depth ? -CLEARLY : -3 * CLEARLY) > 0 ||
            n >= get_most_runs(self) ||
            (is_enough && gpss_search_is_safe(&self->points, point, GPSS_RUNS_SEARCH)))
            return true;
    }
    return false;
}

static bool has_better_objective(Search *self, GpssSearchPoint *point)
{
    if (self->problem->is_known[0])
        return point->known[0] < self->best->known[0];
    for (guint n = self->depth; top_up(self, point, n) && top_up(self, self->best, n); n *= 2) {
        GpssEstimate change = gpss_search_compare(&self->points, point, self->best, 0);
        if (!(change.mean < 0))
            return false;
        if (n >= get_most_runs(self) || change.mean + change.half_width < 0)
            return true;
    }
    return false;
}

/* Moves there if it is better. */
static bool try_point(Search *self, const GpssLevels *levels)
{
    GpssSearchPoint *point = gpss_search_points_get(&self->points, levels);
    if (point == self->best || point->has_failed || point->left_at == self->depth)
        return false;
    double excess = sum_excess(self, self->best, 1);
    bool is_better = excess > 0 ? settle(self, point) && sum_excess(self, point, 1) < excess
                                : sum_excess(self, point, -3 * CLEARLY) == 0 &&
                                      has_better_objective(self, point) && settle(self, point) &&
                                      sum_excess(self, point, 1) == 0;
    if (is_better) {
        self->best->left_at = self->depth;
        self->best = point;
    }
    return is_better;
}

/* The points a step away; with `only_cheaper`, not those whose known objective is no better. */
static GPtrArray *list_neighbours(Search *self, bool only_cheaper)
{
    GPtrArray *neighbours = g_ptr_array_new();
    for (guint i = 0; i < 2 * self->problem->n_inputs; i++) {
        GpssLevels levels = self->best->levels;
        int level = levels.of[i / 2] + (i % 2 ? 1 : -1) * (int)get_step(self, i / 2);
        levels.of[i / 2] = (guint16)CLAMP(level, 0, self->problem->n_levels.of[i / 2] - 1);
        GpssSearchPoint *point = gpss_search_points_get(&self->points, &levels);
        if (point != self->best && (!only_cheaper || point->known[0] < self->best->known[0]))
            g_ptr_array_add(neighbours, point);
    }
    return neighbours;
}

/* GpssSearchSteps to them. A neighbour that is twice over a limit gets no more runs. */
static GArray *measure_steps(Search *self, const GPtrArray *neighbours)
{
    g_autoptr(GPtrArray) hopeful = g_ptr_array_new();
    gpss_search_top_up(&self->points, (GpssSearchPoint **)neighbours->pdata, neighbours->len,
                       GPSS_RUNS_SEARCH, LEAST_RUNS);
    for (guint i = 0; i < neighbours->len; i++)
        if (sum_excess(self, neighbours->pdata[i], -CLEARLY) < 1 + sum_excess(self, self->best, 0))
            g_ptr_array_add(hopeful, neighbours->pdata[i]);
    g_ptr_array_add(hopeful, self->best);
    gpss_search_top_up(&self->points, (GpssSearchPoint **)hopeful->pdata, hopeful->len,
                       GPSS_RUNS_SEARCH, self->depth);

    GArray *steps = g_array_new(FALSE, FALSE, sizeof(GpssSearchStep));
    for (guint i = 0; !self->points.is_spent && i < neighbours->len; i++) {
        const GpssSearchPoint *point = neighbours->pdata[i];
        GpssSearchStep step = {0};
        while (point->levels.of[step.input] == self->best->levels.of[step.input])
            step.input++;
        step.level = point->levels.of[step.input];
        for (guint k = 0; k < self->problem->n_responses; k++)
            step.effects[k] = gpss_search_compare(&self->points, point, self->best, k).mean;
        if (!point->has_failed)
            g_array_append_val(steps, step);
    }
    return steps;
}

/* Effects need not add up, so after the boldest guesses come those that leave room to spare. */
static bool try_guesses(Search *self, const GArray *steps)
{
    static const double shares[] = {1, 0.5, 0.2};
    for (gsize i = 0; i < G_N_ELEMENTS(shares); i++) {
        double room[GPSS_SEARCH_MAX_RESPONSES] = {0};
        for (guint k = 1; k < self->problem->n_responses; k++) {
            GpssEstimate now = gpss_search_estimate(&self->points, self->best, GPSS_RUNS_SEARCH, k);
            room[k] = now.mean < 0 ? -now.mean * shares[i] : -now.mean;
            room[k] -= sum_excess(self, self->best, 1) > 0 ? now.deviation / shares[i] : 0;
        }
        g_autoptr(GArray) guesses =
            gpss_search_predict(&self->best->levels, steps, room, self->problem->n_responses,
                                is_fine(self) && i == 0 ? FINE_GUESSES : 1);
        for (guint k = 0; k < guesses->len; k++)
            if (try_point(self, &g_array_index(guesses, GpssSearchGuess, k).levels))
                return true;
    }
    return false;
}

static bool move_on(Search *self, bool only_cheaper)
{
    g_autoptr(GPtrArray) neighbours = list_neighbours(self, only_cheaper);
    g_autoptr(GArray) steps = measure_steps(self, neighbours);
    bool has_moved = try_guesses(self, steps);
    for (guint i = 0; !has_moved && i < neighbours->len; i++)
        has_moved = try_point(self, &((GpssSearchPoint *)neighbours->pdata[i])->levels);
    return has_moved;
}

static double count_grid(const GpssSearchProblem *problem)
{
    double size = 1;
    for (guint i = 0; i < problem->n_inputs; i++)
        size *= problem->n_levels.of[i];
    return size;
}

/* The model's own values, the middle and two corners; then a small grid whole, or, unless a known
 * objective leads down from a point that works, a scattering. */
static void choose_start(Search *self)
{
    const GpssSearchProblem *problem = self->problem;
    self->best = gpss_search_points_get(&self->points, &problem->start);
    settle(self, self->best);
    GpssLevels levels = {0};
    static const double places[] = {0.5, 1, 0};
    for (gsize k = 0; k < G_N_ELEMENTS(places); k++) {
        for (guint i = 0; i < problem->n_inputs; i++)
            levels.of[i] = (guint16)lround(places[k] * (problem->n_levels.of[i] - 1));
        try_point(self, &levels);
    }
    double size = count_grid(problem);
    bool is_small = size <= SMALL_GRID && size * MOST_COARSE_RUNS <= (double)self->points.budget;
    bool is_led = problem->is_known[0] && sum_excess(self, self->best, 1) == 0;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint k = 0; k < (is_small ? size : is_led ? 0 : 8 + 2 * problem->n_inputs); k++) {
        for (guint i = 0, rest = k; i < problem->n_inputs; rest /= problem->n_levels.of[i++])
            levels.of[i] =
                (guint16)(is_small ? rest % problem->n_levels.of[i]
                                   : (guint)g_rand_int_range(random, 0, problem->n_levels.of[i]));
        try_point(self, &levels);
    }
}

/* Whether it came to rest at single steps before the budget ran out. */
static bool descend(Search *self)
{
    bool has_settled = false;
    while (self->depth <= MOST_RUNS && settle(self, self->best)) {
        bool is_led = self->problem->is_known[0] && sum_excess(self, self->best, 1) == 0;
        if ((is_led && move_on(self, true)) || move_on(self, false))
            continue;
        if (self->points.is_spent)
            break;
        has_settled |= is_fine(self);
        if (is_fine(self))
            self->depth *= 2;
        else
            self->scale++;
    }
    return has_settled;
}

static double get_objective(const Search *self, const GpssSearchPoint *point, GpssRunSet set)
{
    return gpss_search_estimate(&self->points, point, set, 0).mean;
}

static int compare_finalists(gconstpointer a, gconstpointer b, gpointer data)
{
    const Search *self = data;
    double x = gpss_search_compare(&self->points, *(GpssSearchPoint *const *)a, self->best, 0).mean;
    double y = gpss_search_compare(&self->points, *(GpssSearchPoint *const *)b, self->best, 0).mean;
    return (x > y) - (x < y);
}

/* Those whose means meet the limits, the best first. A noisy objective that rests on fewer runs
 * than the last comparisons may be mere luck. */
static GPtrArray *list_finalists(Search *self)
{
    GPtrArray *finalists = g_ptr_array_new();
    guint least = self->problem->is_known[0] ? LEAST_RUNS : MAX(LEAST_RUNS, self->depth / 2);
    for (guint i = 0; i < self->points.list->len; i++) {
        GpssSearchPoint *point = self->points.list->pdata[i];
        guint n_runs = gpss_search_count_runs(&self->points, point, GPSS_RUNS_SEARCH);
        if (n_runs >= (point == self->best ? LEAST_RUNS : least) && sum_excess(self, point, 0) == 0)
            g_ptr_array_add(finalists, point);
    }
    g_ptr_array_sort_with_data(finalists, compare_finalists, self);
    return finalists;
}

/* Doubles its fresh runs until they decide, while as many again are left for the next finalist.
 * Each look gives luck another chance, so only a wide margin ends them early (Haybittle's rule). */
static void run_afresh(Search *self, GpssSearchPoint *point, guint least)
{
    GpssSearchPoints *points = &self->points;
    for (guint n = least; gpss_search_top_up(points, &point, 1, GPSS_RUNS_FRESH, n); n *= 2)
        if ((gpss_search_is_safe(points, point, GPSS_RUNS_FRESH) &&
             gpss_search_sum_excess(points, point, GPSS_RUNS_FRESH, BEYOND_DOUBT) == 0) ||
            gpss_search_sum_excess(points, point, GPSS_RUNS_FRESH, 0) > 0 ||
            2 * n > GPSS_SEARCH_FIRST_RUN ||
            points->n_runs + n + MAX(n / 2, 2 * least) > points->budget)
            return;
}

static GpssSearchVerdict confirm(Search *self)
{
    GpssSearchPoints *points = &self->points;
    points->budget = self->problem->budget;
    points->is_spent = false;
    g_autoptr(GPtrArray) finalists = list_finalists(self);
    guint wanted = self->problem->is_known[0] ? 1 : NOISY_FINALISTS;
    guint least = (guint)CLAMP((points->budget - points->n_runs) / (wanted + 1), LEAST_RUNS,
                               wanted == 1 ? LEAST_FRESH_RUNS : 2 * LEAST_FRESH_RUNS);
    GpssSearchPoint *safe = NULL, *barely = NULL;
    for (guint i = 0; wanted > 0 && !points->is_spent && i < finalists->len; i++) {
        GpssSearchPoint *point = finalists->pdata[i];
        /* The last runs are not for a doubtful one. */
        if (points->n_runs + 3 * (int64_t)least > points->budget && i + 1 < finalists->len &&
            point != self->best && !gpss_search_is_safe(points, point, GPSS_RUNS_SEARCH))
            continue;
        run_afresh(self, point, least);
        if (gpss_search_count_runs(points, point, GPSS_RUNS_FRESH) == 0 ||
            gpss_search_sum_excess(points, point, GPSS_RUNS_FRESH, 0) > 0)
            continue;
        barely = barely ? barely : point;
        if (!gpss_search_is_safe(points, point, GPSS_RUNS_FRESH))
            continue;
        wanted--;
        if (!safe || get_objective(self, point, GPSS_RUNS_FRESH) <
                         get_objective(self, safe, GPSS_RUNS_FRESH))
            safe = point;
    }
    self->best = safe ? safe : barely ? barely : self->best;
    return safe                 ? GPSS_SEARCH_CONFIRMED
           : points->is_stopped ? GPSS_SEARCH_STOPPED
           : barely             ? GPSS_SEARCH_BARELY
                                : GPSS_SEARCH_NOTHING;
}

GpssSearchOutcome gpss_search(const GpssSearchProblem *problem)
{
    Search self = {.problem = problem, .scale = 2, .depth = LEAST_RUNS};
    gpss_search_points_init(&self.points, problem);
    self.points.budget = (int64_t)(SEARCH_SHARE * (double)problem->budget);
    choose_start(&self);
    GpssSearchOutcome outcome = {.has_settled = descend(&self)};
    outcome.verdict = confirm(&self);
    outcome.levels = self.best->levels;
    outcome.n_runs = self.points.n_runs;
    for (guint i = 0; i < self.points.list->len; i++)
        outcome.n_points +=
            gpss_search_count_runs(&self.points, self.points.list->pdata[i], GPSS_RUNS_SEARCH) > 0;
    gpss_search_points_clear(&self.points);
    return outcome;
}
