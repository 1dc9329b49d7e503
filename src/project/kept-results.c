#include "project/kept-results.h"

#include "project/other-models.h"
#include "project/studies.h"
#include "source/disk.h"
#include "study/seeds.h"
#include "study/tally.h"

#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

/* A file is the SHA-256 of TYPE and a GVariant of that type, and then that GVariant. */
#define FILE_TYPE "(uayay)"               /* the model, the name, the checksum of the text */
#define POINT_TYPE "(iuubbadad)"          /* see write_point() */
#define FAILURE_TYPE "(uiib(iiii)ayayay)" /* as in GpssStudyFailure */
#define DRAW_TYPE "(iix)"
#define SEARCH_TYPE "(uuxb)"
#define TYPE "(ssxda" FILE_TYPE "ad" SEARCH_TYPE "a" POINT_TYPE "a" FAILURE_TYPE "a" DRAW_TYPE "u)"

typedef enum {
    MEMBER_PROJECT, /* with the study alone */
    MEMBER_FINGERPRINT,
    MEMBER_MAX_BLOCKS,
    MEMBER_TIMEOUT,
    MEMBER_FILES,
    MEMBER_TRIED, /* the values of a search's points */
    MEMBER_SEARCH,
    MEMBER_POINTS,
    MEMBER_FAILURES,
    MEMBER_DRAWS,
    MEMBER_WORLD_FAULTS,
} Member;

enum {
    DIGEST_SIZE = 32,
    NAME_DIGITS = 16,
    MOST_MIB = 512, /* a million runs of 32 measures take half of that */
};

char *gpss_kept_results_path_for(const char *model_path, const char *study)
{
    g_autofree char *project = gpss_project_path_for(model_path);
    *strrchr(project, '.') = '\0';
    g_autofree char *folder = gpss_path_add_suffix(project, ".results");
    g_autofree char *name =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, study ? study : "", -1);
    name[NAME_DIGITS] = '\0';
    return g_build_filename(folder, name, NULL);
}

static void take_digest(const void *data, gsize size, guint8 digest[DIGEST_SIZE])
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, (const guchar *)TYPE, -1);
    g_checksum_update(sum, data, (gssize)size);
    g_checksum_get_digest(sum, digest, &(gsize){DIGEST_SIZE});
}

/* Empty for a file that is missing. */
static char *sum_text(const char *text)
{
    return text ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1) : g_strdup("");
}

static GVariant *write_doubles(const void *values, gsize count)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_DOUBLE, values, count, sizeof(double));
}

/* Included files, and the settings in another model's project, are in the fingerprint. */
static GVariant *write_files(const GpssStudyPlan *plan)
{
    GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" FILE_TYPE));
    for (guint i = 0; i < plan->n_models; i++) {
        const GpssStudyModel *subject = &plan->models[i];
        g_autoptr(GArray) uses = subject->files ? gpss_files_list_uses(subject->files) : NULL;
        for (guint k = 0; uses && k < uses->len; k++) {
            const GpssFileUse *use = &g_array_index(uses, GpssFileUse, k);
            if (gpss_model_find_file(subject->model, use->path) >= 0 ||
                gpss_path_has_suffix(use->path, ".workbench"))
                continue;
            g_autofree char *name = gpss_files_dup_relative_name(subject->files, use->path);
            g_autofree char *sum = sum_text(use->text);
            g_variant_builder_add(&list, "(u^ay^ay)", i, name ? name : use->path, sum);
        }
    }
    return g_variant_builder_end(&list);
}

static GVariant *write_point(const GpssStudyPoint *point, guint n_measures)
{
    /* With the model's own seeds, each measure; then, optionally, the count of growing runs. */
    double own[GPSS_STUDY_MAX_MEASURES + 1] = {0};
    own[n_measures] = point->n_growing;
    for (guint i = 0; i < n_measures; i++)
        own[i] = point->figures[i].own;
    return g_variant_new("(iuubb@ad@ad)", point->first_run, point->n_runs, point->n_failed,
                         point->is_random, point->lacks_precision,
                         write_doubles(point->values->data, point->values->len),
                         write_doubles(own, n_measures + 1));
}

