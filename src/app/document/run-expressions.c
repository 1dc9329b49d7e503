/* The expressions that are evaluated with each snapshot. */
#include "app/document/run-private.h"

#include "base/error.h"

void wb_run_send_expressions(WbRun *self)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    GHashTableIter iter;
    gpointer expressions;

    if (!self->worker)
        return;
    g_hash_table_iter_init(&iter, self->expressions);
    while (g_hash_table_iter_next(&iter, NULL, &expressions))
        g_strv_builder_addv(builder, expressions);

    g_auto(GStrv) all = g_strv_builder_end(builder);
    gpss_worker_set_expressions(self->worker, (const char *const *)all);
}

void wb_run_set_expressions(WbRun *self, const char *owner, const char *const *expressions)
{
    const char *const *old = g_hash_table_lookup(self->expressions, owner);

    if (old && expressions ? g_strv_equal(old, expressions) : old == expressions)
        return;
    if (expressions)
        g_hash_table_insert(self->expressions, g_strdup(owner), g_strdupv((char **)expressions));
    else
        g_hash_table_remove(self->expressions, owner);
    wb_run_send_expressions(self);
}

const GpssWatchValue *wb_run_get_reading(WbRun *self, const char *expression)
{
    return self->moment ? g_hash_table_lookup(self->moment->readings, expression) : NULL;
}

GPtrArray *wb_run_get_watches(WbRun *self)
{
    return self->watches;
}

void wb_run_add_watch(WbRun *self, const char *expression)
{
    if (!g_ptr_array_find_with_equal_func(self->watches, expression, g_str_equal, NULL))
        g_ptr_array_add(self->watches, g_strdup(expression));
    wb_run_set_expressions(self, "watches", (const char *const *)self->watches->pdata);
}

void wb_run_remove_watch(WbRun *self, guint index)
{
    g_ptr_array_remove_index(self->watches, index);
    wb_run_set_expressions(self, "watches", (const char *const *)self->watches->pdata);
}

bool wb_run_check_expression(WbRun *self, const char *expression, GError **error)
{
    GpssSettings settings = wb_document_get_settings(self->document);
    g_autoptr(GpssModel) model = gpss_model_new_expression(expression, &settings);

    for (int32_t i = 0; i < model->n_diagnostics; i++) {
        const GpssDiagnostic *diagnostic = &model->diagnostics[i];

        if (diagnostic->severity == GPSS_SEVERITY_ERROR) {
            g_set_error(error, GPSS_ERROR, GPSS_ERROR_TRANSLATION, "%s %s", diagnostic->message,
                        diagnostic->remedy);
            return false;
        }
    }
    return true;
}
