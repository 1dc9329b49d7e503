#include "app/features/report/findings-list.h"

#include "app/widgets/controls.h"
#include "base/i18n.h"

struct _WbFindingsList {
    GtkBox parent;
    GtkListBox *rows;
    GPtrArray *findings;
};

G_DEFINE_FINAL_TYPE(WbFindingsList, wb_findings_list, GTK_TYPE_BOX)

static guint chosen_signal, fix_wanted_signal;

static void emit_for_row(WbFindingsList *self, guint signal, GtkWidget *within)
{
    GtkListBoxRow *row = GTK_LIST_BOX_ROW(gtk_widget_get_ancestor(within, GTK_TYPE_LIST_BOX_ROW));
    g_autoptr(GPtrArray) findings = g_ptr_array_ref(self->findings);
    g_signal_emit(self, signal, 0, findings->pdata[gtk_list_box_row_get_index(row)]);
}

static void row_activated_cb(WbFindingsList *self, GtkWidget *row)
{
    emit_for_row(self, chosen_signal, row);
}

static void fix_clicked_cb(WbFindingsList *self, GtkWidget *button)
{
    emit_for_row(self, fix_wanted_signal, button);
}

static void add_row(WbFindingsList *self)
{
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "label", _("Apply"), "valign", GTK_ALIGN_CENTER,
                     "tooltip-text", _("Put these operands in the model"), NULL);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(fix_clicked_cb), self);
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 9));
    gtk_box_append(box, gtk_image_new());
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode",
                                     PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "hexpand", TRUE, NULL));
    gtk_box_append(box, button);
    gtk_list_box_append(self->rows, GTK_WIDGET(box));
}

static void fill_row(GtkListBoxRow *row, const GpssFinding *finding, bool can_fix)
{
    GtkWidget *icon = gtk_widget_get_first_child(gtk_list_box_row_get_child(row));
    GtkWidget *label = gtk_widget_get_next_sibling(icon);
    GtkWidget *button = gtk_widget_get_next_sibling(label);
    bool warning = gpss_finding_is_warning(finding);
    gtk_image_set_from_icon_name(GTK_IMAGE(icon), warning ? "dialog-warning-symbolic"
                                                          : "dialog-information-symbolic");
    gtk_widget_set_css_classes(icon, (const char *[]){warning ? "warning" : "accent", NULL});
    gtk_label_set_text(GTK_LABEL(label), finding->text);
    gtk_widget_set_visible(button, finding->fix != NULL);
    gtk_widget_set_sensitive(button, can_fix);
}

void wb_findings_list_show(WbFindingsList *self, GPtrArray *findings, bool can_fix)
{
    g_autoptr(GPtrArray) old = self->findings;
    self->findings = findings ? g_ptr_array_ref(findings) : NULL;
    guint count = findings ? findings->len : 0;
    for (guint i = 0; i < count; i++) {
        if (!gtk_list_box_get_row_at_index(self->rows, (int)i))
            add_row(self);
        fill_row(gtk_list_box_get_row_at_index(self->rows, (int)i), findings->pdata[i], can_fix);
    }
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->rows, (int)count));)
        gtk_list_box_remove(self->rows, GTK_WIDGET(row));
    gtk_widget_set_visible(GTK_WIDGET(self), count > 0);
}

static void wb_findings_list_finalize(GObject *object)
{
    g_clear_pointer(&WB_FINDINGS_LIST(object)->findings, g_ptr_array_unref);
    G_OBJECT_CLASS(wb_findings_list_parent_class)->finalize(object);
}

static void wb_findings_list_class_init(WbFindingsListClass *class)
{
    G_OBJECT_CLASS(class)->finalize = wb_findings_list_finalize;
    chosen_signal = g_signal_new("chosen", WB_TYPE_FINDINGS_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
    fix_wanted_signal = g_signal_new("fix-wanted", WB_TYPE_FINDINGS_LIST, G_SIGNAL_RUN_LAST, 0,
                                     NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void wb_findings_list_init(WbFindingsList *self)
{
    self->rows = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "hexpand",
                              TRUE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->rows), "boxed-list");
    gtk_widget_add_css_class(GTK_WIDGET(self->rows), "report-list");
    wb_name_widget(self->rows, _("Findings"));
    g_signal_connect_swapped(self->rows, "row-activated", G_CALLBACK(row_activated_cb), self);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->rows));
}
