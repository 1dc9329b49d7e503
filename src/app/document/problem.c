#include "app/document/problem.h"

#include "base/i18n.h"
#include "lang/range.h"

G_DEFINE_FINAL_TYPE(WbProblem, wb_problem, G_TYPE_OBJECT)

static char *dup_fix_label(const char *fix, bool replaces)
{
    g_autofree char *text = g_strstrip(g_strdup(fix));

    if (!*fix)
        return g_strdup(C_("fix", "Remove"));
    if (!*text || strchr(text, '\n') || g_utf8_strlen(text, -1) > 16)
        return g_strdup(C_("fix", "Fix"));
    return replaces ? g_strdup_printf(C_("fix", "Change to %s"), text)
                    : g_strdup_printf(C_("fix", "Insert %s"), text);
}

static void set_fix(WbProblem *self, const GpssModel *model, GpssSpan span, const char *fix)
{
    self->fix = gpss_edits_new_replacing(model, span, fix);
    self->fix_label = dup_fix_label(fix, span.length > 0);
}

/* Whatever the translator made of "10…30", the likely meaning is plain. */
static bool offer_range(WbProblem *self, const GpssModel *model)
{
    g_autofree char *line =
        gpss_model_dup_text(model, (GpssSpan){self->span.file, self->span.line, 1, G_MAXINT32});
    g_autoptr(GpssRange) range = gpss_range_find(line);

    if (!range || self->span.column < range->column ||
        self->span.column > range->column + range->length)
        return false;
    self->span = (GpssSpan){self->span.file, self->span.line, range->column, range->length};
    self->message = g_strdup(_("GPSS does not take a time as a range."));
    self->remedy = g_strdup_printf(_("Write the mean, then half the width: %s."), range->operands);
    set_fix(self, model, self->span, range->operands);
    return true;
}

WbProblem *wb_problem_new(const GpssModel *model, const GpssDiagnostic *diagnostic)
{
    WbProblem *self = g_object_new(WB_TYPE_PROBLEM, NULL);

    self->is_error = diagnostic->severity == GPSS_SEVERITY_ERROR;
    self->span = diagnostic->span;
    self->span.line = MAX(self->span.line, 1);
    self->span.file = model->files[self->span.file].first;
    if (model->n_files > 1)
        self->file = g_strdup(model->files[self->span.file].name);
    if (offer_range(self, model))
        return self;

    self->message = g_strdup(diagnostic->message);
    self->remedy = g_strdup(diagnostic->remedy);
    if (diagnostic->fix)
        set_fix(self, model, diagnostic->fix_span, diagnostic->fix);
    return self;
}

const char *wb_problem_get_kind(WbProblem *self)
{
    return self->is_error ? "error" : "warning";
}

char *wb_problem_dup_text(WbProblem *self)
{
    return g_strjoin(" ", self->message, self->remedy, NULL);
}

static void wb_problem_finalize(GObject *object)
{
    WbProblem *self = WB_PROBLEM(object);

    g_free(self->file);
    g_free(self->message);
    g_free(self->remedy);
    g_clear_pointer(&self->fix, gpss_edits_free);
    g_free(self->fix_label);
    G_OBJECT_CLASS(wb_problem_parent_class)->finalize(object);
}

static void wb_problem_class_init(WbProblemClass *class)
{
    G_OBJECT_CLASS(class)->finalize = wb_problem_finalize;
}

static void wb_problem_init(WbProblem *self)
{
}
