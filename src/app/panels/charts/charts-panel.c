#include "app/panels/charts/charts-panel.h"

struct _WbChartsPanel {
    AdwBin parent;
};

static void set_document(WbPanel *panel, WbDocument *document)
{
}

static void panel_init(WbPanelInterface *interface)
{
    interface->set_document = set_document;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(WbChartsPanel, wb_charts_panel, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(WB_TYPE_PANEL, panel_init))

static void wb_charts_panel_class_init(WbChartsPanelClass *class)
{
}

static void wb_charts_panel_init(WbChartsPanel *self)
{
}
