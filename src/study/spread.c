#include "study/spread.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/lists.h"
#include "base/number.h"
#include "lang/edit.h"
#include "replay/entities.h"
#include "report/findings.h"
#include "stats/fit/sample.h"
#include "study/entities.h"
#include "study/expression.h"

#include <math.h>

const char *const gpss_spread_functions[GPSS_N_SPREADS] = {"Percentile", "Within"};

/* Checking */

bool gpss_spread_check_percent(double percent, GError **error)
{
    return percent == 0 || (percent >= 1 && percent <= 100) ||
           gpss_refuse(error, _("A percentile is given in per cent, such as 90, not %s."),
                       gpss_number_brief(percent, 6).text);
}

static bool has_entity(const GpssModel *model, const GpssNames *names, GpssSna sna,
                       const GpssExpr *which)
{
    return !gpss_study_lacks_entity(
        model, names, &(GpssExpr){GPSS_EXPR_SNA, .sna = sna, .n_args = 1, .args = &which});
}

static char *write_source(const GpssModel *model, const char *sna, const GpssExpr *which)
{
    return gpss_expr_is_name(which)
               ? g_strconcat(sna, "$", gpss_model_spell(model, which->text), NULL)
               : g_strconcat(sna, gpss_number_fixed(which->number, 0).text, NULL);
}

static const char *get_label(const char *source)
{
    return source + (source[2] == '$' ? 3 : 2);
}

static char *find_source(const GpssModel *model, const GpssExpr *given, GError **error)
{
    bool says_table = gpss_expr_is_sna(given, GPSS_SNA_TB);
    bool says_queue = gpss_expr_is_sna(given, GPSS_SNA_QT);
    const GpssExpr *which = (says_table || says_queue) && !given->indirect ? given->args[0] : given;
    if (!gpss_expr_is_name(which) && which->kind != GPSS_EXPR_INTEGER)
        return gpss_refuse(error, _("Give the name of a table or a queue first, as in "
                                    "Percentile(Line,90) or Within(Line,5)."));
    g_autoptr(GpssNames) names = gpss_names_new(model);
    g_autofree char *as_table = write_source(model, "TB", which);
    g_autofree char *as_queue = write_source(model, "QT", which);
    const GpssStatement *table =
        says_queue ? NULL : gpss_names_find_definition(names, GPSS_ENTITY_TABLE, which);
    const GpssName *name = gpss_expr_is_name(which) ? gpss_names_find(names, which->text) : NULL;
    bool is_queue = !says_table && has_entity(model, names, GPSS_SNA_QT, which);
    /* Where a block computes its queue, any name might be one. */
    if (table && is_queue && (!name || name->entities >> GPSS_ENTITY_QUEUE & 1) &&
        !(table->verb == GPSS_VERB_QTABLE && gpss_expr_equal(table->operands[0], which)))
        gpss_refuse(error,
                    _("A table and a queue have that name. Write %s for the table, or %s "
                      "for the queue."),
                    as_table, as_queue);
    else if (table || is_queue)
        return table ? g_steal_pointer(&as_table) : g_steal_pointer(&as_queue);
    else
        gpss_refuse(error, _("The model has no table or queue %s. Check the spelling."),
                    get_label(as_table));
    return NULL;
}

char *gpss_spread_check_call(const GpssModel *model, const GpssExpr *call, GpssSpread spread,
                             GError **error)
{
    if (call->n_args != 2)
        return gpss_refuse(error, _("Give a table or a queue, and one number, as in "
                                    "Percentile(Line,90) or Within(Line,7.5)."));
    if (spread == GPSS_SPREAD_PERCENTILE && gpss_expr_is_number(call->args[1]) &&
        !gpss_spread_check_percent(call->args[1]->number, error))
        return NULL;
    return find_source(model, call->args[0], error);
}

/* Replacing the calls */

typedef struct {
    GpssSpread spread;
    const char *source;   /* TB$Stay or QT$Line */
    const char *argument; /* its own calls are replaced already */
} Call;

/* NULL after an error. */
typedef char *(*CallFunc)(const Call *call, gpointer data, GError **error);

typedef struct {
    const GpssModel *model;
    CallFunc replace;
    gpointer data;
    GError **error;
} Replacing;

static char *replace_calls(const Replacing *replacing, const char *expression);

