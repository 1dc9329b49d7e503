#include "app/run/status-bar.h"

struct _WbStatusBar {
    AdwBin parent;
};

static void set_document(WbPanel *panel, WbDocument *document)
{
}

static void panel_init(WbPanelInterface *interface)
{
    interface->set_document = set_document;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(WbStatusBar, wb_status_bar, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(WB_TYPE_PANEL, panel_init))

static void wb_status_bar_class_init(WbStatusBarClass *class)
{
}

static void wb_status_bar_init(WbStatusBar *self)
{
}
