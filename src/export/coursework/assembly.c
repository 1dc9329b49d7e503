/* A catalogue's models, and the runs that it makes of them. */
#include "export/coursework/catalogue-private.h"

#include "base/error.h"
#include "base/i18n.h"
#include "export/coursework/run-keys.h"
#include "figure/chart/run/run-chart.h"
#include "project/kept-results.h"
#include "project/measures.h"
#include "project/other-models.h"
#include "stats/fit/fits.h"
#include "study/runner.h"

#include <math.h>

#define SECONDS_BETWEEN_NEWS 0.1

static GpssAssembly *add_assembly(GpssCatalogue *self, const char *name, GpssRecipe *recipe,
                                  const GpssProject *project)
{
    GpssAssembly *assembly = g_new(GpssAssembly, 1);
    *assembly = (GpssAssembly){
        .catalogue = self,
        .name = g_strdup(name),
        .recipe = gpss_recipe_ref(recipe),
        .model = recipe->model,
        .project = gpss_project_copy(project),
        .cancellable = self->cancellable,
        .seeds = g_ptr_array_new_with_free_func(g_free),
        .expressions = g_ptr_array_new_with_free_func(g_free),
        .charts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                        (GDestroyNotify)gpss_run_chart_free),
        .fits =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)gpss_fits_unref),
    };
    g_ptr_array_add(self->assemblies, assembly);
    return assembly;
}

static void free_assembly(gpointer data)
{
    GpssAssembly *assembly = data;
    g_free(assembly->name);
    gpss_recipe_unref(assembly->recipe);
    gpss_project_free(assembly->project);
    g_clear_pointer(&assembly->results, gpss_run_results_free);
    g_clear_error(&assembly->failure);
    g_ptr_array_unref(assembly->seeds);
    g_ptr_array_unref(assembly->expressions);
    g_hash_table_unref(assembly->charts);
    g_hash_table_unref(assembly->fits);
    g_free(assembly);
}

GpssCatalogue *gpss_catalogue_new(const GpssCatalogueInputs *inputs, GCancellable *cancellable)
{
    GpssCatalogue *self = g_new(GpssCatalogue, 1);
    *self = (GpssCatalogue){
        .assemblies = g_ptr_array_new_with_free_func(free_assembly),
        .studies = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_study_results_unref),
        .runners = g_ptr_array_new_with_free_func((GDestroyNotify)gpss_study_runner_unref),
        .cancellable = cancellable ? g_object_ref(cancellable) : NULL,
        .spares_studies = inputs->spares_studies,
        .model_path = g_strdup(inputs->model_path),
        .listener = inputs->listener,
        .progress = inputs->progress,
        .data = inputs->data,
    };
    add_assembly(self, NULL, inputs->recipe, inputs->project);
    for (guint i = 0; inputs->studies && i < inputs->studies->len; i++) {
        GpssStudyResults *results = inputs->studies->pdata[i];
        if (results->is_complete)
            g_ptr_array_add(self->studies, gpss_study_results_ref(results));
    }
    for (guint i = 0; inputs->runners && i < inputs->runners->len; i++)
        g_ptr_array_add(self->runners, gpss_study_runner_ref(inputs->runners->pdata[i]));
    return self;
}

void gpss_catalogue_free(GpssCatalogue *self)
{
    g_ptr_array_unref(self->assemblies);
    g_ptr_array_unref(self->studies);
    g_ptr_array_unref(self->runners);
    g_clear_object(&self->cancellable);
    g_free(self->model_path);
    g_free(self);
}

GpssRecipe *gpss_assembly_make_recipe(const GpssAssembly *assembly, const GpssKeptRun *run,
                                      const char *model_name, GError **error)
{
    const GpssRecipe *present = assembly->recipe;
    GpssRecipe *recipe = gpss_kept_run_to_recipe(run, model_name, present->files, error);
    if (recipe) {
        recipe->options->max_blocks = present->options->max_blocks;
        recipe->options->timeout = present->options->timeout;
    }
    return recipe;
}

static GpssAssembly *load_kept_run(GpssCatalogue *self, const char *word, const char *name,
                                   GError **error)
{
    const GpssAssembly *own = self->assemblies->pdata[0];
    g_autoptr(GpssKeptRun) run = gpss_project_find_run(own->project, name, error);
    g_autoptr(GpssRecipe) recipe = run ? gpss_assembly_make_recipe(own, run, name, error) : NULL;
    return recipe ? add_assembly(self, word, recipe, own->project) : NULL;
}