static bool replace_in(const Replacing *replacing, const GpssModel *parsed, const GpssExpr *expr,
                       GpssEdits *edits)
{
    int spread =
        gpss_study_find_function(replacing->model, expr, gpss_spread_functions, GPSS_N_SPREADS);
    if (spread < 0) {
        bool done = true;
        for (int32_t i = 0; done && i < expr->n_args; i++)
            done = replace_in(replacing, parsed, expr->args[i], edits);
        return done;
    }
    g_autofree char *source = gpss_model_dup_text(parsed, expr->args[0]->span);
    g_autofree char *written = gpss_model_dup_text(parsed, expr->args[1]->span);
    g_autofree char *argument = replace_calls(replacing, written);
    g_autofree char *text = argument ? replacing->replace(&(Call){spread, source, argument},
                                                          replacing->data, replacing->error)
                                     : NULL;
    if (text)
        gpss_edits_replace(edits, expr->span, text);
    return text;
}

static char *replace_calls(const Replacing *replacing, const char *expression)
{
    g_autoptr(GpssModel) parsed =
        gpss_model_new_expression(expression, &replacing->model->settings);
    if (parsed->n_errors)
        return g_strdup(expression);
    g_autoptr(GpssEdits) edits = gpss_edits_new(parsed);
    return replace_in(replacing, parsed, parsed->commands[0]->operands[0], edits)
               ? gpss_edits_apply(edits, 0)
               : NULL;
}

static char *write_stand_in(const Call *call, gpointer data, GError **error)
{
    return g_strdup_printf("(%s+(%s))", call->source, call->argument);
}

char *gpss_spread_dup_stand_in(const GpssModel *model, const char *expression)
{
    return replace_calls(&(Replacing){model, write_stand_in}, expression);
}

/* Gathering */

typedef struct {
    char *text; /* as in a Call */
    GpssEntityKind kind;
    GpssWatch *watch; /* of its name */
    int32_t number;   /* 0 until the run gives the name one */
    GpssSample *sample;
    bool is_finished;
} Source;

struct GpssSpreadReader {
    const GpssModel *model;
    GArray *sources;
    bool serves[GPSS_STUDY_MAX_MEASURES];
    guint n_calls;
    GpssSim *sim;
    GHashTable *heard; /* the entities that have had a value, while a source lacks its number */
    GpssSnapshot *end;
};

static void clear_source(gpointer data)
{
    Source *source = data;
    g_free(source->text);
    g_clear_pointer(&source->watch, gpss_watch_free);
    g_clear_pointer(&source->sample, gpss_sample_unref);
}

static Source *get_source(GpssSpreadReader *reader, const char *text)
{
    for (guint i = 0; i < reader->sources->len; i++) {
        if (g_str_equal(g_array_index(reader->sources, Source, i).text, text))
            return &g_array_index(reader->sources, Source, i);
    }
    Source source = {g_strdup(text), *text == 'T' ? GPSS_ENTITY_TABLE : GPSS_ENTITY_QUEUE};
    g_array_append_val(reader->sources, source);
    return &g_array_index(reader->sources, Source, reader->sources->len - 1);
}

static char *note_call(const Call *call, gpointer data, GError **error)
{
    GpssSpreadReader *reader = data;
    get_source(reader, call->source);
    reader->n_calls++;
    return g_strdup("0");
}

GpssSpreadReader *gpss_spread_reader_new(const GpssModel *model, char *const *expressions,
                                         guint count)
{
    GpssSpreadReader *reader = g_new(GpssSpreadReader, 1);
    *reader = (GpssSpreadReader){model, gpss_array_new(sizeof(Source), clear_source),
                                 .heard = g_hash_table_new(NULL, NULL)};
    for (guint i = 0; i < count; i++) {
        guint before = reader->n_calls;
        g_free(replace_calls(&(Replacing){model, note_call, reader}, expressions[i]));
        reader->serves[i] = reader->n_calls > before;
    }
    if (!reader->n_calls)
        g_clear_pointer(&reader, gpss_spread_reader_free);
    return reader;
}

void gpss_spread_reader_free(GpssSpreadReader *reader)
{
    g_array_unref(reader->sources);
    g_hash_table_unref(reader->heard);
    g_clear_pointer(&reader->end, gpss_snapshot_unref);
    g_free(reader);
}

bool gpss_spread_reader_serves(const GpssSpreadReader *reader, guint index)
{
    return reader && reader->serves[index];
}

