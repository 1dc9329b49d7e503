#include "app/panels/charts/fields.h"

#include "base/language.h"
#include "base/number.h"

#include <math.h>

void wb_chart_field_set_error(GtkEditable *entry, bool wrong)
{
    if (wrong)
        gtk_widget_add_css_class(GTK_WIDGET(entry), "error");
    else
        gtk_widget_remove_css_class(GTK_WIDGET(entry), "error");
}

bool wb_chart_field_read_number(GtkEditable *entry, double *number)
{
    g_autoptr(GString) digits = g_string_new(NULL);
    for (const char *c = gtk_editable_get_text(entry); *c; c = g_utf8_next_char(c)) {
        gunichar character = g_utf8_get_char(c);
        if (!g_unichar_isspace(character))
            g_string_append_unichar(digits, character == ',' ? '.' : character);
    }
    char *end;
    double value = g_ascii_strtod(digits->str, &end);
    bool valid = *end == '\0' && isfinite(value);
    wb_chart_field_set_error(entry, !valid);
    if (valid)
        *number = digits->len > 0 ? value : NAN;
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
    wb_chart_field_set_error(entry, false);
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

static void set_up_cb(GtkSignalListItemFactory *factory, GtkListItem *item)
{
    gtk_list_item_set_child(
        item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
}

static void bind_cb(GtkSignalListItemFactory *factory, GtkListItem *item)
{
    gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                       gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

void wb_chart_field_make_shrinkable(GtkDropDown *drop_down)
{
    g_autoptr(GtkListItemFactory) usual = g_object_ref(gtk_drop_down_get_factory(drop_down));
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_cb), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_cb), NULL);
    gtk_drop_down_set_list_factory(drop_down, usual);
    gtk_drop_down_set_factory(drop_down, factory);
}

void wb_chart_field_show_choices(GtkDropDown *drop_down, const char *const *strings, guint chosen)
{
    GtkStringList *list = GTK_STRING_LIST(gtk_drop_down_get_model(drop_down));
    guint count = g_list_model_get_n_items(G_LIST_MODEL(list)), same = 0;
    while (strings[same] && g_strcmp0(strings[same], gtk_string_list_get_string(list, same)) == 0)
        same++;
    if (same < count || strings[same])
        gtk_string_list_splice(list, same, count - same, strings + same);
    gtk_drop_down_set_selected(drop_down, chosen);
}
