/* What the files that make up the window share. */
#pragma once

#include "app/shell/tab.h"
#include "app/shell/window.h"

/* The user may drag each of the first two to another height. */
typedef enum {
    WB_BOTTOM_LOW,
    WB_BOTTOM_TALL,
    WB_BOTTOM_COLLAPSED,
} WbBottomSize;

struct _WbWindow {
    AdwApplicationWindow parent;

    AdwWindowTitle *title;
    AdwSplitButton *open_button;
    GtkMenuButton *menu_button;
    AdwToastOverlay *toasts;
    GtkStack *content;
    GtkPaned *rows, *columns;
    AdwTabView *tabs;
    GtkWidget *tab_bar;
    GtkNotebook *side_panels, *second_panels, *bottom_panels;
    WbBottomSize bottom_size;
    int editor_heights[WB_BOTTOM_COLLAPSED]; /* for each size; 0 until it is known */
    guint bottom_source;
    guint moving_source;  /* brings a panel to or from the second place */
    bool editor_gave_way; /* to a second panel */
    AdwHeaderBar *header;
    GtkBox *work;

    GPtrArray *panels;    /* every WbPanel */
    WbDocument *document; /* the one that the panels have: the main one of the tab's */
    GSignalGroup *tab_signals, *main_signals, *run_signals;
    bool keeps_focus;       /* while a panel or the run brings up another tab */
    int64_t shown_position; /* of the run, when its line was last shown */
    AdwToast *toast;
    gint64 toast_settles; /* the monotonic time when it has slid in; 0 once it is dismissed */

    GPtrArray *commands; /* const WbCommand */
    GMenu *menu_groups[WB_N_GROUPS];
};

/* window.c */
WbTab *wb_window_get_tab(WbWindow *self);
/* The tab at that place, or NULL past the last. */
WbTab *wb_window_get_nth_tab(WbWindow *self, int index);
void wb_window_show_tab(WbWindow *self, WbTab *tab);
/* Adds a tab, and stays in the current one. */
AdwTabPage *wb_window_add_page(WbWindow *self, WbDocument *document);
/* Closes the window without asking about unsaved work. */
void wb_window_close_now(WbWindow *self);

/* window-panels.c */
void wb_window_init_tabs(WbWindow *self);
void wb_window_init_panels(WbWindow *self);
/* Makes one more of the next window's panels. False if they are all made. */
bool wb_window_make_spare_panel(WbWindow *self);
void wb_window_move_panel(WbWindow *self, GtkWidget *panel, GtkNotebook *to);
/* Whether it counts its items in a badge, and has none. */
WbBottomSize wb_panel_get_bottom_size(GtkWidget *panel);

/* window-layout.c */
void wb_window_init_layout(WbWindow *self);
/* Collapses the bottom panels to their tabs if the one on show is empty, and else opens them. */
void wb_window_fit_bottom(WbWindow *self);
void wb_window_fit_bottom_soon(WbWindow *self);
int wb_window_get_editor_height(WbWindow *self, WbBottomSize size);
void wb_window_set_editor_height(WbWindow *self, WbBottomSize size, int height);

/* window-files.c */
void wb_window_init_files(WbWindow *self);
/* Opens the file in the window of that tab, behind the current one. */
void wb_window_open_behind(WbTab *tab, const char *path);

/* window-parts.c */
void wb_window_init_parts(WbWindow *self);

/* window-commands.c */
void wb_window_init_commands(WbWindow *self);
/* Adds what stands last in the menu. */
void wb_window_finish_commands(WbWindow *self);
void wb_window_update_commands(WbWindow *self);

/* window-closing.c */
void wb_window_init_closing(WbWindow *self);
/* Closes every window, asking about unsaved work first. */
void wb_quit(void);