static GVariant *write_results(const GpssStudyResults *results)
{
    const GpssStudyPlan *plan = results->plan;
    GVariantBuilder points = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" POINT_TYPE));
    for (guint i = 0; i < plan->n_points; i++)
        g_variant_builder_add_value(&points, write_point(&results->points[i], plan->n_measures));
    GVariantBuilder failures = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" FAILURE_TYPE));
    for (guint i = 0; i < results->failures->len; i++) {
        const GpssStudyFailure *f = &g_array_index(results->failures, GpssStudyFailure, i);
        g_variant_builder_add(&failures, "(uiib(iiii)^ay^ay^ay)", f->point, f->run, f->measure,
                              f->is_limit, f->span.file, f->span.line, f->span.column,
                              f->span.length, f->message, f->code ? f->code : "",
                              f->remedy ? f->remedy : "");
    }
    GVariantBuilder draws = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" DRAW_TYPE));
    for (guint i = 0; i < results->draws->len; i++) {
        const GpssStudyDraw *draw = &g_array_index(results->draws, GpssStudyDraw, i);
        g_variant_builder_add(&draws, DRAW_TYPE, draw->run, draw->stream, (gint64)draw->states);
    }
    g_autoptr(GpssProject) project = gpss_project_new();
    g_autoptr(GPtrArray) studies = g_ptr_array_new();
    g_ptr_array_add(studies, plan->study);
    gpss_project_set_studies(project, studies);
    g_autofree char *json = gpss_project_to_json(project);
    const GpssStudySearch *search = &results->search;
    return g_variant_new(
        "(ssxd@*@ad" SEARCH_TYPE "@*@*@*u)", json, plan->fingerprint,
        (gint64)plan->options->max_blocks, plan->options->timeout, write_files(results->ran),
        write_doubles(plan->values->data, plan->levels ? plan->values->len : 0), search->verdict,
        search->point, (gint64)search->n_runs, search->has_settled, g_variant_builder_end(&points),
        g_variant_builder_end(&failures), g_variant_builder_end(&draws), results->world_faults);
}

bool gpss_kept_results_save(const char *path, const GpssStudyResults *results, GError **error)
{
    g_autoptr(GVariant) all = g_variant_ref_sink(write_results(results));
    gsize size = g_variant_get_size(all);
    g_autofree guint8 *data = g_malloc(DIGEST_SIZE + size);
    g_variant_store(all, data + DIGEST_SIZE);
    take_digest(data + DIGEST_SIZE, size, data);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir(folder, 0777);
    return gpss_write_file(path, data, DIGEST_SIZE + size, error);
}

void gpss_kept_results_remove(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_unlink(path) == 0)
        g_rmdir(folder);
}

static GVariant *read_variant(const char *path)
{
    g_autoptr(GBytes) bytes = gpss_read_file_up_to(path, MOST_MIB, NULL);
    gsize size = 0;
    const guint8 *data = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    if (size <= DIGEST_SIZE)
        return NULL;
    guint8 digest[DIGEST_SIZE];
    take_digest(data + DIGEST_SIZE, size - DIGEST_SIZE, digest);
    if (memcmp(digest, data, DIGEST_SIZE) != 0)
        return NULL;
    g_autoptr(GBytes) rest = g_bytes_new_from_bytes(bytes, DIGEST_SIZE, size - DIGEST_SIZE);
    return g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(TYPE), rest, FALSE));
}

static GpssStudyPlan *read_plan(GVariant *all, GpssModel *model, const GpssRunOptions *options,
                                GpssFiles *files)
{
    const char *json;
    g_variant_get_child(all, MEMBER_PROJECT, "&s", &json);
    g_autoptr(GpssProject) project = gpss_project_parse(json, strlen(json), "", NULL);
    g_autoptr(GPtrArray) studies = project ? gpss_project_dup_studies(project) : NULL;
    if (!studies || studies->len != 1)
        return NULL;
    return gpss_study_plan_load(studies->pdata[0], model, options, files, NULL);
}

