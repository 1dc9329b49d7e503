#include "app/features/report/faults-notice.h"

#include "app/document/buffer.h"
#include "app/document/run.h"
#include "app/support/resources.h"
#include "base/i18n.h"
#include "replay/seed-line.h"

struct _WbFaultsNotice {
    GtkBox parent;
    GtkLabel *label;
    GtkWidget *buttons, *put_seeds, *use_theirs, *use_ours;

    WbDocument *document;
    GpssReseeding reseeding;
};

G_DEFINE_FINAL_TYPE(WbFaultsNotice, wb_faults_notice, GTK_TYPE_BOX)

static void run_again(WbFaultsNotice *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "win.run", NULL);
}

static void put_seeds_cb(WbFaultsNotice *self)
{
    WbDocument *document = self->document;
    g_autofree char *text = gpss_seed_line_insert(wb_document_translate(document), self->reseeding);
    wb_buffer_replace_all(GTK_TEXT_BUFFER(wb_document_get_buffer(document)), text);
    run_again(self);
}

static void switch_way_cb(WbFaultsNotice *self, GtkWidget *button)
{
    GpssSettings settings = wb_document_get_settings(self->document);
    settings.gpss_world_faults = button == self->use_theirs;
    wb_document_set_settings(self->document, &settings);
    run_again(self);
}

static char *describe(const GpssRecipe *recipe, const GpssSnapshot *snapshot)
{
    if (recipe && recipe->options->old_rules)
        return g_strdup(_("This run was kept by an earlier version, and is made again by its "
                          "rules. A new run may give other figures."));
    g_autofree char *faults = gpss_world_faults_describe(
        snapshot->world_faults, snapshot->model->settings.gpss_world_faults);
    /* A button gives the RMULT line, where there is one. */
    g_autofree char *advice = snapshot->reseeding & GPSS_RESEEDING_HIGH
                                  ? gpss_reseeding_dup_advice(snapshot->reseeding)
                                  : NULL;
    return faults ? g_strjoin(" ", faults, advice, NULL) : NULL;
}

void wb_faults_notice_show(WbFaultsNotice *self, WbDocument *document, const GpssSnapshot *snapshot)
{
    WbRun *run = snapshot ? wb_document_get_run(document) : NULL;
    g_autofree char *text = run ? describe(wb_run_get_recipe(run), snapshot) : NULL;
    self->document = text ? document : NULL;
    gtk_widget_set_visible(GTK_WIDGET(self), text != NULL);
    if (!text)
        return;
    if (!g_str_equal(text, gtk_label_get_text(self->label)))
        gtk_label_set_text(self->label, text);

    GpssReseeding reseeding = self->reseeding = snapshot->reseeding;
    gtk_widget_set_visible(self->buttons, gpss_world_faults_has(snapshot->world_faults,
                                                                GPSS_WORLD_FAULT_RELATED_STREAMS));
    gtk_widget_set_sensitive(self->buttons, !wb_run_is_stale(run));
    gtk_widget_set_visible(self->put_seeds, reseeding && !(reseeding & GPSS_RESEEDING_HIGH));
    gtk_widget_set_visible(self->use_theirs, reseeding != 0);
    gtk_widget_set_visible(self->use_ours, !reseeding);
}

static void wb_faults_notice_class_init(WbFaultsNoticeClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget,
                                                WB_RESOURCE("ui/features/report/faults-notice.ui"));
    gtk_widget_class_bind_template_child(widget, WbFaultsNotice, label);
    gtk_widget_class_bind_template_child(widget, WbFaultsNotice, buttons);
    gtk_widget_class_bind_template_child(widget, WbFaultsNotice, put_seeds);
    gtk_widget_class_bind_template_child(widget, WbFaultsNotice, use_theirs);
    gtk_widget_class_bind_template_child(widget, WbFaultsNotice, use_ours);
    gtk_widget_class_bind_template_callback(widget, put_seeds_cb);
    gtk_widget_class_bind_template_callback(widget, switch_way_cb);
}

static void wb_faults_notice_init(WbFaultsNotice *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
