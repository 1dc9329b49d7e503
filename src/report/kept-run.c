#include "report/kept-run.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "base/number.h"
#include "report/line-changes.h"

#include <string.h>

enum {
    MOST_RUNS = 20,
    MOST_TEXT_BYTES = 4 << 20,
};

static void clear_sent(gpointer sent)
{
    g_free(((GpssSent *)sent)->text);
}

static void clear_run(gpointer data)
{
    GpssKeptRun *run = data;
    g_free(run->name);
    g_clear_pointer(&run->time, g_date_time_unref);
    g_free(run->text);
    g_array_unref(run->files);
    gpss_run_options_free(run->options);
    g_array_unref(run->sent);
}

GpssKeptRun *gpss_kept_run_new(const char *name, const char *text)
{
    GpssKeptRun *run = g_atomic_rc_box_new0(GpssKeptRun);
    run->name = g_strdup(name);
    run->text = g_strdup(text);
    run->files = gpss_kept_files_new();
    run->settings = gpss_settings_default();
    run->options = gpss_run_options_new();
    run->sent = gpss_array_new(sizeof(GpssSent), clear_sent);
    run->end = GPSS_POSITION_END;
    return run;
}

void gpss_kept_run_add_sent(GpssKeptRun *run, int64_t position, bool at_rest, const char *text)
{
    GpssSent sent = {position, at_rest, g_strdup(text)};
    g_array_append_val(run->sent, sent);
}

GpssKeptRun *gpss_kept_run_new_for_recipe(const char *name, const GpssRecipe *recipe)
{
    GpssKeptRun *run = gpss_kept_run_new(name, recipe->model->files[0].text);
    run->time = g_date_time_new_now_local();
    gpss_kept_files_collect(run->files, recipe);
    run->settings = recipe->model->settings;
    gpss_run_options_free(run->options);
    run->options = gpss_run_options_copy(recipe->options);
    /* Limits do not shape a run, and one of time would not repeat; `end` says where it stopped. */
    run->options->timeout = 0;
    run->options->max_blocks = 0;
    run->end = recipe->end;
    for (guint i = 0; i < recipe->sent->len; i++) {
        const GpssSent *sent = &g_array_index(recipe->sent, GpssSent, i);
        gpss_kept_run_add_sent(run, sent->position, sent->at_rest, sent->text);
    }
    return run;
}

GpssKeptRun *gpss_kept_run_ref(GpssKeptRun *run)
{
    return g_atomic_rc_box_acquire(run);
}

void gpss_kept_run_unref(GpssKeptRun *run)
{
    g_atomic_rc_box_release_full(run, clear_run);
}

GpssRecipe *gpss_kept_run_to_recipe(const GpssKeptRun *run, const char *model_name,
                                    GpssFiles *present, GError **error)
{
    g_autoptr(GpssFiles) files =
        present ? gpss_kept_files_restore(run->files, present, error) : NULL;
    if (present && !files)
        return NULL;
    g_autoptr(GpssModel) model = gpss_model_new(run->text, model_name, &run->settings, files);
    if (!gpss_model_check(model, error))
        return NULL;
    GpssRecipe *recipe = gpss_recipe_new(model, run->options, files);
    for (guint i = 0; i < run->sent->len; i++) {
        const GpssSent *sent = &g_array_index(run->sent, GpssSent, i);
        gpss_recipe_add_sent(recipe, sent->position, sent->at_rest, sent->text);
    }
    recipe->end = run->end;
    return recipe;
}

static void describe_options(GString *out, const GpssRunOptions *options)
{
    for (guint i = 0; i < options->overrides->len; i++) {
        const GpssOverride *override = &g_array_index(options->overrides, GpssOverride, i);
        g_string_append_printf(out, "%s = %s\n", override->name,
                               gpss_number_exact(override->value).text);
    }
    for (guint i = 0; i < options->seeds->len; i++) {
        const GpssSeed *seed = &g_array_index(options->seeds, GpssSeed, i);
        g_string_append_printf(out, "RN%d: %d\n", seed->stream, seed->seed);
    }
    if (options->old_rules)
        g_string_append_printf(out, "%s\n", _("By the rules of an earlier version"));
    if (options->skips_own_runs)
        g_string_append_printf(out, "%s\n", _("Without the model’s own runs"));
    if (options->warmup > 0)
        g_string_append_printf(out, "RESET @ AC1 = %s\n", gpss_number_exact(options->warmup).text);
    if (options->start_count > 0)
        g_string_append_printf(out, "START %" G_GINT64_FORMAT "\n", (gint64)options->start_count);
    for (guint i = 0; i < options->commands->len; i++)
        g_string_append_printf(out, "%s\n", (char *)options->commands->pdata[i]);
}

