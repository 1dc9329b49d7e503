/* A document as plain data: the one description from which every format is written. All its text
 * is plain. It is built by one thread, then only read. */
#pragma once

#include "base/progress.h"
#include "base/sheet.h"
#include "figure/chart/chart.h"
#include "figure/text.h"

typedef enum {
    GPSS_ITEM_HEADING,
    GPSS_ITEM_PARAGRAPH,
    GPSS_ITEM_CODE,
    GPSS_ITEM_FORMULA,
    GPSS_ITEM_TABLE,
    GPSS_ITEM_FIGURE,
    GPSS_ITEM_CONTENTS,
} GpssItemKind;

/* What sets a heading or a paragraph apart; structure.h adds these. */
typedef enum {
    GPSS_LOOK_PLAIN,
    GPSS_LOOK_CHAPTER,
    GPSS_LOOK_APPENDIX,
    GPSS_LOOK_FRONT, /* a heading that the contents do not list */
    GPSS_LOOK_PROMPT,
    GPSS_LOOK_COVER_HEAD, /* the blocks of a title page, which may have several lines */
    GPSS_LOOK_COVER_TITLE,
    GPSS_LOOK_COVER_NAMES,
    GPSS_LOOK_COVER_FOOT,
} GpssItemLook;

enum {
    GPSS_CHAPTER_SIZE = 8
};

typedef struct {
    GpssItemKind kind;
    char *text; /* of a table or figure, its title; code is lines without tabs, parted by LF */
    int level;  /* of a heading: 1 or 2 */
    guint number;
    guint page; /* from 1, in a figure that takes several; else 0 */
    GpssSheet *sheet;
    GpssFigure figure;
    GpssSheet *whole; /* for spreadsheets, if `sheet` has only some of its rows; else NULL */
    const char *key;  /* of the entry that it is part of, whose items are neighbours; or NULL */
    char chapter[GPSS_CHAPTER_SIZE]; /* what precedes the point in "Figure 4.1" or "Table A.2" */
    bool restarts; /* its number does not follow from that of the caption before */
    GpssItemLook look;
    guint outline_line;  /* that it comes from, counted from 1; or 0 */
    guint n_lines_above; /* of the headings and opening prompts that must stay on its page */
} GpssItem;

/* A fact about how the document was made. It goes into the file's properties too. */
typedef struct {
    const char *key; /* stable and untranslated */
    const char *label;
    char *value;
} GpssProperty;

typedef struct {
    char *title;
    bool has_title_page; /* in place of the title; each chapter then begins a page too */
    bool is_for_refresh; /* its items must bear exactly the keys that were asked for */
    GpssStyle figure_style;
    GArray *items;       /* GpssItem */
    GArray *properties;  /* GpssProperty */
    GPtrArray *warnings; /* for the user, not for the document: what was left out, and why */

    /* For the items to come. */
    const char *key, *model;
    guint n_tables, n_figures;
    GArray *kept;
} GpssPaper;

GpssPaper *gpss_paper_new(const char *title);
void gpss_paper_free(GpssPaper *paper);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssPaper, gpss_paper_free)

static inline const GpssItem *gpss_paper_get_item(const GpssPaper *paper, guint index)
{
    return &g_array_index(paper->items, GpssItem, index);
}

/* The items to come belong to that entry, or with NULL to none. Unless `model` is NULL, their
 * captions end with it in brackets. */
void gpss_paper_set_entry(GpssPaper *paper, const char *key, const char *model);

/* A heading that has nothing under it gives way to the next of its level or above. */
void gpss_paper_add_heading(GpssPaper *paper, int level, const char *text);
/* Drops the headings at the end that have nothing under them. */
void gpss_paper_drop_empty_headings(GpssPaper *paper);
/* A paragraph for each line. NULL adds nothing. */
void gpss_paper_add_text(GpssPaper *paper, const char *text);
void gpss_paper_add_code(GpssPaper *paper, const char *text);
/* An equation, in the notation of formula/formula.h. */
void gpss_paper_add_formula(GpssPaper *paper, const char *text);
/* NULL, or a sheet with no rows, adds nothing. A NULL title stands for the sheet's own. */
void gpss_paper_add_table(GpssPaper *paper, const char *title, GpssSheet *sheet);
/* `brief` must have rows. A spreadsheet gets `whole` in its place. */
void gpss_paper_add_brief_table(GpssPaper *paper, const char *title, GpssSheet *brief,
                                GpssSheet *whole);
/* What the figure borrows must last as long as the paper: see gpss_paper_keep(). */
void gpss_paper_add_figure(GpssPaper *paper, const char *title, const GpssFigure *figure,
                           guint page);
/* Its title becomes the caption. */
void gpss_paper_add_chart(GpssPaper *paper, GpssChart *chart);
void gpss_paper_keep(GpssPaper *paper, gpointer data, GDestroyNotify destroy);

/* `key` and `label` must be static. */
void gpss_paper_add_property(GpssPaper *paper, const char *key, const char *label,
                             const char *value);
void gpss_paper_warn(GpssPaper *paper, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* For whoever writes a file, at each of its `total` pieces. False if it must stop. */
bool gpss_paper_go_on(guint done, guint total, GCancellable *cancellable, GError **error);

/* A caption in three pieces, since word processors keep the number in a field. */
typedef struct {
    char *before, *after;
    guint number;
    const char *counter; /* the name of the field's sequence */
    bool repeats;        /* the number is that of the caption before */
    bool restarts;
} GpssCaption;

/* `continued` asks for the caption over a further piece of a table. */
GpssCaption *gpss_caption_new(const GpssItem *item, bool continued);
char *gpss_caption_to_text(const GpssCaption *caption);
void gpss_caption_free(GpssCaption *caption);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GpssCaption, gpss_caption_free)
