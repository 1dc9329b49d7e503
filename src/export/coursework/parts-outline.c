/* The outline of a document whose parts are chosen by their keys. */
#include "export/coursework/coursework.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/lists.h"

static bool check_part(char *key, GError **error)
{
    g_autoptr(GString) groups = g_string_new(NULL);
    for (guint i = 0; gpss_get_group_key(i); i++) {
        if (g_ascii_strcasecmp(key, gpss_get_group_key(i)) == 0)
            g_strlcpy(key, gpss_get_group_key(i), strlen(key) + 1);
        g_string_append_printf(groups, "%s%s", i ? ", " : "", gpss_get_group_key(i));
    }
    if (!gpss_key_is_known(key))
        gpss_refuse(error, _("A document has no part “%s”. Choose among: %s."), key, groups->str);
    return gpss_key_is_known(key);
}

GpssOutline *gpss_outline_new_for_parts(const char *parts, GError **error)
{
    if (!parts)
        parts =
            "q-scheme,definitions,diagram,listing,fits,tables,report,charts,comparisons,studies";
    g_autofree char *with_record = g_strconcat(parts, ",record", NULL);
    g_auto(GStrv) keys = g_strsplit(with_record, ",", -1);
    for (GStrv key = keys; *key; key++)
        if (!check_part(g_strstrip(*key), error))
            return NULL;
    GpssOutline *outline = gpss_outline_new_for_start(GPSS_OUTLINE_LAB);
    outline->is_arranged = true;
    for (guint i = 0; gpss_get_group_key(i); i++) {
        const char *title = gpss_key_get_group_title(gpss_get_group_key(i));
        guint first = outline->lines->len;
        for (GStrv key = keys; *key; key++)
            if (g_str_equal(gpss_key_get_group_title(*key), title) &&
                gpss_outline_find(outline, GPSS_LINE_ITEM, *key) < 0)
                gpss_outline_append(outline, GPSS_LINE_ITEM, *key);
        if (outline->lines->len > first)
            gpss_outline_insert(outline, first, GPSS_LINE_HEADING, title);
    }
    return outline;
}

GpssOutline *gpss_project_choose_outline(const GpssProject *project)
{
    GpssOutline *outline = gpss_project_dup_outline(project);
    if (outline)
        return outline;
    const json_t *parts = json_object_get(gpss_project_get_member(project, "export"), "parts");
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(parts); i++) {
        g_autofree char *key = g_strdup(json_string_value(json_array_get(parts, i)));
        if (check_part(key, NULL))
            gpss_list_append(known, ",", "%s", key);
    }
    outline = known->len ? gpss_outline_new_for_parts(known->str, NULL) : NULL;
    return outline ? outline : gpss_outline_new_for_start(GPSS_OUTLINE_LAB);
}