/* One that nothing would start can still be drawn and listed. */
static GpssAssembly *load_assembly(GpssCatalogue *self, const char *name, GError **error)
{
    const GpssRecipe *own = ((GpssAssembly *)self->assemblies->pdata[0])->recipe;
    g_autoptr(GpssLoadedModel) other = gpss_other_model_load(own->model, own->files, name, error);
    if (!other)
        return NULL;
    g_autoptr(GpssRecipe) recipe = gpss_other_model_new_recipe(other, own->options, NULL);
    if (!recipe)
        recipe = gpss_recipe_new(other->model, NULL, other->files);
    return add_assembly(self, name, recipe, other->project);
}

GpssAssembly *gpss_catalogue_get_assembly(GpssCatalogue *self, const char *model, GError **error)
{
    GpssAssembly *own = self->assemblies->pdata[0];
    if (!model || g_str_equal(model, own->model->files[0].base_name))
        return own;
    for (guint i = 1; i < self->assemblies->len; i++)
        if (g_str_equal(((GpssAssembly *)self->assemblies->pdata[i])->name, model))
            return self->assemblies->pdata[i];
    g_autofree char *run = gpss_key_dup_run(model);
    return run ? load_kept_run(self, model, run, error) : load_assembly(self, model, error);
}

static void tell(const GpssCatalogue *self, const char *text, double fraction)
{
    if (self->progress)
        self->progress(text, fraction, self->data);
}

static void make_run(GpssAssembly *assembly)
{
    const GpssRecipe *recipe = assembly->recipe;
    const char *name = assembly->model->files[0].base_name;
    if (!gpss_model_starts_itself(recipe->model) && recipe->options->start_count <= 0 &&
        recipe->options->commands->len + recipe->sent->len == 0 && recipe->model->n_blocks > 0) {
        gpss_refuse(&assembly->failure,
                    _("%s has no START. Add one, or give the count with --start N."), name);
        return;
    }
    g_autofree char *text = g_strdup_printf(_("Running %s"), name);
    tell(assembly->catalogue, text, NAN);
    g_autoptr(GArray) measures = gpss_project_dup_measures(assembly->project);
    GpssRunRequest request = {
        .n_reports = GPSS_RUN_MAX_REPORTS,
        .measures = measures,
        .listener = assembly->catalogue->listener,
        .expressions = assembly->expressions,
    };
    g_autoptr(GPtrArray) charts = gpss_project_dup_charts(assembly->project);
    if (!assembly->catalogue->spares_charts) {
        request.sampled = GPSS_SAMPLE_ALL;
        for (guint i = 0; i < charts->len; i++)
            gpss_chart_spec_request_plot(charts->pdata[i], &request);
    }
    assembly->results =
        gpss_run_results_new(assembly->recipe, &request, assembly->cancellable, &assembly->failure);
    if (assembly->results)
        gpss_run_results_check(assembly->results, &assembly->failure);
}

bool gpss_assembly_run(GpssAssembly *assembly, GError **error)
{
    assembly->was_needed = true;
    if (!assembly->results && !assembly->failure)
        make_run(assembly);
    if (assembly->failure)
        g_propagate_error(error, g_error_copy(assembly->failure));
    return !assembly->failure;
}

const GpssRunResults *gpss_catalogue_get_results(GpssCatalogue *self, const char *model,
                                                 GError **error)
{
    GpssAssembly *assembly = gpss_catalogue_get_assembly(self, model, error);
    if (!assembly || !gpss_assembly_run(assembly, error))
        return NULL;
    assembly->is_shown = true;
    return assembly->results;
}

void gpss_catalogue_begin(GpssCatalogue *self)
{
    for (guint i = 0; i < self->assemblies->len; i++) {
        GpssAssembly *assembly = self->assemblies->pdata[i];
        assembly->was_needed = assembly->is_shown = false;
        g_ptr_array_set_size(assembly->seeds, 0);
    }
}

bool gpss_catalogue_check(const GpssCatalogue *self, GError **error)
{
    if (g_cancellable_set_error_if_cancelled(self->cancellable, error))
        return false;
    for (guint i = 0; i < self->assemblies->len; i++) {
        GpssAssembly *assembly = self->assemblies->pdata[i];
        if (assembly->failure && assembly->was_needed)
            return gpss_assembly_run(assembly, error);
    }
    return true;
}

static GpssStudyResults *wait_for(const GpssCatalogue *self, GpssStudyRunner *runner)
{
    const GpssStudyPlan *plan = gpss_study_runner_get_plan(runner);
    do {
        if (g_cancellable_is_cancelled(self->cancellable))
            return NULL;
        GpssStudyProgress progress = gpss_study_runner_get_progress(runner);
        g_autofree char *prose = gpss_study_progress_to_prose(&progress);
        g_autofree char *text = g_strdup_printf("%s: %s", plan->study->name, prose);
        tell(self, text, (double)progress.done / (double)MAX(progress.total, 1));
    } while (!gpss_study_runner_wait(runner, SECONDS_BETWEEN_NEWS));
    return gpss_study_runner_dup_results(runner);
}

