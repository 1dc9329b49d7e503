/* The main window: tabs of documents beside the panels. Property: "document", the current one. */
#pragma once

#include "app/document/document.h"
#include "app/support/preferences.h"

#include <adwaita.h>

#define WB_TYPE_WINDOW (wb_window_get_type())
G_DECLARE_FINAL_TYPE(WbWindow, wb_window, WB, WINDOW, AdwApplicationWindow)

/* Where a command stands in the main menu, and in the shortcuts window. */
typedef enum {
    WB_GROUP_WINDOWS,
    WB_GROUP_FILE,
    WB_GROUP_EXPORT, /* the submenus */
    WB_GROUP_EDIT,
    WB_GROUP_RUN,
    WB_GROUP_VIEW,
    WB_GROUP_SETTINGS,
    WB_GROUP_HELP,
    WB_N_GROUPS
} WbGroup;

typedef enum {
    WB_COMMAND_NO_MENU = 1 << 0,        /* it has a button, or is only a shortcut */
    WB_COMMAND_NEEDS_DOCUMENT = 1 << 1, /* the window disables it while no tab is open */
} WbCommandFlags;

/* A window action with its menu item and shortcuts. */
typedef struct {
    GActionEntry action;
    const char *label; /* marked with N_(); NULL keeps it out of the menu and shortcuts window */
    const char *keys;  /* such as "<Control>r F5", or NULL; Ukrainian twins are added */
    WbGroup group;
    WbCommandFlags flags;
} WbCommand;

typedef enum {
    WB_PLACE_SIDE,
    WB_PLACE_BOTTOM,
    WB_PLACE_HEADER, /* these two have no tab, and need only a name and a type */
    WB_PLACE_STATUS,
} WbPlace;

typedef struct {
    const char *name;
    GType (*get_type)(void); /* of a subclass of WbPanel */
    WbPlace place;
    const char *title;                    /* marked with NC_("panel", ...) */
    const char *spoken_name;              /* for screen readers; marked with N_() */
    const char *go_to_label, *go_to_keys; /* of its command "go-to-NAME" */
    bool is_tall; /* at the bottom, it opens to half of the editor's column */
} WbPanelInfo;

WbWindow *wb_window_new(GtkApplication *application);

/* `commands` must be static. The callbacks get `user_data`. */
void wb_window_add_commands(WbWindow *self, const WbCommand *commands, gsize count,
                            gpointer user_data);
void wb_window_enable_command(WbWindow *self, const char *name, bool enabled);

/* Both are NULL when no tab is open. The document is that of the model; in the tab of an included
 * file, the editor has another. */
WbDocument *wb_window_get_document(WbWindow *self);
GtkWidget *wb_window_get_editor(WbWindow *self);

/* Makes the panel and attaches it. `info` must be static. */
void wb_window_add_panel(WbWindow *self, const WbPanelInfo *info);
/* The names are in features.c. The action "show-panel" takes one too, and does the same. */
void wb_window_show_panel(WbWindow *self, const char *name);
GtkWidget *wb_window_get_panel(WbWindow *self, const char *name);
/* For a panel's attach(): puts a further WbPanel under the editor, in sight whichever panel is
 * open. It should hide itself while it has nothing to show. */
void wb_window_add_strip(WbWindow *self, GtkWidget *panel);
/* A count beside the panel's name; 0 removes it. */
void wb_window_set_panel_badge(WbWindow *self, const char *name, guint count);

/* Shows the document in a new tab. */
void wb_window_add_document(WbWindow *self, WbDocument *document);
/* Shows the file's tab, opening it if need be. Tells the user and gives NULL if it cannot. */
WbDocument *wb_window_open(WbWindow *self, GFile *file);
/* For files that the user gives. Spreadsheets among them become the data of the model on show. */
void wb_window_open_files(WbWindow *self, GFile *const *files, int count);
