#include "app/features/charts/fields.h"

#include "app/widgets/controls.h"
#include "base/language.h"
#include "base/number.h"

#include <math.h>

bool wb_chart_field_read_number(GtkEditable *entry, double *number)
{
    g_autoptr(GString) digits = g_string_new(NULL);
    for (const char *c = gtk_editable_get_text(entry); *c; c = g_utf8_next_char(c)) {
        gunichar character = g_utf8_get_char(c);
        if (!g_unichar_isspace(character))
            g_string_append_unichar(digits, character);
    }
    double value = NAN;
    bool valid = digits->len == 0 || gpss_number_parse(digits->str, &value);
    wb_widget_set_class(entry, "error", !valid);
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
    GpssNumberText text = gpss_number_exact(number);
    if (gpss_language_is_ukrainian())
        g_strdelimit(text.text, ".", ',');
    wb_chart_field_show_text(entry, isfinite(number) ? text.text : NULL);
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
