#include "app/panels/study/study-panel.h"

struct _WbStudyPanel {
    AdwBin parent;
};

static void set_document(WbPanel *panel, WbDocument *document)
{
}

static void panel_init(WbPanelInterface *interface)
{
    interface->set_document = set_document;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(WbStudyPanel, wb_study_panel, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(WB_TYPE_PANEL, panel_init))

static void wb_study_panel_class_init(WbStudyPanelClass *class)
{
}

static void wb_study_panel_init(WbStudyPanel *self)
{
}
