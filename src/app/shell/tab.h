/* What a tab holds: a document's editor, under notices about its files. */
#pragma once

#include "app/document/document.h"

#include <adwaita.h>

#define WB_TYPE_PAGE (wb_page_get_type())
G_DECLARE_FINAL_TYPE(WbPage, wb_page, WB, PAGE, GtkBox)

typedef void (*WbPageFunc)(WbPage *page);

struct _WbPage {
    GtkBox parent;

    WbDocument *document;
    GtkWidget *editor;
    GtkWidget *disk_notice, *project_notice;

    WbPageFunc after_saving; /* what the save in progress is a step towards, or NULL */
    char *saving_path;
    bool discarded; /* the user has agreed to lose the changes */
    bool closing;
};

WbPage *wb_page_new(WbDocument *document);

/* Reloads a file that has changed, or says so if that would lose work. */
void wb_page_check_disk(WbPage *self);
/* `encoding` may be NULL. */
void wb_page_reload(WbPage *self, const char *encoding);

/* The title, after a dot if there are unsaved changes. */
char *wb_dup_document_label(WbDocument *document);
