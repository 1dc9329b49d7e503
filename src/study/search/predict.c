#include "study/search/predict.h"

#include <math.h>

#define MOST_COMBINATIONS 1e5

typedef struct {
    const GArray *steps;
    const double *room;
    guint n_responses, count;
    GpssSearchGuess centre;
    GArray *best;
} Predictor;

static bool is_better(const GpssSearchGuess *a, const GpssSearchGuess *b)
{
    return a->excess < b->excess || (a->excess == b->excess && a->objective < b->objective);
}

static GpssSearchGuess judge(const Predictor *self, const GpssLevels *levels, const double *changes)
{
    GpssSearchGuess guess = {*levels, 0, changes[0]};
    for (guint i = 1; i < self->n_responses; i++)
        guess.excess += fmax(0, changes[i] - self->room[i]);
    return guess;
}

static void offer(Predictor *self, const GpssSearchGuess *guess)
{
    guint place = self->best->len;
    while (place > 0 && is_better(guess, &g_array_index(self->best, GpssSearchGuess, place - 1)))
        place--;
    if (place == self->count || !is_better(guess, &self->centre))
        return;
    g_array_insert_vals(self->best, place, guess, 1);
    g_array_set_size(self->best, MIN(self->best->len, self->count));
}

static void combine(Predictor *self, guint first, guint left, const GpssLevels *levels,
                    const double *changes)
{
    for (guint i = first; left > 0 && i < self->steps->len; i++) {
        const GpssSearchStep *step = &g_array_index(self->steps, GpssSearchStep, i);
        if (levels->of[step->input] != self->centre.levels.of[step->input])
            continue;
        GpssLevels next = *levels;
        next.of[step->input] = step->level;
        double sums[GPSS_SEARCH_MAX_RESPONSES] = {0};
        for (guint k = 0; k < self->n_responses; k++)
            sums[k] = changes[k] + step->effects[k];
        GpssSearchGuess guess = judge(self, &next, sums);
        offer(self, &guess);
        combine(self, i + 1, left - 1, &next, sums);
    }
}

/* With many inputs, only a few can change at once. */
static guint count_changes_allowed(guint n_steps)
{
    double ways = 1, total = 0;
    for (guint n = 0; 2 * n < n_steps; n++) {
        ways *= (n_steps - 2.0 * n) / (n + 1);
        total += ways;
        if (total > MOST_COMBINATIONS)
            return n;
    }
    return n_steps <= 16 ? n_steps : n_steps / 2;
}

GArray *gpss_search_predict(const GpssLevels *centre, const GArray *steps, const double *room,
                            guint n_responses, guint count)
{
    Predictor self = {steps, room, n_responses, count,
                      .best = g_array_new(FALSE, FALSE, sizeof(GpssSearchGuess))};
    const double none[GPSS_SEARCH_MAX_RESPONSES] = {0};
    self.centre = judge(&self, centre, none);
    combine(&self, 0, count_changes_allowed(steps->len), centre, none);
    return self.best;
}
