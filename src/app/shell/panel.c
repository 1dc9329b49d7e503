#include "app/shell/panel.h"

G_DEFINE_INTERFACE(WbPanel, wb_panel, GTK_TYPE_WIDGET)

static void wb_panel_default_init(WbPanelInterface *interface)
{
}

void wb_panel_attach(WbPanel *self, WbWindow *window)
{
    if (WB_PANEL_GET_IFACE(self)->attach)
        WB_PANEL_GET_IFACE(self)->attach(self, window);
}

void wb_panel_set_document(WbPanel *self, WbDocument *document)
{
    WB_PANEL_GET_IFACE(self)->set_document(self, document);
}
