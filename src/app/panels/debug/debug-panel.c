#include "app/panels/debug/debug-panel.h"

struct _WbDebugPanel {
    AdwBin parent;
};

static void set_document(WbPanel *panel, WbDocument *document)
{
}

static void panel_init(WbPanelInterface *interface)
{
    interface->set_document = set_document;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(WbDebugPanel, wb_debug_panel, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(WB_TYPE_PANEL, panel_init))

static void wb_debug_panel_class_init(WbDebugPanelClass *class)
{
}

static void wb_debug_panel_init(WbDebugPanel *self)
{
}
