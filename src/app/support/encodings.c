#include "app/support/encodings.h"

#include "base/i18n.h"

static const struct {
    const char *name, *label;
} encodings[WB_N_ENCODINGS] = {
    {"CP1251", N_("Cyrillic, Windows (CP1251)")}, {"CP866", N_("Cyrillic, DOS (CP866)")},
    {"KOI8-U", N_("Cyrillic (KOI8-U)")},          {"CP1250", N_("Central European (CP1250)")},
    {"CP1252", N_("Western European (CP1252)")},  {"UTF-8", N_("Unicode (UTF-8)")},
    {"UTF-16LE", N_("Unicode (UTF-16LE)")},       {"UTF-16BE", N_("Unicode (UTF-16BE)")},
};

const char *wb_encoding_get_name(guint position)
{
    return encodings[position].name;
}

const char *wb_encoding_get_label(guint position)
{
    return _(encodings[position].label);
}

guint wb_encoding_find(const char *name)
{
    for (guint i = 0; i < WB_N_ENCODINGS; i++)
        if (g_strcmp0(name, encodings[i].name) == 0)
            return i;
    return 0;
}

GListModel *wb_encoding_labels_new(guint count)
{
    GtkStringList *labels = gtk_string_list_new(NULL);
    for (guint i = 0; i < count; i++)
        gtk_string_list_append(labels, wb_encoding_get_label(i));
    return G_LIST_MODEL(labels);
}
