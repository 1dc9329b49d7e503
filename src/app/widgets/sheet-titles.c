#include "app/widgets/sheet-titles.h"

#include "app/widgets/controls.h"

#include <string.h>

enum {
    /* In characters. A caption takes the shortest lines of which it needs no more than so many. */
    SHORTEST_LINE = 9,
    LONGEST_LINE = 12,
    CAPTION_LINES = 3,
};

/* Gives the number of lines. */
static int append_wrapped(GString *title, char **words, glong width)
{
    glong line = width;
    int n_lines = 0;
    for (char **word = words; *word; word++) {
        glong length = g_utf8_strlen(*word, -1);
        bool fits = line + 1 + length <= width;
        g_string_append_printf(title, "%c%s", fits ? ' ' : '\n', *word);
        line = fits ? line + 1 + length : length;
        n_lines += !fits;
    }
    return n_lines;
}

char *wb_sheet_dup_title(const GpssColumn *column)
{
    GString *title = g_string_new(column->heading);
    g_auto(GStrv) words = g_strsplit(column->caption ? column->caption : "", " ", -1);
    for (glong width = SHORTEST_LINE; width <= LONGEST_LINE; width++)
        if (append_wrapped(g_string_assign(title, column->heading), words, width) <= CAPTION_LINES)
            break;
    return g_string_free(title, FALSE);
}

static bool column_holds_numbers(const GpssSheet *sheet, guint column)
{
    for (guint row = 0; row < gpss_sheet_count_rows(sheet); row++) {
        GpssCellKind kind = gpss_sheet_get_cell(sheet, row, column)->kind;
        if (kind != GPSS_CELL_EMPTY)
            return kind == GPSS_CELL_NUMBER;
    }
    return false;
}

bool wb_sheet_sets_off(const GpssSheet *sheet, guint column)
{
    return column > 0 && column_holds_numbers(sheet, column - 1) &&
           !column_holds_numbers(sheet, column);
}

static void lighten_caption(GtkLabel *label, const GpssSheet *sheet, guint column)
{
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    PangoAttribute *caption[] = {pango_attr_weight_new(PANGO_WEIGHT_NORMAL),
                                 pango_attr_scale_new(0.92)};
    for (gsize i = 0; i < G_N_ELEMENTS(caption); i++) {
        caption[i]->start_index = (guint)strlen(gpss_sheet_get_column(sheet, column)->heading);
        pango_attr_list_insert(attributes, caption[i]);
    }
    gtk_label_set_attributes(label, attributes);
}

/* It is aligned as the cells under it are, which may have been empty until now. */
static void style_title(GtkLabel *label, const GpssSheet *sheet, guint column)
{
    if (!gtk_label_get_attributes(label))
        lighten_caption(label, sheet, column);
    bool right = column_holds_numbers(sheet, column);
    gtk_label_set_justify(label, right ? GTK_JUSTIFY_RIGHT : GTK_JUSTIFY_LEFT);
    gtk_label_set_yalign(label, 0);
    wb_widget_set_class(label, WB_SET_OFF, wb_sheet_sets_off(sheet, column));
    gtk_widget_set_halign(gtk_widget_get_parent(GTK_WIDGET(label)),
                          right ? GTK_ALIGN_END : GTK_ALIGN_START);
}

void wb_sheet_style_titles(GtkColumnView *view, const GpssSheet *sheet)
{
    GtkWidget *header = gtk_widget_get_first_child(GTK_WIDGET(view));
    GtkWidget *title = gtk_widget_get_first_child(header);
    for (guint i = 0; title && i < sheet->columns->len; i++) {
        GtkWidget *label = title;
        while (label && !GTK_IS_LABEL(label))
            label = gtk_widget_get_first_child(label);
        if (label)
            style_title(GTK_LABEL(label), sheet, i);
        title = gtk_widget_get_next_sibling(title);
    }
}
