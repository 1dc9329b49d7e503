#include "app/run/run-controls.h"

struct _WbRunControls {
    AdwBin parent;
};

static void set_document(WbPanel *panel, WbDocument *document)
{
}

static void panel_init(WbPanelInterface *interface)
{
    interface->set_document = set_document;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(WbRunControls, wb_run_controls, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(WB_TYPE_PANEL, panel_init))

static void wb_run_controls_class_init(WbRunControlsClass *class)
{
}

static void wb_run_controls_init(WbRunControls *self)
{
}
