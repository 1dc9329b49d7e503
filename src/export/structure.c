#include "export/structure.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "export/pages.h"

static GpssItem *get_item(GpssPaper *paper, guint index)
{
    return &g_array_index(paper->items, GpssItem, index);
}

static void add(GpssPaper *paper, GpssItemKind kind, GpssItemLook look, const char *text)
{
    GpssItem item = {kind, gpss_text_clean(text), .look = look};
    g_array_append_val(paper->items, item);
}

const char *gpss_get_blank_title_page(void)
{
    return _("[University]\n[Department]\n\nTERM PAPER\nin [course]\non “[topic]”\n\n"
             "Author: [name], group [group]\nSupervisor: [name]\n\nMark: ____________\n\n"
             "[City], [year]");
}

void gpss_paper_add_title_page(GpssPaper *paper, const char *text)
{
    g_auto(GStrv) blocks = g_regex_split_simple("\n\\s*\n", text, 0, 0);
    GpssItemLook look = GPSS_LOOK_COVER_HEAD;
    for (GStrv block = blocks; *block; block++) {
        if (!*g_strstrip(*block))
            continue;
        bool is_foot = look == GPSS_LOOK_COVER_NAMES && !block[1];
        add(paper, GPSS_ITEM_PARAGRAPH, is_foot ? GPSS_LOOK_COVER_FOOT : look, *block);
        look = MIN(look + 1, GPSS_LOOK_COVER_NAMES);
        paper->has_title_page = true;
    }
}

void gpss_paper_add_chapter(GpssPaper *paper, GpssItemLook look, const char *text)
{
    gpss_paper_add_heading(paper, 1, text);
    get_item(paper, paper->items->len - 1)->look = look;
}

void gpss_paper_add_contents(GpssPaper *paper, const char *heading)
{
    gpss_paper_add_chapter(paper, GPSS_LOOK_FRONT, heading);
    add(paper, GPSS_ITEM_CONTENTS, GPSS_LOOK_PLAIN, "");
}

void gpss_paper_add_prompt(GpssPaper *paper, const char *text)
{
    guint first = paper->items->len;
    gpss_paper_add_text(paper, text);
    for (guint i = first; i < paper->items->len; i++)
        get_item(paper, i)->look = GPSS_LOOK_PROMPT;
}

char *gpss_name_appendix(guint index)
{
    /* Translators: the letters that number appendices, in order. */
    const char *letters = C_("appendices", "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    return (glong)index < g_utf8_strlen(letters, -1) ? g_utf8_substring(letters, index, index + 1)
                                                     : g_strdup_printf("%u", index + 1);
}

typedef struct {
    char label[GPSS_CHAPTER_SIZE];
    guint n_sections, n_tables, n_figures;
} Chapter;

static void set_text(GpssItem *item, char *text)
{
    g_free(item->text);
    item->text = text;
}

static Chapter number_chapter(GpssItem *heading, guint *n_chapters, guint *n_appendices)
{
    Chapter chapter = {0};
    bool is_appendix = heading->look == GPSS_LOOK_APPENDIX;
    g_autofree char *label =
        is_appendix ? gpss_name_appendix((*n_appendices)++) : g_strdup_printf("%u", ++*n_chapters);
    g_strlcpy(chapter.label, label, sizeof chapter.label);
    /* Translators: a heading. It may take two lines. */
    set_text(heading, is_appendix ? g_strdup_printf(_("Appendix %s. %s"), label, heading->text)
                                  : g_strdup_printf("%s %s", label, heading->text));
    return chapter;
}

/* `last` is the number of the caption before of that kind, in any chapter. */
static void number_caption(GpssItem *item, const char *chapter, guint *count, guint *last)
{
    bool is_new = item->page <= 1;
    *count += is_new;
    item->number = *count;
    item->restarts = is_new && (*count != *last + 1 || (*count == 1 && *chapter));
    *last = *count;
    g_strlcpy(item->chapter, chapter, sizeof item->chapter);
}

void gpss_paper_number(GpssPaper *paper, guint first)
{
    bool has_chapters = false;
    for (guint i = 0; i < paper->items->len; i++)
        has_chapters |= get_item(paper, i)->look == GPSS_LOOK_CHAPTER;
    Chapter outside = {0}, numbered = {0}, *chapter = &outside;
    if (first && !has_chapters)
        g_snprintf(outside.label, sizeof outside.label, "%u", first);

    guint n_chapters = MAX(first, 1) - 1, n_appendices = 0, last_table = 0, last_figure = 0;
    /* Were a tall figure to leave the first page, only the title and a prompt would stay there. */
    bool is_opening = !paper->has_title_page;
    for (guint i = 0, n_headings = !paper->has_title_page; i < paper->items->len; i++) {
        GpssItem *item = get_item(paper, i);
        item->n_lines_above = n_headings;
        if (item->look == GPSS_LOOK_CHAPTER || item->look == GPSS_LOOK_APPENDIX) {
            numbered = number_chapter(item, &n_chapters, &n_appendices);
            chapter = &numbered;
        } else if (item->level == 1) {
            chapter = &outside;
        } else if (item->level == 2 && chapter == &numbered) {
            set_text(item, g_strdup_printf("%s.%u %s", chapter->label, ++chapter->n_sections,
                                           item->text));
        } else if (item->kind == GPSS_ITEM_TABLE) {
            number_caption(item, chapter->label, &chapter->n_tables, &last_table);
        } else if (item->kind == GPSS_ITEM_FIGURE) {
            number_caption(item, chapter->label, &chapter->n_figures, &last_figure);
        }
        is_opening &= item->level || item->look == GPSS_LOOK_PROMPT;
        n_headings =
            item->level || is_opening ? n_headings + 1 + (strchr(item->text, '\n') != NULL) : 0;
    }
}

char *gpss_item_dup_contents_line(const GpssItem *item)
{
    return item->level && item->look != GPSS_LOOK_FRONT
               ? g_strdelimit(g_strdup(item->text), "\n", ' ')
               : NULL;
}

static void clear_line(gpointer line)
{
    g_free(((GpssContentsLine *)line)->text);
}

GArray *gpss_paper_list_contents(const GpssPaper *paper, GCancellable *cancellable)
{
    g_autoptr(GArray) pages = gpss_paper_paginate(paper, NULL, cancellable);
    GArray *lines = gpss_array_new(sizeof(GpssContentsLine), clear_line);
    for (guint i = 0; i < paper->items->len; i++) {
        const GpssItem *item = gpss_paper_get_item(paper, i);
        GpssContentsLine line = {gpss_item_dup_contents_line(item), item->level,
                                 g_array_index(pages, guint, i)};
        if (line.text)
            g_array_append_val(lines, line);
    }
    return lines;
}
