#include "study/suggestions.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "base/number.h"
#include "lang/outcomes.h"
#include "lang/shifts.h"
#include "report/measure.h"

#include <math.h>

enum {
    MOST_USUAL_OUTCOMES = 8,
    MOST_USUAL_TABLES = 4,
    USUAL_PERCENTILE = 90,
};

static const struct {
    GpssEntityKind entity;
    bool is_usual;
    const char *title, *sna, *scale;
} figures[] = {
    {GPSS_ENTITY_FACILITY, true, NC_("measure", "Utilisation"), "FR", "/1000"},
    {GPSS_ENTITY_STORAGE, true, NC_("measure", "Utilisation"), "SR", "/1000"},
    {GPSS_ENTITY_QUEUE, true, NC_("measure", "Wait"), "QT", ""},
    {GPSS_ENTITY_STORAGE, false, NC_("measure", "Mean in use"), "SA", ""},
    {GPSS_ENTITY_QUEUE, false, NC_("measure", "Mean length"), "QA", ""},
    {GPSS_ENTITY_QUEUE, false, NC_("measure", "Greatest length"), "QM", ""},
    {GPSS_ENTITY_TABLE, false, NC_("measure", "Mean"), "TB", ""},
    {GPSS_ENTITY_SAVEVALUE, false, NC_("measure", "Value"), "X", ""},
    {GPSS_ENTITY_VARIABLE, false, NC_("measure", "Value"), "V", ""},
    {GPSS_ENTITY_BLOCK, false, NC_("measure", "Entries"), "N", ""},
};

void gpss_suggested_measure_clear(gpointer data)
{
    GpssSuggestedMeasure *measure = data;
    g_free(measure->name);
    g_free(measure->expression);
}

/* The mean number of transactions in a queue, or the utilisation of a server; NAN if none came. */
static double find_load(const GpssSnapshot *trial, const GpssStudyEntity *entity)
{
    for (int32_t i = 0; entity->kind == GPSS_ENTITY_FACILITY && i < trial->n_facilities; i++)
        if (g_str_equal(trial->facilities[i].entity.title, entity->name))
            return trial->facilities[i].utilisation;
    for (int32_t i = 0; entity->kind == GPSS_ENTITY_STORAGE && i < trial->n_storages; i++)
        if (g_str_equal(trial->storages[i].entity.title, entity->name) &&
            trial->storages[i].entries)
            return trial->storages[i].utilisation;
    for (int32_t i = 0; entity->kind == GPSS_ENTITY_QUEUE && i < trial->n_queues; i++)
        if (g_str_equal(trial->queues[i].entity.title, entity->name))
            return trial->queues[i].average_content;
    return NAN;
}

/* A hundred numbered facilities must not crowd out a named queue, unless nothing comes to it. */
static double weigh(const GpssSnapshot *trial, const GpssStudyEntity *entity)
{
    if (entity->is_computed)
        return -1;
    double load = trial ? find_load(trial, entity) : 0;
    return isnan(load) ? -2 : load;
}

static void suggest_figures(GArray *measures, const GArray *entities, bool of_computed,
                            const GpssSnapshot *trial)
{
    for (gsize i = 0; i < G_N_ELEMENTS(figures); i++) {
        const char *title = g_dpgettext2(GETTEXT_PACKAGE, "measure", figures[i].title);
        for (guint k = 0; k < entities->len; k++) {
            const GpssStudyEntity *entity = &g_array_index(entities, GpssStudyEntity, k);
            if (entity->kind != figures[i].entity || entity->is_computed != of_computed)
                continue;
            GpssSuggestedMeasure suggestion = {
                entity->kind, figures[i].is_usual, g_strconcat(title, " ", entity->name, NULL),
                g_strconcat(figures[i].sna, g_ascii_isdigit(*entity->name) ? "" : "$", entity->name,
                            figures[i].scale, NULL),
                figures[i].is_usual ? weigh(trial, entity) : 0};
            g_array_append_val(measures, suggestion);
        }
    }
}

