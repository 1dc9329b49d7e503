#include "app/widgets/sheet-titles.h"

#include <string.h>

enum {
    CAPTION_LINE = 12, /* characters, after which a caption goes on to another line */
};

char *wb_sheet_dup_title(const GpssColumn *column)
{
    GString *title = g_string_new(column->heading);
    g_auto(GStrv) words = g_strsplit(column->caption ? column->caption : "", " ", -1);
    glong line = CAPTION_LINE;
    for (char **word = words; *word; word++) {
        glong length = g_utf8_strlen(*word, -1);
        bool fits = line + 1 + length <= CAPTION_LINE;
        g_string_append_printf(title, "%c%s", fits ? ' ' : '\n', *word);
        line = fits ? line + 1 + length : length;
    }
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
