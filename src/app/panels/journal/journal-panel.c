#include "app/panels/journal/journal-panel.h"

struct _WbJournalPanel {
    AdwBin parent;
};

static void set_document(WbPanel *panel, WbDocument *document)
{
}

static void panel_init(WbPanelInterface *interface)
{
    interface->set_document = set_document;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(WbJournalPanel, wb_journal_panel, ADW_TYPE_BIN,
                              G_IMPLEMENT_INTERFACE(WB_TYPE_PANEL, panel_init))

static void wb_journal_panel_class_init(WbJournalPanelClass *class)
{
}

static void wb_journal_panel_init(WbJournalPanel *self)
{
}
