#include "app/features/charts/fields.h"

#include "app/widgets/controls.h"
#include "base/number.h"

#include <math.h>

bool wb_chart_field_read_number(GtkEditable *entry, double *number)
{
    g_autofree char *text = wb_entry_dup_trimmed(entry);
    double value = NAN;
    bool valid = !*text || gpss_number_parse(text, &value);
    wb_widget_set_class(entry, "error", !valid);
    g_autofree char *ambiguity = gpss_number_explain_refusal(text, NULL);
    if (GTK_IS_ENTRY(entry))
        g_object_set(entry, "secondary-icon-name", ambiguity ? "dialog-warning-symbolic" : NULL,
                     "secondary-icon-tooltip-text", ambiguity, NULL);
    if (valid)
        *number = value;
    return valid;
}

void wb_chart_field_show_text(GtkEditable *entry, const char *text)
{
    GtkRoot *root = gtk_widget_get_root(GTK_WIDGET(entry));
    GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
    if (focus && gtk_widget_is_ancestor(focus, GTK_WIDGET(entry)))
        return;
    if (!g_str_equal(gtk_editable_get_text(entry), text ? text : ""))
        gtk_editable_set_text(entry, text ? text : "");
    wb_widget_set_class(entry, "error", false);
}

void wb_chart_field_show_number(GtkEditable *entry, double number)
{
    wb_chart_field_show_text(entry, isfinite(number) ? gpss_number_editable(number).text : NULL);
}

char **wb_chart_field_split_expressions(const char *text)
{
    g_auto(GStrv) parts = g_strsplit_set(text, ";\n", -1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **part = parts; *part; part++) {
        if (*g_strstrip(*part))
            g_strv_builder_add(builder, *part);
    }
    return g_strv_builder_end(builder);
}