/* The plan's own files do the reading, and so come to know what the runs have read. */
static bool reads_the_same(GVariant *all, const GpssStudyPlan *plan)
{
    g_autoptr(GVariantIter) list = NULL;
    g_variant_get_child(all, MEMBER_FILES, "a" FILE_TYPE, &list);
    const char *name, *old_sum;
    for (guint i; g_variant_iter_next(list, "(u^&ay^&ay)", &i, &name, &old_sum);) {
        GpssFiles *files = i < plan->n_models ? plan->models[i].files : NULL;
        g_autofree char *path = files ? gpss_files_resolve(files, name, NULL, NULL) : NULL;
        g_autofree char *sum = path ? sum_text(gpss_files_read(files, path, NULL)) : NULL;
        if (g_strcmp0(sum, old_sum) != 0)
            return false;
    }
    return true;
}

/* A run that met a limit might come to its end under another. */
static bool limits_agree(GVariant *all, const GpssTally *tally)
{
    gint64 max_blocks;
    double timeout;
    g_variant_get_child(all, MEMBER_MAX_BLOCKS, "x", &max_blocks);
    g_variant_get_child(all, MEMBER_TIMEOUT, "d", &timeout);
    bool has_met_limit = false;
    for (guint i = 0; i < tally->failures->len; i++)
        has_met_limit |= g_array_index(tally->failures, GpssStudyFailure, i).is_limit;
    return !has_met_limit || (max_blocks == tally->plan->options->max_blocks &&
                              timeout == tally->plan->options->timeout);
}

static void read_doubles(GVariant *tuple, gsize index, GArray *values)
{
    g_autoptr(GVariant) list = g_variant_get_child_value(tuple, index);
    gsize count;
    const double *data = g_variant_get_fixed_array(list, &count, sizeof(double));
    g_array_append_vals(values, data, (guint)count);
}

static bool read_point(GVariant *item, GpssStudyPoint *point, guint n_measures)
{
    gboolean is_random, lacks_precision;
    g_variant_get(item, "(iuubb**)", &point->first_run, &point->n_runs, &point->n_failed,
                  &is_random, &lacks_precision, NULL, NULL);
    point->is_random = is_random;
    point->lacks_precision = lacks_precision;
    point->is_complete = true;
    g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(double));
    read_doubles(item, g_variant_n_children(item) - 2, point->values);
    read_doubles(item, g_variant_n_children(item) - 1, own);
    for (guint i = 0; i < MIN(own->len, n_measures); i++)
        point->figures[i].own = g_array_index(own, double, i);
    if (own->len > n_measures)
        point->n_growing =
            (guint)fmin(fmax(g_array_index(own, double, n_measures), 0), point->n_runs);
    return (point->first_run == 0 || point->first_run == GPSS_SEARCH_FIRST_RUN) &&
           point->values->len == ((guint64)point->n_runs + point->n_failed) * n_measures;
}

static bool read_points(GVariant *all, GpssTally *tally)
{
    g_autoptr(GVariant) points = g_variant_get_child_value(all, MEMBER_POINTS);
    bool is_valid = g_variant_n_children(points) == tally->plan->n_points;
    for (guint i = 0; is_valid && i < tally->plan->n_points; i++) {
        g_autoptr(GVariant) item = g_variant_get_child_value(points, i);
        is_valid = read_point(item, &tally->rows[i].point, tally->plan->n_measures);
    }
    return is_valid;
}

static bool is_run(int32_t run)
{
    return run >= 0 && run <= GPSS_STUDY_MAX_RUNS;
}

static const char *intern(const char *bytes)
{
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    return *text ? g_intern_string(text) : NULL;
}

