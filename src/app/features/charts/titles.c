#include "app/features/charts/titles.h"

#include "app/features/charts/fields.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"

static const struct {
    const char *label;
    gsize offset;
} fields[] = {
    {N_("Chart _title"), offsetof(GpssChartSpec, title)},
    {N_("_Horizontal axis"), offsetof(GpssChartSpec, x_title)},
    {N_("Horizontal _unit"), offsetof(GpssChartSpec, x_unit)},
    {N_("_Vertical axis"), offsetof(GpssChartSpec, y_title)},
    {N_("Vertical u_nit"), offsetof(GpssChartSpec, y_unit)},
};

struct _WbChartTitles {
    GtkPopover parent;

    GtkEntry *entries[G_N_ELEMENTS(fields)];
    GpssChartSpec *spec; /* NULL while the entries are being set */
};

G_DEFINE_FINAL_TYPE(WbChartTitles, wb_chart_titles, GTK_TYPE_POPOVER)

static guint edited_signal;

static void changed_cb(WbChartTitles *self)
{
    if (!self->spec)
        return;
    g_autoptr(GpssChartSpec) spec = gpss_chart_spec_copy(self->spec);
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++) {
        char **text = &G_STRUCT_MEMBER(char *, spec, fields[i].offset);
        const char *typed = gtk_editable_get_text(GTK_EDITABLE(self->entries[i]));
        g_free(*text);
        *text = *typed ? g_strdup(typed) : NULL;
    }
    g_signal_emit(self, edited_signal, 0, spec);
}

void wb_chart_titles_show(WbChartTitles *self, const GpssChartSpec *spec, const GpssChart *chart)
{
    g_clear_pointer(&self->spec, gpss_chart_spec_free);
    const char *hints[G_N_ELEMENTS(fields)] = {chart ? chart->title : NULL,
                                               chart ? chart->x.title : NULL, NULL,
                                               chart ? chart->y.title : NULL, NULL};
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++) {
        wb_chart_field_show_text(GTK_EDITABLE(self->entries[i]),
                                 G_STRUCT_MEMBER(char *, spec, fields[i].offset));
        gtk_entry_set_placeholder_text(self->entries[i], hints[i]);
    }
    self->spec = gpss_chart_spec_copy(spec);
}

static void wb_chart_titles_dispose(GObject *object)
{
    g_clear_pointer(&WB_CHART_TITLES(object)->spec, gpss_chart_spec_free);
    G_OBJECT_CLASS(wb_chart_titles_parent_class)->dispose(object);
}

static void wb_chart_titles_class_init(WbChartTitlesClass *class)
{
    G_OBJECT_CLASS(class)->dispose = wb_chart_titles_dispose;
    edited_signal = g_signal_new("edited", WB_TYPE_CHART_TITLES, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void wb_chart_titles_init(WbChartTitles *self)
{
    GtkGrid *grid = wb_grid_new();
    gtk_widget_add_css_class(GTK_WIDGET(grid), "chart-form");
    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++) {
        GtkEntry *entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 26, NULL);
        GtkLabel *label = g_object_new(GTK_TYPE_LABEL, "label", _(fields[i].label), "use-underline",
                                       TRUE, "mnemonic-widget", entry, "xalign", 0.0, NULL);
        wb_name_widget(entry, gtk_label_get_text(label));
        gtk_grid_attach(grid, GTK_WIDGET(label), 0, (int)i, 1, 1);
        gtk_grid_attach(grid, GTK_WIDGET(entry), 1, (int)i, 1, 1);
        g_signal_connect_swapped(entry, "changed", G_CALLBACK(changed_cb), self);
        g_signal_connect_swapped(entry, "activate", G_CALLBACK(gtk_popover_popdown), self);
        self->entries[i] = entry;
    }
    gtk_popover_set_child(GTK_POPOVER(self), GTK_WIDGET(grid));
}
