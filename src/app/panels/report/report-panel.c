#include "app/panels/report/report-panel.h"

struct _WbReportPanel {
    AdwBin parent;
};

static void set_document(WbPanel *panel, WbDocument *document)
{
}

static void panel_init(WbPanelInterface *interface)
{
    interface->set_document = set_document;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(WbReportPanel, wb_report_panel, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(WB_TYPE_PANEL, panel_init))

static void wb_report_panel_class_init(WbReportPanelClass *class)
{
}

static void wb_report_panel_init(WbReportPanel *self)
{
}
