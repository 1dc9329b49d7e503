/* Copying and exporting the picture, which takes seconds for a large model. */
#include "app/features/diagram/diagram-panel-private.h"

#include "app/widgets/dialogs.h"
#include "app/widgets/figure-output.h"
#include "base/i18n.h"
#include "base/progress.h"
#include "source/disk.h"

enum {
    QUIET_MILLISECONDS = 500,
    THOUSANDTHS = 1000,
};

struct WbDiagramOutput {
    GpssModel *model;
    GpssSchemeEdits *edits;
    GpssDiagramOptions options;
    GpssStyle style;
    char *path; /* NULL for the clipboard */
    int done;   /* in thousandths; atomic */
};

static void output_clear(gpointer data)
{
    WbDiagramOutput *output = data;
    gpss_model_unref(output->model);
    g_clear_pointer(&output->edits, gpss_scheme_edits_free);
    g_clear_pointer(&output->options.snapshot, gpss_snapshot_unref);
    g_free(output->path);
}

static void output_unref(gpointer output)
{
    g_atomic_rc_box_release_full(output, output_clear);
}

static void note_progress(const char *text, double fraction, gpointer data)
{
    g_atomic_int_set(&((WbDiagramOutput *)data)->done, (int)(fraction * THOUSANDTHS));
}

static gpointer draw(gpointer data, GCancellable *cancellable, GError **error)
{
    WbDiagramOutput *output = data;
    g_auto(GpssProgress) progress = {cancellable, .tell = note_progress, .data = output};
    gpss_progress_begin(&progress);
    g_autoptr(GpssDiagram) diagram = gpss_diagram_new(output->model, &output->options, error);
    if (diagram && !output->path)
        return wb_figure_to_texture(gpss_diagram_get_whole(diagram), output->style, error);
    if (diagram)
        gpss_diagram_save(diagram, output->style, output->path, error);
    return NULL;
}

void wb_diagram_panel_end_output(WbDiagramPanel *self)
{
    wb_job_queue_cancel(&self->writing);
    g_clear_handle_id(&self->output_timer, g_source_remove);
    g_clear_pointer(&self->output, output_unref);
    GtkWidget *dialog = self->output_dialog;
    g_clear_weak_pointer(&self->output_dialog);
    if (dialog)
        gtk_window_destroy(GTK_WINDOW(dialog));
}

static void drawn_cb(gpointer self, gpointer data, gpointer result, const GError *error)
{
    const WbDiagramOutput *output = data;
    g_autoptr(GdkTexture) texture = result;
    wb_diagram_panel_end_output(self);
    if (output->path)
        wb_report_saved(self, output->path, error);
    else
        wb_copy_texture(self, texture, _("Diagram copied"), error);
}

static gboolean update_bar(GtkWidget *bar, GdkFrameClock *clock, gpointer output)
{
    int done = g_atomic_int_get(&((WbDiagramOutput *)output)->done);
    if (done > 0)
        gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(bar), (double)done / THOUSANDTHS);
    else
        gtk_progress_bar_pulse(GTK_PROGRESS_BAR(bar));
    return G_SOURCE_CONTINUE;
}

static void cancelled_cb(WbDiagramPanel *self)
{
    g_clear_weak_pointer(&self->output_dialog); /* it is closing by itself */
    wb_diagram_panel_end_output(self);
}

static void show_progress(gpointer data)
{
    WbDiagramPanel *self = data;
    self->output_timer = 0;
    GtkWidget *bar = g_object_new(GTK_TYPE_PROGRESS_BAR, "pulse-step", 0.01, NULL);
    gtk_widget_add_tick_callback(bar, update_bar, g_atomic_rc_box_acquire(self->output),
                                 output_unref);
    GtkWidget *dialog =
        wb_ask(data, _("Drawing the Diagram…"), "", bar, (const WbAnswer[]){{0}}, NULL, NULL);
    g_signal_connect_object(dialog, "response", G_CALLBACK(cancelled_cb), self, G_CONNECT_SWAPPED);
    g_set_weak_pointer(&self->output_dialog, dialog);
}

/* What the panel shows, but never with stale numbers. */
static WbDiagramOutput *output_new(WbDiagramPanel *self, const char *path)
{
    wb_document_translate(self->panel.document);
    wb_diagram_panel_catch_up(self);
    GpssSnapshot *snapshot = wb_diagram_panel_get_fresh_snapshot(self);
    GpssSchemeEdits *edits =
        gpss_project_dup_scheme_edits(wb_document_get_project(self->panel.document));
    WbDiagramOutput *output = g_atomic_rc_box_new(WbDiagramOutput);
    *output = (WbDiagramOutput){
        gpss_model_ref(self->model),
        edits,
        {self->kind, !self->comments, snapshot ? gpss_snapshot_ref(snapshot) : NULL, edits,
         .no_pages = !path || !gpss_path_has_suffix(path, ".pdf")},
        self->monochrome ? GPSS_STYLE_MONO : GPSS_STYLE_LIGHT,
        g_strdup(path),
    };
    return output;
}

void wb_diagram_panel_start_output(WbDiagramPanel *self, const char *path)
{
    static const WbJobKind kind = {draw, drawn_cb, output_unref, g_object_unref};
    wb_diagram_panel_end_output(self);
    self->output = output_new(self, path);
    self->output_timer = g_timeout_add_once(QUIET_MILLISECONDS, show_progress, self);
    self->writing = (WbJobQueue){&kind, self};
    wb_job_queue_send(&self->writing, g_atomic_rc_box_acquire(self->output));
}