static bool has_read_the_same(GpssFiles *earlier, GpssFiles *present)
{
    if (!earlier || !present)
        return earlier == present;
    g_autoptr(GHashTable) texts = gpss_files_list_texts(earlier);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, texts);
    for (gpointer path, text; g_hash_table_iter_next(&iter, &path, &text);)
        if (g_strcmp0(text, gpss_files_read(present, path, NULL)) != 0)
            return false;
    return true;
}

/* Two plans may agree while the data files that their runs read have changed. */
static bool can_reuse(const GpssStudyResults *earlier, const GpssStudyPlan *plan)
{
    bool can = gpss_study_plans_make_same_runs(earlier->plan, plan);
    for (guint i = 0; can && i < plan->n_models; i++)
        can = has_read_the_same(earlier->ran->models[i].files, plan->models[i].files);
    return can;
}

static void take_over_runners(GpssCatalogue *self, const GpssStudyPlan *plan)
{
    for (guint i = self->runners->len; i-- > 0;) {
        if (!gpss_study_plans_make_same_runs(gpss_study_runner_get_plan(self->runners->pdata[i]),
                                             plan))
            continue;
        g_autoptr(GpssStudyRunner) runner = g_ptr_array_steal_index(self->runners, i);
        g_autoptr(GpssStudyResults) results = wait_for(self, runner);
        if (results && results->is_complete)
            g_ptr_array_add(self->studies, g_steal_pointer(&results));
    }
}

/* Runs with constants or commands of the moment must not replace the project's own. */
static bool are_plain(const GpssRunOptions *options)
{
    return !options ||
           (!options->overrides->len && !options->commands->len && !(options->warmup > 0));
}

static GpssStudyResults *load_or_carry_out(const GpssAssembly *assembly, GpssStudyPlan *plan,
                                           const GpssRunOptions *options)
{
    const GpssCatalogue *self = assembly->catalogue;
    g_autofree char *path = self->model_path && !assembly->name
                                ? gpss_kept_results_path_for(self->model_path, plan->study->name)
                                : NULL;
    g_autoptr(GpssStudyResults) kept =
        path ? gpss_kept_results_load(path, assembly->model, options, assembly->recipe->files)
             : NULL;
    GpssStudyResults *results = kept ? gpss_study_results_revise(kept, plan) : NULL;
    if (results)
        return results;
    g_autoptr(GpssStudyRunner) runner = gpss_study_runner_new(plan, 0);
    results = wait_for(self, runner);
    /* A folder that is read-only is no reason to fail. */
    if (results && path && are_plain(options))
        gpss_kept_results_save(path, results, NULL);
    return results;
}

const GpssStudyResults *gpss_assembly_run_study(GpssAssembly *assembly, const GpssStudy *study,
                                                GError **error)
{
    GpssCatalogue *self = assembly->catalogue;
    const GpssRecipe *recipe = assembly->recipe;
    const GpssRunOptions *options = self->spares_studies ? NULL : recipe->options;
    g_autoptr(GpssStudyPlan) plan =
        gpss_study_plan_load(study, recipe->model, options, recipe->files, error);
    if (!plan)
        return NULL;
    take_over_runners(self, plan);
    GpssStudyResults *results = NULL;
    for (guint i = 0; i < self->studies->len && !results; i++) {
        const GpssStudyResults *earlier = self->studies->pdata[i];
        results = can_reuse(earlier, plan) ? gpss_study_results_revise(earlier, plan) : NULL;
        if (results)
            g_ptr_array_remove_index(self->studies, i);
    }
    if (!results)
        results = load_or_carry_out(assembly, plan, options);
    if (results)
        g_ptr_array_add(self->studies, results);
    else
        g_cancellable_set_error_if_cancelled(self->cancellable, error);
    return results;
}

void gpss_assembly_add_seeds(GpssAssembly *assembly, const char *name, const char *seeds)
{
    g_autofree char *phrase = g_strdup_printf(_("for “%s”: %s"), name, seeds);
    if (!g_ptr_array_find_with_equal_func(assembly->seeds, phrase, g_str_equal, NULL))
        g_ptr_array_add(assembly->seeds, g_steal_pointer(&phrase));
}

void gpss_assembly_leave_out(GpssAssembly *assembly, const char *name, const GError *error)
{
    gpss_paper_warn(assembly->paper, _("“%s” is left out. %s"), name, error->message);
}
