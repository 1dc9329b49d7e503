/* What the files of WbChartView share. */
#pragma once

#include "app/widgets/chart-view.h"
#include "figure/chart/frame.h"

struct _WbChartView {
    GtkWidget parent;

    GpssChart *chart;
    GpssChartView view;
    GpssChartFrame frame;
    GskRenderNode *picture; /* all but the cursor and tooltip, which change far more often */
    bool laid_out;
    bool monochrome;
    char *file_name;
    GtkWidget *menu;

    bool pointing, by_keyboard;
    double pointer_x, pointer_y;
    int dragged_mark;
    bool panning;
    double drag_x, drag_y; /* the offset that has been acted on */
    bool shares_wheel;
};

/* Has it laid out and painted anew. */
void wb_chart_view_invalidate(WbChartView *self);
/* NULL while there is no chart. */
const GpssChartFrame *wb_chart_view_get_frame(WbChartView *self);
/* The style of what leaves the window, which is never dark. */
GpssStyle wb_chart_view_get_paper_style(WbChartView *self);
/* Moves the cursor and the tooltip. */
void wb_chart_view_point_to(WbChartView *self, double x, double y, bool by_keyboard);

void wb_chart_view_add_controllers(WbChartView *self);
