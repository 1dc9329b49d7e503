/* Saving and copying the chart in a view. */
#include "app/widgets/chart-view-private.h"

#include "app/widgets/controls.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/document-item.h"
#include "app/widgets/figure-output.h"
#include "app/widgets/sheet-output.h"
#include "base/i18n.h"
#include "figure/chart/paint.h"

enum {
    HEIGHT_IN_PAGE = 290
};

/* What is in sight, at the size of a page's figure and without the handles. */
static GpssChartFrame lay_out_for_paper(WbChartView *self)
{
    GpssChartView view = self->view;
    view.interactive = false;
    return gpss_chart_lay_out(self->chart, &view, GPSS_CHART_WIDTH, GPSS_CHART_HEIGHT);
}

static void save_cb(gpointer owner, const char *path)
{
    WbChartView *self = owner;
    if (!self->chart)
        return;
    g_autoptr(GError) error = NULL;
    GpssChartFrame frame = lay_out_for_paper(self);
    GpssFigure figure = gpss_chart_frame_figure(&frame);
    if (gpss_chart_path_is_csv(path)) {
        g_autoptr(GpssSheet) sheet = gpss_chart_to_sheet(self->chart);
        wb_sheet_write_csv(sheet, path, &error);
    } else if (gpss_chart_check_path(path, &error)) {
        gpss_figure_save(&figure, wb_chart_view_get_paper_style(self), path, &error);
    }
    wb_report_saved(GTK_WIDGET(self), path, error);
}

void wb_chart_view_export(WbChartView *self)
{
    const WbFileType types[] = {
        {_("SVG image"), "svg"},
        {_("PNG image"), "png"},
        {_("PDF document"), "pdf"},
        {_("CSV table"), "csv"},
        {0},
    };
    g_autofree char *name = g_strconcat(self->file_name ? self->file_name : "chart", ".svg", NULL);
    if (self->chart)
        wb_choose_save(GTK_WIDGET(self), _("Export Chart"), name, types, save_cb, self);
}

void wb_chart_view_copy(WbChartView *self)
{
    if (!self->chart)
        return;
    GpssChartFrame frame = lay_out_for_paper(self);
    GpssFigure figure = gpss_chart_frame_figure(&frame);
    wb_copy_figure(GTK_WIDGET(self), &figure, wb_chart_view_get_paper_style(self),
                   _("Chart copied"));
}

WbChartView *wb_chart_view_add_to_page(GtkWidget *page, GtkWidget *bar, const char *file_name)
{
    GtkWidget *box = wb_box_add(page, gtk_box_new(GTK_ORIENTATION_VERTICAL, 3));
    wb_widget_take_item_key(box, NULL);
    wb_box_add(box, bar);
    WbChartView *self = wb_box_add(box, wb_chart_view_new());
    wb_chart_view_share_wheel(self);
    wb_chart_view_set_file_name(self, file_name);
    g_object_set(self, "height-request", HEIGHT_IN_PAGE, "vexpand", FALSE, NULL);
    wb_box_add(bar, wb_item_button_new());
    wb_box_add_tool(bar, "document-save-symbolic", _("Export Chart"),
                    G_CALLBACK(wb_chart_view_export), self);
    wb_box_add_tool(bar, "edit-copy-symbolic", _("Copy Chart"), G_CALLBACK(wb_chart_view_copy),
                    self);
    return self;
}