/* All its inputs but the text, a line for each. */
static char *describe_inputs(const GpssKeptRun *run, GHashTable *files_left_out)
{
    GString *out = g_string_new(NULL);
    int32_t count;
    const GpssSettingInfo *settings = gpss_settings_list(&count);
    for (int32_t i = 0; i < count; i++) {
        g_autofree char *value = gpss_settings_dup_text(&run->settings, &settings[i]);
        g_string_append_printf(out, "%s = %s\n", settings[i].name, value);
    }
    describe_options(out, run->options);
    gpss_kept_files_describe(run->files, files_left_out, out);
    for (guint i = 0; i < run->sent->len; i++) {
        const GpssSent *sent = &g_array_index(run->sent, GpssSent, i);
        g_string_append_printf(out, _("%s (typed; blocks entered: %s)"), sent->text,
                               gpss_number_count(sent->position).text);
        g_string_append_c(out, '\n');
    }
    if (run->end != GPSS_POSITION_END)
        g_string_append_printf(out, _("Stopped (blocks entered: %s)"),
                               gpss_number_count(run->end).text);
    return g_string_free(out, FALSE);
}

bool gpss_kept_runs_have_same_inputs(const GpssKeptRun *a, const GpssKeptRun *b)
{
    if (strcmp(a->text, b->text) != 0)
        return false;
    g_autofree char *first = describe_inputs(a, NULL), *second = describe_inputs(b, NULL);
    return strcmp(first, second) == 0;
}

GpssSheet *gpss_kept_runs_compare(GpssKeptRun *const *runs, guint count)
{
    GpssSheet *sheet = gpss_sheet_new(_("Changed lines"));
    gpss_sheet_add_column(sheet, "line", _("Line"), NULL);
    g_autofree const char **texts = g_new0(const char *, count + 1);
    g_autofree const GArray **files = g_new0(const GArray *, count + 1);
    g_auto(GStrv) inputs = g_new0(char *, count + 1);
    for (guint i = 0; i < count; i++) {
        gpss_sheet_add_column(sheet, runs[i]->name, runs[i]->name, NULL);
        texts[i] = runs[i]->text;
        files[i] = runs[i]->files;
    }
    gpss_sheet_add_line_changes(sheet, texts, count, true);
    g_autoptr(GHashTable) shown = gpss_kept_files_compare(sheet, files, count);
    for (guint i = 0; i < count; i++)
        inputs[i] = describe_inputs(runs[i], shown);
    gpss_sheet_add_line_changes(sheet, (const char *const *)inputs, count, false);
    return sheet;
}

GPtrArray *gpss_history_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)gpss_kept_run_unref);
}

char *gpss_history_suggest_name(const GPtrArray *history)
{
    guint64 highest = history->len;
    for (guint i = 0; i < history->len; i++) {
        const char *blank = strrchr(((GpssKeptRun *)history->pdata[i])->name, ' ');
        guint64 number;
        if (blank && g_ascii_string_to_unsigned(blank + 1, 10, 0, G_MAXINT, &number, NULL))
            highest = MAX(highest, number);
    }
    return g_strdup_printf(_("Run %u"), (guint)highest + 1);
}

static void forget_oldest(GPtrArray *history)
{
    gsize runs = 0, bytes = 0;
    for (guint i = history->len; i-- > 0;) {
        const GpssKeptRun *run = history->pdata[i];
        if (!run->pinned && (++runs > MOST_RUNS ||
                             (bytes += strlen(run->text) +
                                       gpss_kept_files_count_bytes(run->files)) > MOST_TEXT_BYTES))
            g_ptr_array_remove_index(history, i);
    }
}

GpssKeptRun *gpss_history_add(GPtrArray *history, GpssKeptRun *run)
{
    guint twin = 0;
    while (twin < history->len && !gpss_kept_runs_have_same_inputs(history->pdata[twin], run))
        twin++;
    GpssKeptRun *kept =
        twin < history->len ? g_ptr_array_steal_index(history, twin) : gpss_kept_run_ref(run);
    kept->pinned |= run->pinned;
    g_ptr_array_add(history, gpss_kept_run_ref(kept));
    forget_oldest(history);
    return kept;
}
