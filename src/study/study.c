#include "study/study.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/number.h"

#include <math.h>
#include <string.h>

static void free_input(gpointer data)
{
    GpssStudyInput *input = data;
    g_free(input->name);
    g_free(input->values);
    g_free(input);
}

static void free_measure(gpointer data)
{
    GpssStudyMeasure *measure = data;
    g_free(measure->name);
    g_free(measure->expression);
    g_free(measure->formula);
    g_free(measure);
}

GpssStudy *gpss_study_new(const char *name)
{
    GpssStudy *study = g_new(GpssStudy, 1);
    *study = (GpssStudy){
        .name = g_strdup(name),
        .models = g_ptr_array_new_with_free_func(g_free),
        .inputs = g_ptr_array_new_with_free_func(free_input),
        .measures = g_ptr_array_new_with_free_func(free_measure),
        .runs = 10,
        .max_runs = 10000,
        .confidence = 0.95,
        .seed = 1,
    };
    return study;
}

GpssStudy *gpss_study_copy(const GpssStudy *study)
{
    GpssStudy *copy = g_memdup2(study, sizeof *study);
    copy->name = g_strdup(study->name);
    copy->commands = g_strdup(study->commands);
    copy->objective = g_strdup(study->objective);
    for (int i = 0; i < GPSS_N_PARAMETERS; i++)
        copy->parameters[i] = g_strdup(study->parameters[i]);
    if (copy->variants)
        gpss_variants_ref(copy->variants);
    copy->models = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < study->models->len; i++)
        g_ptr_array_add(copy->models, g_strdup(study->models->pdata[i]));
    copy->inputs = g_ptr_array_new_with_free_func(free_input);
    for (guint i = 0; i < study->inputs->len; i++) {
        const GpssStudyInput *input = study->inputs->pdata[i];
        GpssStudyInput *twin = gpss_study_add_input(copy, input->name, input->values);
        twin->applied = input->applied;
        twin->earlier = input->earlier;
    }
    copy->measures = g_ptr_array_new_with_free_func(free_measure);
    for (guint i = 0; i < study->measures->len; i++) {
        GpssStudyMeasure *measure = g_memdup2(study->measures->pdata[i], sizeof *measure);
        measure->name = g_strdup(measure->name);
        measure->expression = g_strdup(measure->expression);
        measure->formula = g_strdup(measure->formula);
        g_ptr_array_add(copy->measures, measure);
    }
    return copy;
}

void gpss_study_free(GpssStudy *study)
{
    g_free(study->name);
    g_free(study->commands);
    g_free(study->objective);
    for (int i = 0; i < GPSS_N_PARAMETERS; i++)
        g_free(study->parameters[i]);
    g_clear_pointer(&study->variants, gpss_variants_unref);
    g_ptr_array_unref(study->models);
    g_ptr_array_unref(study->inputs);
    g_ptr_array_unref(study->measures);
    g_free(study);
}

void gpss_study_set_text(char **field, const char *text)
{
    char *copy = text ? g_strstrip(g_strdup(text)) : NULL;
    if (copy && !*copy)
        g_clear_pointer(&copy, g_free);
    g_free(*field);
    *field = copy;
}

GpssStudyInput *gpss_study_add_input(GpssStudy *study, const char *name, const char *values)
{
    GpssStudyInput *input = g_new(GpssStudyInput, 1);
    *input = (GpssStudyInput){.applied = NAN, .earlier = NAN};
    gpss_study_set_text(&input->name, name);
    gpss_study_set_text(&input->values, values);
    g_ptr_array_add(study->inputs, input);
    return input;
}

GpssStudyMeasure *gpss_study_add_measure(GpssStudy *study, const char *name, const char *expression)
{
    GpssStudyMeasure *measure = g_new(GpssStudyMeasure, 1);
    *measure = (GpssStudyMeasure){.at_least = NAN, .at_most = NAN};
    gpss_study_set_text(&measure->name, name);
    gpss_study_set_text(&measure->expression, expression);
    g_ptr_array_add(study->measures, measure);
    return measure;
}

static bool is_in_use(const GpssStudy *study, guint index)
{
    const GpssStudyMeasure *measure = study->measures->pdata[index];
    if (gpss_study_measure_has_limits(measure) || measure->formula ||
        (study->system != GPSS_SYSTEM_NONE && measure->quantity) ||
        (study->goal != GPSS_GOAL_NONE && study->objective &&
         gpss_study_names_match(study->objective, measure->name)))
        return true;
    g_autofree char *name = g_regex_escape_string(measure->name, -1);
    g_autofree char *word = g_strdup_printf("(?<![\\w$])%s(?![\\w$(])", name);
    for (guint i = index + 1; i < study->measures->len; i++) {
        const char *expression = ((GpssStudyMeasure *)study->measures->pdata[i])->expression;
        if (expression && g_regex_match_simple(word, expression, G_REGEX_CASELESS, 0))
            return true;
    }
    return false;
}

bool gpss_study_remove_unused_measures(GpssStudy *study, const GpssStudy *usual)
{
    guint count = study->measures->len;
    /* From the end, since a measure reads only earlier ones. */
    for (guint i = count; i-- > 0;) {
        const GpssStudyMeasure *measure = study->measures->pdata[i];
        int found = measure->name ? gpss_study_find_measure(usual, measure->name) : -1;
        const GpssStudyMeasure *twin = found >= 0 ? usual->measures->pdata[found] : NULL;
        if (twin && g_strcmp0(twin->expression, measure->expression) == 0 && !is_in_use(study, i))
            g_ptr_array_remove_index(study->measures, i);
    }
    return study->measures->len < count;
}

