/* What gives a paper the shape of a term paper: a title page, contents, numbered chapters and
 * appendices, and prompts for the author. */
#pragma once

#include "export/paper.h"

#include <gio/gio.h>

/* It must come first. Its head, title, names and foot are parted by empty lines. */
void gpss_paper_add_title_page(GpssPaper *paper, const char *text);
/* Such a text, for the author to fill in. */
const char *gpss_get_blank_title_page(void);
/* A heading of level 1. */
void gpss_paper_add_chapter(GpssPaper *paper, GpssItemLook look, const char *text);
void gpss_paper_add_contents(GpssPaper *paper, const char *heading);
void gpss_paper_add_prompt(GpssPaper *paper, const char *text);

/* Call it once, when the paper is complete. It numbers the chapters from `first`, which may be 0,
 * and their sections and captions within them. A paper with no chapters is itself that one. */
void gpss_paper_number(GpssPaper *paper, guint first);

/* Such as "A", in the user's alphabet. They count from 0. */
char *gpss_name_appendix(guint index);
/* How the contents give the item; NULL if they do not. */
char *gpss_item_dup_contents_line(const GpssItem *item);

typedef struct {
    char *text;
    int level;
    guint page; /* in the PDF */
} GpssContentsLine;

GArray *gpss_paper_list_contents(const GpssPaper *paper, GCancellable *cancellable);
