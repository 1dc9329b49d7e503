/* What a tab holds: a document's editor, under notices about its files. */
#pragma once

#include "app/document/document.h"

#include <adwaita.h>

#define WB_TYPE_TAB (wb_tab_get_type())
G_DECLARE_FINAL_TYPE(WbTab, wb_tab, WB, TAB, GtkBox)

typedef void (*WbTabFunc)(WbTab *tab);

struct _WbTab {
    GtkBox parent;

    WbDocument *document;
    GtkWidget *editor;
    GtkWidget *disk_notice, *project_notice;

    WbTabFunc after_saving; /* what the save in progress is a step towards, or NULL */
    char *saving_path;
    bool with_pinned_runs; /* the user wants them copied to that path */
    bool discarded;        /* the user has agreed to lose the changes */
    bool closing;
};

WbTab *wb_tab_new(WbDocument *document);

/* Call it before any document closes. It acts if the user has chosen Discard. */
void wb_tab_give_up_changes(WbTab *self);

/* Reloads a file that has changed, or says so if that would lose work. */
void wb_tab_check_disk(WbTab *self);
/* `encoding` may be NULL. */
void wb_tab_reload(WbTab *self, const char *encoding);

/* The title, after a dot if there are unsaved changes. */
char *wb_dup_document_label(WbDocument *document);
