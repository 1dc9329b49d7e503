/* A part of the window that shows the current document. A window has one of each kind, made with
 * g_object_new(). A hidden panel should put costly work off until it is mapped. */
#pragma once

#include "app/document/document.h"
#include "app/shell/window.h"

#define WB_TYPE_PANEL (wb_panel_get_type())
G_DECLARE_INTERFACE(WbPanel, wb_panel, WB, PANEL, GtkWidget)

struct _WbPanelInterface {
    GTypeInterface parent;

    /* Optional. Called once, before any document: the place for wb_window_add_commands(). */
    void (*attach)(WbPanel *self, WbWindow *window);
    /* `document` is NULL when no tab is open, and last of all before the window goes. It stays
     * alive until the next call. GSignalGroup suits its signals. */
    void (*set_document)(WbPanel *self, WbDocument *document);
};

void wb_panel_attach(WbPanel *self, WbWindow *window);
void wb_panel_set_document(WbPanel *self, WbDocument *document);
