#include "app/panels/diagram/diagram-panel.h"

struct _WbDiagramPanel {
    AdwBin parent;
};

static void set_document(WbPanel *panel, WbDocument *document)
{
}

static void panel_init(WbPanelInterface *interface)
{
    interface->set_document = set_document;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(WbDiagramPanel, wb_diagram_panel, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(WB_TYPE_PANEL, panel_init))

static void wb_diagram_panel_class_init(WbDiagramPanelClass *class)
{
}

static void wb_diagram_panel_init(WbDiagramPanel *self)
{
}
