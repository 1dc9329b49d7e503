#include "app/document/analysis.h"

#include "app/document/buffer.h"
#include "app/document/parts.h"
#include "app/support/job-queue.h"
#include "lang/lint.h"

typedef struct {
    GpssModel *model;
    GpssNames *names;
    GpssLint *lint;
} Findings;

struct _WbAnalysis {
    GObject parent;

    WbDocument *document; /* NULL once it has closed */
    Findings *findings;
    GListStore *problems;
    WbJobQueue analysing;
};

G_DEFINE_FINAL_TYPE(WbAnalysis, wb_analysis, G_TYPE_OBJECT)

static guint changed_signal;

static const struct {
    const char *kind, *colour;
} underlines[] = {{"warning", "#e5a50a"}, {"error", "#ed333b"}};

static Findings *findings_new(GpssModel *model)
{
    Findings *findings = g_new(Findings, 1);

    *findings = (Findings){gpss_model_ref(model), gpss_names_new(model), gpss_lint_new(model)};
    return findings;
}

static void findings_free(Findings *findings)
{
    gpss_lint_free(findings->lint);
    gpss_names_free(findings->names);
    gpss_model_unref(findings->model);
    g_free(findings);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_free)

static void unmark(GtkTextBuffer *buffer)
{
    GtkTextIter start, end;

    for (size_t i = 0; i < G_N_ELEMENTS(underlines); i++) {
        gtk_text_buffer_get_bounds(buffer, &start, &end);
        gtk_text_buffer_remove_tag_by_name(buffer, underlines[i].kind, &start, &end);
        gtk_source_buffer_remove_source_marks(GTK_SOURCE_BUFFER(buffer), &start, &end,
                                              underlines[i].kind);
    }
}

static void mark(GtkTextBuffer *buffer, WbProblem *problem)
{
    GtkTextIter start, end;

    wb_buffer_get_span(buffer, problem->span, &start, &end);
    /* Something missing has no width, so the word before it is underlined. */
    if (gtk_text_iter_equal(&start, &end) && !gtk_text_iter_starts_line(&start))
        gtk_text_iter_backward_word_start(&start);
    gtk_text_buffer_apply_tag_by_name(buffer, wb_problem_get_kind(problem), &start, &end);
    gtk_text_iter_set_line_offset(&end, 0);
    gtk_source_buffer_create_source_mark(GTK_SOURCE_BUFFER(buffer), NULL,
                                         wb_problem_get_kind(problem), &end);
}

/* A file that is included twice has each of its problems twice. */
static GPtrArray *list_problems(WbAnalysis *self)
{
    const GpssLint *lint = self->findings->lint;
    GPtrArray *problems = g_ptr_array_new_with_free_func(g_object_unref);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    /* Warnings about a fragment of a model would be false. */
    bool errors_only = wb_document_get_closed_model(self->document) != NULL;

    for (int32_t i = 0; i < lint->n_diagnostics && !wb_document_is_report(self->document); i++) {
        g_autoptr(WbProblem) problem = wb_problem_new(self->findings->model, &lint->diagnostics[i]);
        GpssSpan span = problem->span;

        if ((problem->is_error || !errors_only) &&
            g_hash_table_add(seen, g_strdup_printf("%d:%d:%d %s", span.file, span.line, span.column,
                                                   problem->message)))
            g_ptr_array_add(problems, g_steal_pointer(&problem));
    }
    return problems;
}

static void mark_file(WbAnalysis *self, WbDocument *file, const GPtrArray *problems)
{
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(wb_document_get_buffer(file));
    int32_t index = wb_document_get_index(file, self->findings->model);

    unmark(buffer);
    for (guint i = 0; i < problems->len; i++) {
        if (((WbProblem *)problems->pdata[i])->span.file == index)
            mark(buffer, problems->pdata[i]);
    }
}

void wb_analysis_show(WbAnalysis *self)
{
    g_autoptr(GPtrArray) problems = list_problems(self);
    g_autoptr(GPtrArray) files = wb_document_list_files(self->document);

    for (guint i = 0; i < files->len; i++) {
        if (wb_document_get_main(files->pdata[i]) == self->document)
            mark_file(self, files->pdata[i], problems);
    }
    g_list_store_splice(self->problems, 0, g_list_model_get_n_items(G_LIST_MODEL(self->problems)),
                        problems->pdata, problems->len);
    g_signal_emit(self, changed_signal, 0);
}

static void take(WbAnalysis *self, Findings *findings)
{
    g_clear_pointer(&self->findings, findings_free);
    self->findings = findings;
    wb_analysis_show(self);
}

