/* The pages of the Debug panel, and the parts that they share. */
#pragma once

#include "app/document/debugging.h"
#include "app/widgets/sheet-view.h"
#include "debug/inspect/inspection.h"

/* The panel's own; it outlives the pages. */
typedef struct {
    WbDocument *document; /* NULL with `run`, if there is no model */
    WbRun *run;
    GpssInspection *inspection; /* NULL before a run, and while it goes too fast to follow */
} WbDebugState;

typedef struct {
    const char *name;
    const char *title; /* marked with NC_("debug page", ...) */
    bool needs_inspection;
    GtkWidget *(*build)(const WbDebugState *state);
    /* Called only while the page is in sight, and there is a model. */
    void (*refresh)(GtkWidget *page);
} WbDebugPage;

extern const WbDebugPage wb_chains_page, wb_xact_page, wb_waits_page, wb_watches_page,
    wb_breakpoints_page, wb_events_page;

/* Gives the page its own data, which `destroy` frees with it. Returns the page. */
GtkWidget *wb_debug_page_bind(GtkWidget *page, gpointer data, GDestroyNotify destroy);
gpointer wb_debug_page_get_data(GtkWidget *page);

/* A vertical box with the pages' margins. */
GtkWidget *wb_debug_page_new_column(void);
GtkWidget *wb_debug_page_new_scroller(GtkWidget *child);
/* A wrapping label, appended to `box`. `text` and `css_class` may be NULL. */
GtkLabel *wb_debug_page_add_label(GtkWidget *box, const char *text, const char *css_class);
/* A table that is as tall as its rows, appended to `box`. */
WbSheetView *wb_debug_page_add_table(GtkWidget *box);
/* An entry and a button that activates it, appended to the horizontal `box`. */
GtkWidget *wb_debug_page_add_entry(GtkWidget *box, const char *name, const char *button);

/* Takes `sheet` over. The table is hidden while it has no rows. */
void wb_debug_page_show_sheet(WbSheetView *view, GpssSheet *sheet);

GtkListBox *wb_debug_page_add_list(GtkWidget *box);
void wb_debug_page_clear_list(GtkListBox *list);
/* Keeps a copy of the strings in `*kept`, which may be NULL. False if it had them already. */
bool wb_debug_page_replace_titles(GPtrArray **kept, const GPtrArray *titles);
/* Appends a row with a Remove button, which calls `remove` with the row's index and `data`.
 * Returns the label for its detail. */
GtkLabel *wb_debug_page_add_row(GtkListBox *list, const char *title,
                                void (*remove)(guint index, gpointer data), gpointer data);

/* Says which part of the moment on show the widget holds, for Add to the Document. */
void wb_debug_page_mark_item(gpointer widget, const WbDebugState *state, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* For a table whose first column has transactions' numbers: selecting a row follows that one and
 * selects its line, and activating it opens its page. */
void wb_debug_page_follow_rows(WbSheetView *view, const WbDebugState *state);
/* Selects the row of the transaction in question, if it has one. */
void wb_debug_page_select_xact(WbSheetView *view, const WbDebugState *state);
/* Such as "Transaction 3: SEIZE refuses it..."; NULL if there is none in question. */
char *wb_debug_page_describe_why(const GpssInspection *inspection);
