/* A part of the window that shows the current document. A window has one of each kind, made with
 * g_object_new(). A hidden panel should put costly work off until it is mapped. */
#pragma once

#include "app/document/document.h"
#include "app/shell/window.h"

/* Its subclasses read these members, which are all NULL once it is disposed of. */
typedef struct {
    AdwBin parent;

    WbWindow *window;
    WbDocument *document; /* NULL when no tab is open, and last of all before the window goes */
    WbRun *run;           /* the document's; NULL for a saved report too */
    GSignalGroup *document_signals, *run_signals;
} WbPanel;

typedef struct {
    AdwBinClass parent;

    /* Optional. Called once, before any document: the place for wb_window_add_commands(). */
    void (*attach)(WbPanel *self);
    /* The panel has another document. The last one stays alive until this returns. */
    void (*follow_document)(WbPanel *self);
} WbPanelClass;

#define WB_TYPE_PANEL (wb_panel_get_type())
#define WB_PANEL(object) G_TYPE_CHECK_INSTANCE_CAST(object, WB_TYPE_PANEL, WbPanel)
#define WB_PANEL_CLASS(class) G_TYPE_CHECK_CLASS_CAST(class, WB_TYPE_PANEL, WbPanelClass)
GType wb_panel_get_type(void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WbPanel, g_object_unref)

/* These hear whichever document or run the panel has. The callback gets the panel first. */
void wb_panel_on_document(gpointer self, const char *signal, GCallback callback);
void wb_panel_on_run(gpointer self, const char *signal, GCallback callback);

/* For the window. */
void wb_panel_attach(WbPanel *self, WbWindow *window);
void wb_panel_set_document(WbPanel *self, WbDocument *document);
