#include "app/features/charts/overlay-dialog.h"

#include "app/document/results.h"
#include "app/widgets/controls.h"
#include "base/i18n.h"
#include "figure/chart/run/run-chart.h"

GpssChartSpec *wb_overlay_get_chosen(GtkWidget *chooser)
{
    const GPtrArray *specs = g_object_get_data(G_OBJECT(chooser), "specs");
    guint place = gtk_drop_down_get_selected(GTK_DROP_DOWN(chooser));
    return place > 0 ? specs->pdata[place - 1] : NULL;
}

static void chosen_cb(GtkWidget *dialog, GParamSpec *property, GtkDropDown *chooser)
{
    wb_enable_answer(dialog, gtk_drop_down_get_selected(chooser) > 0);
}

/* Only the user knows which histogram measures the same thing, and any other would "differ". */
void wb_ask_for_overlay(WbPanel *panel, const char *name, WbAnswerFunc answered)
{
    g_autoptr(GPtrArray) specs =
        gpss_project_list_charts(wb_document_get_project(panel->document),
                                 wb_results_find_snapshot(wb_document_get_run(panel->document)));
    for (guint i = specs->len; i-- > 0;)
        if (!gpss_chart_spec_is_histogram(specs->pdata[i]))
            g_ptr_array_remove_index(specs, i);
    if (specs->len == 0) {
        wb_toast(GTK_WIDGET(panel), _("First run a model that has a table or a queue"));
        return;
    }
    guint place = 0; /* of the one that the user has compared with these values before */
    g_autoptr(GPtrArray) titles = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    g_ptr_array_add(titles, g_strdup(_("Choose a histogram")));
    for (guint i = 0; i < specs->len; i++) {
        GpssChartSpec *spec = specs->pdata[i];
        g_ptr_array_add(titles,
                        gpss_chart_spec_dup_title(spec, wb_document_get_model(panel->document)));
        place = g_strcmp0(spec->observed, name) == 0 ? i + 1 : place;
        gpss_chart_spec_set_observed(spec, name);
    }
    GtkDropDown *chooser = wb_drop_down_new(_("Histogram"));
    wb_drop_down_set(chooser, (const char *const *)titles->pdata, place);
    g_object_set_data_full(G_OBJECT(chooser), "specs", g_steal_pointer(&specs),
                           (GDestroyNotify)g_ptr_array_unref);
    g_autofree char *question =
        g_strdup_printf(_("Choose the histogram that measures the same thing as “%s”. If none "
                          "does, add a TABLE for it to the model, and run it again."),
                        name);
    GtkWidget *dialog = wb_ask_for(GTK_WIDGET(panel), _("Compare with the Run"), question, chooser,
                                   _("C_ompare"), answered, panel);
    g_signal_connect_object(chooser, "notify::selected", G_CALLBACK(chosen_cb), dialog,
                            G_CONNECT_SWAPPED);
    chosen_cb(dialog, NULL, chooser);
}