static bool is_of_present_text(WbAnalysis *self, const Findings *findings)
{
    return findings && self->document && wb_document_is_translated(self->document) &&
           findings->model == wb_document_get_model(self->document);
}

bool wb_analysis_is_current(WbAnalysis *self)
{
    return is_of_present_text(self, self->findings);
}

static gpointer analyse(gpointer model, GCancellable *cancellable, GError **error)
{
    return findings_new(model);
}

static void analysed_cb(gpointer owner, gpointer model, gpointer result, const GError *error)
{
    WbAnalysis *self = owner;
    g_autoptr(Findings) findings = result;

    if (is_of_present_text(self, findings) && !wb_analysis_is_current(self))
        take(self, g_steal_pointer(&findings));
}

static const WbJobKind analysis_kind = {analyse, analysed_cb, (GDestroyNotify)gpss_model_unref,
                                        (GDestroyNotify)findings_free};

static void start(WbAnalysis *self)
{
    if (self->document)
        wb_job_queue_send(&self->analysing, gpss_model_ref(wb_document_get_model(self->document)));
}

void wb_analysis_update(WbAnalysis *self)
{
    GpssModel *model = wb_document_translate(self->document);

    if (!wb_analysis_is_current(self))
        take(self, findings_new(model));
}

static void forget_document(WbAnalysis *self)
{
    wb_job_queue_cancel(&self->analysing);
    self->document = NULL;
}

static void add_underline_tags(GtkTextBuffer *buffer)
{
    for (size_t i = 0; i < G_N_ELEMENTS(underlines); i++) {
        GdkRGBA colour;

        gdk_rgba_parse(&colour, underlines[i].colour);
        gtk_text_buffer_create_tag(buffer, underlines[i].kind, "underline", PANGO_UNDERLINE_ERROR,
                                   "underline-rgba", &colour, NULL);
    }
}

WbAnalysis *wb_analysis_new(WbDocument *document)
{
    WbAnalysis *self = g_object_new(WB_TYPE_ANALYSIS, NULL);

    self->document = document;
    add_underline_tags(GTK_TEXT_BUFFER(wb_document_get_buffer(document)));
    g_signal_connect_object(document, "translated", G_CALLBACK(start), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "closed", G_CALLBACK(forget_document), self,
                            G_CONNECT_SWAPPED);
    wb_analysis_update(self);
    return self;
}

GpssModel *wb_analysis_get_model(WbAnalysis *self)
{
    return self->findings->model;
}

const GpssNames *wb_analysis_get_names(WbAnalysis *self)
{
    return self->findings->names;
}

GListModel *wb_analysis_get_problems(WbAnalysis *self)
{
    return G_LIST_MODEL(self->problems);
}

static int urgency(WbProblem *problem, int column)
{
    bool is_here =
        problem->span.column <= column && column <= problem->span.column + problem->span.length;

    return 2 * is_here + problem->is_error;
}

static int compare_urgency(gconstpointer a, gconstpointer b, gpointer column)
{
    return urgency(*(WbProblem *const *)b, *(int *)column) -
           urgency(*(WbProblem *const *)a, *(int *)column);
}

GPtrArray *wb_analysis_find_problems(WbAnalysis *self, GpssSpan at)
{
    GListModel *problems = G_LIST_MODEL(self->problems);
    GPtrArray *found = g_ptr_array_new_with_free_func(g_object_unref);

    for (guint i = 0; i < g_list_model_get_n_items(problems); i++) {
        g_autoptr(WbProblem) problem = g_list_model_get_item(problems, i);

        if (problem->span.file == at.file && problem->span.line == at.line)
            g_ptr_array_add(found, g_steal_pointer(&problem));
    }
    g_ptr_array_sort_with_data(found, compare_urgency, &at.column);
    return found;
}

static void wb_analysis_finalize(GObject *object)
{
    WbAnalysis *self = WB_ANALYSIS(object);

    forget_document(self);
    g_clear_pointer(&self->findings, findings_free);
    g_object_unref(self->problems);
    G_OBJECT_CLASS(wb_analysis_parent_class)->finalize(object);
}

static void wb_analysis_class_init(WbAnalysisClass *class)
{
    G_OBJECT_CLASS(class)->finalize = wb_analysis_finalize;
    changed_signal = g_signal_new("changed", WB_TYPE_ANALYSIS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void wb_analysis_init(WbAnalysis *self)
{
    self->problems = g_list_store_new(WB_TYPE_PROBLEM);
    self->analysing = (WbJobQueue){&analysis_kind, self};
}