static bool read_failures(GVariant *all, GpssTally *tally)
{
    const GpssStudyPlan *plan = tally->plan;
    g_autoptr(GVariantIter) list = NULL;
    g_variant_get_child(all, MEMBER_FAILURES, "a" FAILURE_TYPE, &list);
    GpssStudyFailure f;
    gboolean is_limit;
    const char *message, *code, *remedy;
    while (g_variant_iter_next(list, "(uiib(iiii)^&ay^&ay^&ay)", &f.point, &f.run, &f.measure,
                               &is_limit, &f.span.file, &f.span.line, &f.span.column,
                               &f.span.length, &message, &code, &remedy)) {
        if (f.point >= plan->n_points || f.measure >= (int)plan->n_measures ||
            (f.run != GPSS_STUDY_OWN_SEEDS && !is_run(f.run)))
            return false;
        if (f.span.file < 0 ||
            f.span.file >= gpss_study_plan_get_model(plan, f.point)->model->n_files)
            f.span = (GpssSpan){0};
        g_autofree char *text = g_utf8_make_valid(message, -1);
        f.is_limit = is_limit;
        f.message = g_ref_string_new(text);
        f.code = intern(code);
        f.remedy = intern(remedy);
        g_array_append_val(tally->failures, f);
    }
    return true;
}

static bool read_draws(GVariant *all, GpssTally *tally)
{
    g_autoptr(GVariantIter) list = NULL;
    g_variant_get_child(all, MEMBER_DRAWS, "a" DRAW_TYPE, &list);
    for (GpssStudyDraw draw;
         g_variant_iter_next(list, DRAW_TYPE, &draw.run, &draw.stream, &draw.states);) {
        if (!is_run(draw.run) || draw.stream < 1 || draw.states < 0 ||
            draw.states > INT64_MAX / GPSS_STUDY_MAX_RUNS)
            return false;
        g_hash_table_add(tally->draws, g_memdup2(&draw, sizeof draw));
    }
    return true;
}

static bool read_search(GVariant *all, GpssTally *tally)
{
    guint32 verdict, faults;
    gboolean has_settled;
    GpssStudySearch *search = &tally->search;
    g_variant_get_child(all, MEMBER_SEARCH, SEARCH_TYPE, &verdict, &search->point, &search->n_runs,
                        &has_settled);
    g_variant_get_child(all, MEMBER_WORLD_FAULTS, "u", &faults);
    tally->world_faults = faults;
    search->is_over = tally->plan->levels != NULL;
    search->verdict = verdict;
    search->has_settled = has_settled;
    return verdict < GPSS_SEARCH_STOPPED && search->point < tally->plan->n_points;
}

/* NULL if a search's points do not fit the plan. */
static GpssStudyPlan *read_tried(GVariant *all, GpssStudyPlan *plan)
{
    if (!plan->levels)
        return gpss_study_plan_ref(plan);
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    read_doubles(all, MEMBER_TRIED, values);
    return values->len > 0 && values->len % plan->columns->len == 0
               ? gpss_study_plan_new_for_points(plan, values)
               : NULL;
}

GpssStudyResults *gpss_kept_results_load(const char *path, GpssModel *model,
                                         const GpssRunOptions *options, GpssFiles *files)
{
    g_autoptr(GVariant) all = read_variant(path);
    g_autoptr(GpssStudyPlan) source = all ? read_plan(all, model, options, files) : NULL;
    g_autoptr(GpssStudyPlan) plan = source ? read_tried(all, source) : NULL;
    if (!plan)
        return NULL;
    GpssTally *tally = gpss_tally_new(plan);
    tally->done = tally->total;
    if (!read_points(all, tally) || !read_failures(all, tally) || !read_draws(all, tally) ||
        !read_search(all, tally)) {
        gpss_tally_free(tally);
        return NULL;
    }
    const char *old;
    g_variant_get_child(all, MEMBER_FINGERPRINT, "&s", &old);
    /* An edit to the text may be undone, and the fingerprint then matches again. */
    char *fingerprint = g_strdup(reads_the_same(all, plan) && limits_agree(all, tally) ? old : "");
    source->is_outdated = plan->is_outdated = !g_str_equal(fingerprint, source->fingerprint);
    g_free(source->fingerprint);
    source->fingerprint = plan->fingerprint = fingerprint;
    return gpss_tally_conclude(tally);
}