/* Names get their numbers as the run goes, at the latest when their entity has its first value. */
static void find_numbers(GpssSpreadReader *reader)
{
    for (guint i = 0; i < reader->sources->len; i++) {
        Source *source = &g_array_index(reader->sources, Source, i);
        if (!source->watch)
            source->watch = gpss_watch_new_operand(reader->sim, get_label(source->text), NULL);
        GpssValue value;
        if (source->watch && gpss_watch_evaluate(source->watch, reader->sim, 0, &value, NULL))
            source->number = (int32_t)CLAMP(value.number, 0, INT32_MAX);
    }
}

static void observed_cb(GpssEntityKind kind, int32_t number, double value, double weight,
                        gpointer data)
{
    GpssSpreadReader *reader = data;
    for (guint i = 0; i < reader->sources->len; i++) {
        Source *source = &g_array_index(reader->sources, Source, i);
        if (source->kind != kind)
            continue;
        if (!source->number &&
            g_hash_table_add(reader->heard,
                             GINT_TO_POINTER(kind == GPSS_ENTITY_QUEUE ? -number : number)))
            find_numbers(reader);
        if (source->number == number)
            gpss_sample_add(source->sample, value, weight);
    }
}

static void start_over_cb(GpssSim *sim, bool cleared, gpointer data)
{
    GpssSpreadReader *reader = data;
    g_hash_table_remove_all(reader->heard);
    for (guint i = 0; i < reader->sources->len; i++) {
        Source *source = &g_array_index(reader->sources, Source, i);
        g_clear_pointer(&source->sample, gpss_sample_unref);
        source->sample = gpss_sample_new_unordered();
        source->number = 0;
        source->is_finished = false;
    }
}

void gpss_spread_reader_attach(GpssSpreadReader *reader, GpssSim *sim, GpssSimHost *host)
{
    reader->sim = sim;
    g_clear_pointer(&reader->end, gpss_snapshot_unref);
    start_over_cb(sim, true, reader);
    host->observed = observed_cb;
    host->reset = start_over_cb;
    host->data = reader;
}

/* Reading */

/* Whether the values that were heard are those that the report counts. */
static bool check_source(const GpssSnapshot *end, const Source *source, GError **error)
{
    double total = gpss_sample_get_moments(source->sample).total;
    const void *entity = gpss_snapshot_find_entity(end, source->kind, source->number);
    const GpssTableInfo *table = source->kind == GPSS_ENTITY_TABLE ? entity : NULL;
    if (table && total > table->total * (1 + 1e-9))
        return gpss_refuse(
            error, _("The table %s was declared anew during the run. Put a RESET after that."),
            get_label(source->text));
    const GpssQueueInfo *queue =
        table ? gpss_snapshot_find_entity(end, GPSS_ENTITY_QUEUE, table->queue)
        : source->kind == GPSS_ENTITY_QUEUE ? entity
                                            : NULL;
    if (queue && gpss_queue_has_other_waits(queue, total)) {
        g_autofree char *reason = gpss_queue_explain_unknown_waits(queue, total);
        return gpss_refuse(error, "%s", reason);
    }
    if (total > 0)
        return true;
    return gpss_refuse(error,
                       source->kind == GPSS_ENTITY_QUEUE
                           ? _("No transaction has left the queue %s, so no wait is known.")
                           : _("The table %s was given no value."),
                       get_label(source->text));
}

static char *write_value(const Call *call, gpointer data, GError **error)
{
    GpssSpreadReader *reader = data;
    Source *source = get_source(reader, call->source);
    double argument = gpss_study_evaluate(reader->sim, call->argument, NULL, error);
    if (isnan(argument) || !check_source(reader->end, source, error) ||
        (call->spread == GPSS_SPREAD_PERCENTILE && !gpss_spread_check_percent(argument, error)))
        return NULL;
    if (!source->is_finished)
        gpss_sample_finish(source->sample);
    source->is_finished = true;
    double value = call->spread == GPSS_SPREAD_PERCENTILE
                       ? gpss_sample_quantile(source->sample, argument / 100)
                       : gpss_sample_count_up_to(source->sample, argument) /
                             gpss_sample_get_moments(source->sample).total;
    return g_strdup_printf("(%s)", gpss_number_exact(value).text);
}

double gpss_spread_reader_evaluate(GpssSpreadReader *reader, const char *expression, GError **error)
{
    if (!reader->end) {
        reader->end = gpss_sim_snapshot(reader->sim, GPSS_SNAPSHOT_LIGHT);
        find_numbers(reader);
    }
    g_autofree char *text =
        replace_calls(&(Replacing){reader->model, write_value, reader, error}, expression);
    return text ? gpss_study_evaluate(reader->sim, text, NULL, error) : NAN;
}
