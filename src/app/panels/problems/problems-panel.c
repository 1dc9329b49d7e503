#include "app/panels/problems/problems-panel.h"

struct _WbProblemsPanel {
    AdwBin parent;
};

static void set_document(WbPanel *panel, WbDocument *document)
{
}

static void panel_init(WbPanelInterface *interface)
{
    interface->set_document = set_document;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(WbProblemsPanel, wb_problems_panel, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(WB_TYPE_PANEL, panel_init))

static void wb_problems_panel_class_init(WbProblemsPanelClass *class)
{
}

static void wb_problems_panel_init(WbProblemsPanel *self)
{
}
