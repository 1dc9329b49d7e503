#include "app/document/suggestions.h"

#include "base/number.h"
#include "lang/names.h"
#include "project/measures.h"
#include "study/replications.h"

#include <math.h>

enum {
    USUAL_RUNS = 20,
    MOST_SUGGESTIONS = 200,
    FEW = 5, /* a whole number up to this is taken for a count of servers or a choice */
};

GArray *wb_suggest_measures(WbDocument *document)
{
    g_autoptr(GArray) own = gpss_project_dup_measures(wb_document_get_project(document));
    g_autoptr(GpssFiles) files = wb_document_new_files(document);
    return gpss_suggest_measures(wb_document_get_model(document), files, own);
}

GpssStudy *wb_suggest_study(WbDocument *document, const char *name)
{
    GpssStudy *study = gpss_study_new(name);
    study->runs = USUAL_RUNS;
    g_autoptr(GArray) measures = wb_suggest_measures(document);
    gpss_study_add_usual_measures(study, measures);
    return study;
}

GpssStudy *wb_suggest_replications(WbDocument *document, const char *path, GError **error)
{
    g_autoptr(GpssFiles) files = wb_document_new_files(document);
    GpssStudy *study =
        gpss_study_load_replications(wb_document_translate(document), files, path, NULL, error);
    if (!study)
        return NULL;
    g_autoptr(GArray) measures = wb_suggest_measures(document);
    for (guint i = 0; i < measures->len; i++) {
        const GpssSuggestedMeasure *known = &g_array_index(measures, GpssSuggestedMeasure, i);
        int index = gpss_study_find_measure(study, known->expression);
        if (index >= 0 && gpss_study_find_measure(study, known->name) < 0)
            gpss_study_set_text(&((GpssStudyMeasure *)study->measures->pdata[index])->name,
                                known->name);
    }
    if (!study->measures->len)
        gpss_study_add_usual_measures(study, measures);
    return study;
}

static gboolean has_label(gconstpointer command, gconstpointer label)
{
    return g_ascii_strcasecmp(((const GpssStatement *)command)->label, label) == 0;
}

GPtrArray *wb_list_constants(const GpssModel *model)
{
    GPtrArray *constants = g_ptr_array_new();
    for (int32_t i = 0; i < model->n_commands && constants->len < MOST_SUGGESTIONS; i++) {
        const GpssStatement *command = model->commands[i];
        if ((command->verb == GPSS_VERB_EQU || command->verb == GPSS_VERB_STORAGE) &&
            command->label &&
            !g_ptr_array_find_with_equal_func(constants, command->label, has_label, NULL))
            g_ptr_array_add(constants, (gpointer)command);
    }
    return constants;
}

char *wb_suggest_values(const GpssModel *model, const char *name)
{
    g_autoptr(GPtrArray) constants = wb_list_constants(model);
    g_autoptr(GpssNames) names = gpss_names_new(model);
    guint index;
    double value;
    if (!g_ptr_array_find_with_equal_func(constants, name, has_label, &index) ||
        !gpss_names_evaluate(names, ((GpssStatement *)constants->pdata[index])->operands[0],
                             &value))
        return g_strdup("1:4");
    bool whole = value == floor(value);
    if (value == 0)
        return g_strdup("0; 1");
    if (whole && value > 0 && value <= FEW)
        return g_strdup_printf("1:%d", MAX(4, (int)value + 2));

    /* Two round steps, of about a tenth of it, to each side. */
    double tenth = fabs(value) / 10, unit = pow(10, floor(log10(tenth)));
    double step = whole ? MAX(1, unit * floor(tenth / unit)) : unit * floor(tenth / unit);
    GString *values = g_string_new(NULL);
    for (int i = -2; i <= 2; i++) {
        double level = g_ascii_strtod(gpss_number_fixed(value + i * step, 9).text, NULL);
        g_string_append_printf(values, "%s%s", i > -2 ? "; " : "", gpss_number_exact(level).text);
    }
    return g_string_free(values, FALSE);
}

static const GpssStatement *find_block(const GpssModel *model, GpssVerb verb)
{
    for (int32_t i = 0; i < model->n_blocks; i++)
        if (model->blocks[i]->verb == verb && model->blocks[i]->operands[0])
            return model->blocks[i];
    return NULL;
}

static bool calls(const GpssExpr *expr, GpssBuiltin builtin)
{
    return gpss_expr_is_call(expr, builtin) && expr->n_args == 3;
}

/* The mean and the deviation of the time of a GENERATE or ADVANCE; NULL where they are not plain.
 */
static void describe_time(const GpssModel *model, const GpssStatement *block, char **mean,
                          char **deviation)
{
    const GpssExpr *a = block->operands[0], *b = block->operands[1];
    if (a->kind == GPSS_EXPR_CALL && a->n_args == 3) {
        g_autofree char *first = gpss_model_dup_text(model, a->args[1]->span);
        g_autofree char *second = gpss_model_dup_text(model, a->args[2]->span);
        bool from_zero = g_str_equal(first, "0");
        if (calls(a, GPSS_BUILTIN_EXPONENTIAL)) {
            *mean = from_zero ? g_strdup(second) : g_strdup_printf("%s+%s", first, second);
            *deviation = g_strdup(second);
        } else if (calls(a, GPSS_BUILTIN_NORMAL)) {
            *mean = g_strdup(first);
            *deviation = g_strdup(second);
        } else if (calls(a, GPSS_BUILTIN_UNIFORM)) {
            *mean = g_strdup_printf("(%s+%s)/2", first, second);
            *deviation = g_strdup_printf("(%s-(%s))/SQR(12)", second, first);
        }
    } else if (a->kind != GPSS_EXPR_SNA) {
        g_autofree char *spread = b ? gpss_model_dup_text(model, b->span) : NULL;
        *mean = gpss_model_dup_text(model, a->span);
        if (!gpss_expr_is_sna(b, GPSS_SNA_FN))
            *deviation = b ? g_strdup_printf("%s/SQR(3)", spread) : g_strdup("0");
    }
}

void wb_suggest_parameters(const GpssModel *model, GpssStudy *study)
{
    char *guesses[GPSS_N_PARAMETERS] = {0};
    g_autofree char *unused = NULL;
    const GpssStatement *generate = find_block(model, GPSS_VERB_GENERATE);
    const GpssStatement *advance = find_block(model, GPSS_VERB_ADVANCE);
    const GpssStatement *enter = find_block(model, GPSS_VERB_ENTER);
    if (generate)
        describe_time(model, generate, &guesses[GPSS_PARAMETER_INTERVAL], &unused);
    if (advance)
        describe_time(model, advance, &guesses[GPSS_PARAMETER_SERVICE],
                      &guesses[GPSS_PARAMETER_DEVIATION]);
    guesses[GPSS_PARAMETER_SERVERS] = enter && gpss_expr_is_name(enter->operands[0])
                                          ? gpss_model_dup_text(model, enter->operands[0]->span)
                                          : g_strdup("1");
    for (GpssParameter i = 0; i < GPSS_N_PARAMETERS; i++) {
        if (!study->parameters[i] && gpss_system_takes(study->system, i))
            gpss_study_set_text(&study->parameters[i], guesses[i]);
        g_free(guesses[i]);
    }
}