GpssSuggestedMeasure gpss_suggest_spread(const GArray *entities, guint index, GpssSpread spread,
                                         double argument)
{
    const GpssStudyEntity *entity = &g_array_index(entities, GpssStudyEntity, index);
    bool is_queue = entity->kind == GPSS_ENTITY_QUEUE, is_number = g_ascii_isdigit(*entity->name);
    bool has_namesake = false;
    for (guint i = 0; i < entities->len; i++) {
        const GpssStudyEntity *other = &g_array_index(entities, GpssStudyEntity, i);
        has_namesake |= other->kind == (is_queue ? GPSS_ENTITY_TABLE : GPSS_ENTITY_QUEUE) &&
                        g_str_equal(other->name, entity->name);
    }
    g_autofree char *source =
        has_namesake || is_number
            ? g_strconcat(is_queue ? "QT" : "TB", is_number ? "" : "$", entity->name, NULL)
            : g_strdup(entity->name);
    GpssNumberText number = gpss_number_brief(argument, 9);
    return (GpssSuggestedMeasure){
        entity->kind, false,
        spread == GPSS_SPREAD_PERCENTILE
            ? g_strdup_printf("P%s %s", number.text, source)
            /* Translators: the name of a measure, as in "Share Line up to 5". */
            : g_strdup_printf(_("Share %s up to %s"), source, number.text),
        g_strdup_printf("%s(%s,%s)", gpss_spread_functions[spread], source,
                        gpss_number_exact(argument).text)};
}

/* A TABLE is the author's own choice of what matters. A QTABLE repeats its queue's wait. */
static void favour_tables(GArray *measures, const GpssModel *model)
{
    for (int32_t i = 0, count = 0; i < model->n_commands && count < MOST_USUAL_TABLES; i++) {
        const GpssStatement *command = model->commands[i];
        if (command->verb != GPSS_VERB_TABLE || !command->label)
            continue;
        g_autofree char *mean = g_strconcat("TB$", gpss_model_spell(model, command->label), NULL);
        for (guint k = 0; k < measures->len; k++) {
            GpssSuggestedMeasure *measure = &g_array_index(measures, GpssSuggestedMeasure, k);
            measure->is_usual |= g_str_equal(measure->expression, mean);
        }
        count++;
    }
}

static void suggest_percentiles(GArray *measures, const GArray *entities)
{
    for (guint i = 0; i < entities->len; i++) {
        if (!gpss_study_entity_has_values(&g_array_index(entities, GpssStudyEntity, i)))
            continue;
        GpssSuggestedMeasure suggestion =
            gpss_suggest_spread(entities, i, GPSS_SPREAD_PERCENTILE, USUAL_PERCENTILE);
        g_array_append_val(measures, suggestion);
    }
}

/* Which outcomes a fresh study has. Of too many losses, those are the largest in the trial. One
 * that nothing came to has no value, and is taken only if all are so. */
static bool *choose_outcomes(const GArray *outcomes, const GpssSnapshot *trial)
{
    bool *chosen = g_new(bool, outcomes->len);
    g_autofree double *shares = g_new(double, outcomes->len);
    guint n_losses = 0, n_reached = 0;
    for (guint i = 0; i < outcomes->len; i++) {
        const GpssOutcome *outcome = &g_array_index(outcomes, GpssOutcome, i);
        chosen[i] = outcome->ordinal <= MOST_USUAL_OUTCOMES;
        if (trial && outcome->kind == GPSS_OUTCOME_LOST) {
            shares[n_losses] = gpss_outcome_evaluate(outcome, trial);
            n_reached += !isnan(shares[n_losses++]);
        }
    }
    for (guint i = 0; n_losses > MOST_USUAL_OUTCOMES && n_reached > 0 && i < n_losses; i++) {
        guint rank = 0;
        for (guint k = 0; k < n_losses && rank < MOST_USUAL_OUTCOMES; k++)
            rank += k < i ? shares[k] >= shares[i] : shares[k] > shares[i];
        chosen[i] = !isnan(shares[i]) && rank < MOST_USUAL_OUTCOMES;
    }
    return chosen;
}

static void suggest_outcomes(GArray *measures, const GArray *outcomes, const GpssSnapshot *trial)
{
    g_autofree bool *chosen = choose_outcomes(outcomes, trial);
    for (guint i = 0; i < outcomes->len; i++) {
        const GpssOutcome *outcome = &g_array_index(outcomes, GpssOutcome, i);
        GpssSuggestedMeasure suggestion = {GPSS_SUGGESTED_OUTCOME, chosen[i],
                                           g_strdup(outcome->title), g_strdup(outcome->call)};
        g_array_append_val(measures, suggestion);
    }
}

/* The plain utilisation counts the units that a shift holds as busy. */
static void disfavour_utilisation(GArray *measures, GpssEntityKind kind, const char *server)
{
    g_autofree char *plain =
        g_strconcat(kind == GPSS_ENTITY_STORAGE ? "SR" : "FR", g_ascii_isdigit(*server) ? "" : "$",
                    server, "/1000", NULL);
    for (guint i = 0; i < measures->len; i++) {
        GpssSuggestedMeasure *measure = &g_array_index(measures, GpssSuggestedMeasure, i);
        if (measure->entity == kind && g_ascii_strcasecmp(measure->expression, plain) == 0)
            measure->is_usual = false;
    }
}

