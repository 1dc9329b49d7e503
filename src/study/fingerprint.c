#include "study/fingerprint.h"

#include "base/number.h"
#include "config.h"

#include <string.h>

static void add_text(GChecksum *sum, const char *text)
{
    g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static void add_number(GChecksum *sum, double number)
{
    g_checksum_update(sum, (const guchar *)&number, sizeof number);
}

static void add_numbers(GChecksum *sum, const GArray *numbers)
{
    add_number(sum, numbers->len);
    g_checksum_update(sum, (const guchar *)numbers->data, (gssize)(numbers->len * sizeof(double)));
}

static void add_texts(GChecksum *sum, const GPtrArray *texts)
{
    add_number(sum, texts->len);
    for (guint i = 0; i < texts->len; i++)
        add_text(sum, texts->pdata[i]);
}

/* No run sees the numbers that the text gives the inputs, so applying the best point to the model
 * leaves its study current. */
static void add_model_text(GChecksum *sum, const GpssStudyPlan *plan, GpssModel *model)
{
    g_autoptr(GpssEdits) edits = gpss_edits_new(model);
    for (guint column = 0; column < plan->columns->len; column++) {
        g_autoptr(GPtrArray) values =
            gpss_study_list_definitions(model, plan->columns->pdata[column]);
        for (guint i = 0; i < values->len; i++) {
            const GpssExpr *value = values->pdata[i];
            if (gpss_expr_is_number(value))
                gpss_edits_replace(edits, value->span, "0");
        }
    }
    add_number(sum, model->n_files);
    for (int32_t file = 0; file < model->n_files; file++) {
        g_autofree char *text = gpss_edits_apply(edits, file);
        add_text(sum, text);
    }
}

static void add_settings(GChecksum *sum, const GpssSettings *settings)
{
    int32_t count;
    const GpssSettingInfo *list = gpss_settings_list(&count);
    for (const GpssSettingInfo *setting = list; setting < list + count; setting++) {
        g_autofree char *value = gpss_settings_dup_text(settings, setting);
        if (!g_str_has_prefix(setting->name, "report-"))
            add_text(sum, value);
    }
}

/* The limits on blocks and time change no run that stays within them. */
static void add_options(GChecksum *sum, const GpssRunOptions *options)
{
    add_number(sum, (double)options->start_count);
    add_number(sum, options->warmup);
    add_number(sum, options->skips_own_runs);
    add_texts(sum, options->commands);
    for (guint i = 0; i < options->overrides->len; i++) {
        add_text(sum, g_array_index(options->overrides, GpssOverride, i).name);
        add_number(sum, g_array_index(options->overrides, GpssOverride, i).value);
    }
}

static void add_grid(GChecksum *sum, const GpssStudyPlan *plan)
{
    const GpssStudy *study = plan->study;
    add_numbers(sum, plan->values);
    add_number(sum, study->runs);
    add_number(sum, study->wants_key);
    add_number(sum, study->precision);
    if (study->precision > 0) {
        add_number(sum, study->is_relative);
        add_number(sum, study->max_runs);
        add_number(sum, study->confidence);
    }
}

/* Unlike a grid, a search chooses its runs by the question. */
static void add_search(GChecksum *sum, const GpssStudyPlan *plan)
{
    const GpssStudy *study = plan->study;
    for (guint i = 0; i < plan->levels->len; i++)
        add_numbers(sum, plan->levels->pdata[i]);
    for (guint i = 0; i < plan->n_measures; i++) {
        add_text(sum, gpss_number_exact(gpss_study_plan_get_measure(plan, i)->at_least).text);
        add_text(sum, gpss_number_exact(gpss_study_plan_get_measure(plan, i)->at_most).text);
    }
    add_number(sum, study->goal);
    add_number(sum, plan->objective_measure);
    add_number(sum, plan->objective_column);
    add_number(sum, study->budget);
    add_number(sum, study->confidence);
}

char *gpss_study_plan_take_fingerprint(const GpssStudyPlan *plan)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    add_text(sum, GPSS_VERSION);
    for (const GpssStudyModel *own = plan->models; own < plan->models + plan->n_models; own++) {
        add_model_text(sum, plan, own->model);
        add_settings(sum, &own->model->settings);
        for (guint i = 0; i < plan->n_measures; i++)
            add_text(sum, own->expressions[i]);
    }
    add_options(sum, plan->options);
    add_texts(sum, plan->columns);
    add_number(sum, plan->study->seed);
    add_number(sum, plan->study->searches);
    (plan->levels ? add_search : add_grid)(sum, plan);
    return g_strdup(g_checksum_get_string(sum));
}