void gpss_study_add_model(GpssStudy *study, const char *name)
{
    if (!g_ptr_array_find_with_equal_func(study->models, name, g_str_equal, NULL))
        g_ptr_array_add(study->models, g_strdup(name));
}

bool gpss_study_check_models(const GpssStudy *study, GError **error)
{
    return study->models->len < GPSS_STUDY_MAX_MODELS ||
           gpss_refuse(error, _("A study compares at most %d models."), GPSS_STUDY_MAX_MODELS);
}

int gpss_study_find_measure(const GpssStudy *study, const char *name)
{
    for (guint i = 0; name && i < study->measures->len; i++) {
        const GpssStudyMeasure *measure = study->measures->pdata[i];
        if (measure->name && gpss_study_names_match(measure->name, name))
            return (int)i;
    }
    return -1;
}

bool gpss_study_names_match(const char *a, const char *b)
{
    g_autofree char *folded_a = g_utf8_casefold(a, -1), *folded_b = g_utf8_casefold(b, -1);
    return g_str_equal(folded_a, folded_b);
}

bool gpss_study_parse_precision(GpssStudy *study, const char *text, GError **error)
{
    g_autofree char *number = g_strstrip(g_strdup(text));
    bool is_relative = g_str_has_suffix(number, "%");
    if (is_relative)
        number[strlen(number) - 1] = '\0';
    double precision;
    if (!gpss_number_parse(number, &precision) || precision <= 0) {
        g_autofree char *usage = g_strdup_printf(
            _("“%s” is not a precision. Give a share of the mean, such as 5%%, or a "
              "half-width in the measure's own units, such as 0.2."),
            text);
        g_autofree char *message = gpss_number_explain_refusal(number, usage);
        return gpss_refuse(error, "%s", message);
    }
    study->is_relative = is_relative;
    study->precision = is_relative ? precision / 100 : precision;
    return true;
}

bool gpss_study_parse_limit(GpssStudy *study, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple("\\s*(<=|>=|≤|≥)\\s*", text, 0, 0);
    double value;
    if (g_strv_length(parts) != 3 || !gpss_number_parse(parts[2], &value))
        return gpss_refuse(error, _("A limit is written NAME<=VALUE or NAME>=VALUE, not “%s”."),
                           text);
    int index = gpss_study_find_measure(study, g_strstrip(parts[0]));
    if (index < 0)
        return gpss_refuse(error, _("The limit is on “%s”, but no measure has that name."),
                           parts[0]);
    GpssStudyMeasure *measure = study->measures->pdata[index];
    if (g_str_equal(parts[1], "<=") || g_str_equal(parts[1], "≤"))
        measure->at_most = fmin(measure->at_most, value);
    else
        measure->at_least = fmax(measure->at_least, value);
    return true;
}

GpssQuantity gpss_study_guess_quantity(const char *expression)
{
    static const struct {
        const char *pattern;
        GpssQuantity quantity;
    } forms[] = {
        {"^QT(\\$\\w+|\\d+)$", GPSS_QUANTITY_WAIT},
        {"^QA(\\$\\w+|\\d+)$", GPSS_QUANTITY_QUEUE_LENGTH},
        {"^\\(?[FS]R(\\$\\w+|\\d+) */ *1000\\)?$", GPSS_QUANTITY_UTILISATION},
        {"^Lost\\(\\w+\\)$", GPSS_QUANTITY_LOSS_PROBABILITY},
        {"^Throughput\\(\\w+\\)$", GPSS_QUANTITY_THROUGHPUT},
    };
    for (guint i = 0; expression && i < G_N_ELEMENTS(forms); i++) {
        if (g_regex_match_simple(forms[i].pattern, expression, G_REGEX_CASELESS, 0))
            return forms[i].quantity;
    }
    return GPSS_QUANTITY_NONE;
}

double gpss_study_get_half_width(const GpssStudy *study, double mean)
{
    return study->is_relative ? study->precision * fabs(mean) : study->precision;
}

bool gpss_study_measure_has_limits(const GpssStudyMeasure *measure)
{
    return !isnan(measure->at_least) || !isnan(measure->at_most);
}

char *gpss_study_measure_describe_limits(const GpssStudyMeasure *measure)
{
    GpssNumberText least = gpss_number_brief(measure->at_least, 9);
    GpssNumberText most = gpss_number_brief(measure->at_most, 9);
    if (isnan(measure->at_most))
        return g_strdup_printf("%s ≥ %s", measure->name, least.text);
    if (isnan(measure->at_least))
        return g_strdup_printf("%s ≤ %s", measure->name, most.text);
    return g_strdup_printf("%s ≤ %s ≤ %s", least.text, measure->name, most.text);
}

double gpss_study_count_cases(const GpssStudy *study)
{
    double count = study->variants ? study->variants->labels->len : 1;
    for (guint i = 0; i < study->inputs->len; i++) {
        g_autoptr(GArray) values =
            gpss_study_parse_values(((GpssStudyInput *)study->inputs->pdata[i])->values, NULL);
        count *= values ? values->len : 1;
    }
    return count;
}

bool gpss_study_has_limits(const GpssStudy *study)
{
    bool found = false;
    for (guint i = 0; i < study->measures->len; i++)
        found |= gpss_study_measure_has_limits(study->measures->pdata[i]);
    return found;
}