static void suggest_duties(GArray *measures, const GpssModel *model)
{
    g_autofree bool *shifts = gpss_model_mark_shifts(model);
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int32_t i = 0; shifts && i < model->n_blocks; i++) {
        const GpssExpr *server = model->blocks[i]->operands[0];
        GpssEntityKind kind = gpss_verb_get_server_kind(model->blocks[i]->verb);
        if (!shifts[i + 1] || !kind || !gpss_expr_is_plain(server))
            continue;
        char *name =
            g_strdup(gpss_expr_is_name(server) ? gpss_model_spell(model, server->text)
                                               : gpss_number_fixed(server->number, 0).text);
        if (!g_hash_table_add(listed, name))
            continue;
        disfavour_utilisation(measures, kind, name);
        GpssUserMeasure measure = gpss_duty_measure_new(name);
        GpssSuggestedMeasure suggestion = {kind, true, measure.name, measure.expression, 1};
        g_array_append_val(measures, suggestion);
    }
}

GArray *gpss_suggest_measures(GpssModel *model, GpssFiles *files, const GArray *own)
{
    GArray *measures = gpss_array_new(sizeof(GpssSuggestedMeasure), gpss_suggested_measure_clear);
    for (guint i = 0; i < own->len; i++) {
        const GpssUserMeasure *measure = &g_array_index(own, GpssUserMeasure, i);
        GpssSuggestedMeasure suggestion = {GPSS_ENTITY_NONE, true, g_strdup(measure->name),
                                           g_strdup(measure->expression)};
        g_array_append_val(measures, suggestion);
    }
    g_autoptr(GArray) entities = gpss_study_list_entities(model, files);
    g_autoptr(GArray) outcomes = gpss_model_list_outcomes(model);
    bool is_crowded = outcomes->len > MOST_USUAL_OUTCOMES ||
                      own->len + outcomes->len + entities->len > GPSS_STUDY_MAX_MEASURES;
    g_autoptr(GpssSnapshot) trial = is_crowded ? gpss_study_glimpse(model, files) : NULL;
    suggest_figures(measures, entities, false, trial);
    suggest_duties(measures, model);
    suggest_outcomes(measures, outcomes, trial);
    suggest_figures(measures, entities, true, trial);
    favour_tables(measures, model);
    suggest_percentiles(measures, entities);
    return measures;
}

/* About the system as a whole, rather than one of its many servers and queues. */
static bool is_overall(const GpssSuggestedMeasure *measure)
{
    return measure->entity == GPSS_ENTITY_NONE || measure->entity == GPSS_ENTITY_TABLE ||
           measure->entity == GPSS_SUGGESTED_OUTCOME;
}

static void add_usual(GpssStudy *study, const GpssSuggestedMeasure *measure)
{
    if (measure->is_usual && study->measures->len < GPSS_STUDY_MAX_MEASURES &&
        gpss_study_find_measure(study, measure->name) < 0)
        gpss_study_add_measure(study, measure->name, measure->expression)->quantity =
            gpss_study_guess_quantity(measure->expression);
}

void gpss_study_add_usual_measures(GpssStudy *study, const GArray *suggested)
{
    const GpssSuggestedMeasure *measures = (const GpssSuggestedMeasure *)suggested->data;
    guint n_wanted = study->measures->len;
    for (guint i = 0; i < suggested->len; i++)
        n_wanted += measures[i].is_usual;
    for (guint i = 0; n_wanted > GPSS_STUDY_MAX_MEASURES && i < suggested->len; i++) {
        if (is_overall(&measures[i]))
            add_usual(study, &measures[i]);
    }
    guint room = GPSS_STUDY_MAX_MEASURES - MIN(study->measures->len, GPSS_STUDY_MAX_MEASURES);
    for (guint i = 0; n_wanted > GPSS_STUDY_MAX_MEASURES && i < suggested->len; i++) {
        guint rank = 0;
        for (guint k = 0; measures[i].is_usual && k < suggested->len; k++)
            rank += measures[k].is_usual && !is_overall(&measures[k]) &&
                    (k < i ? measures[k].weight >= measures[i].weight
                           : measures[k].weight > measures[i].weight);
        if (rank < room)
            add_usual(study, &measures[i]);
    }
    for (guint i = 0; i < suggested->len; i++)
        add_usual(study, &measures[i]);
}
