#include "export/coursework/run-keys.h"

#include "base/error.h"
#include "base/i18n.h"
#include "project/runs.h"

char *gpss_key_escape(const char *name)
{
    return g_uri_escape_string(name, " ,=()+", TRUE);
}

char *gpss_key_unescape(const char *word)
{
    g_autofree char *name = g_uri_unescape_string(word, NULL);
    return g_utf8_make_valid(name ? name : word, -1);
}

char *gpss_key_name_run(const char *name)
{
    g_autofree char *escaped = gpss_key_escape(name);
    return g_strconcat(escaped, GPSS_RUN_SUFFIX, NULL);
}

char *gpss_key_dup_run(const char *word)
{
    if (!word || !g_str_has_suffix(word, GPSS_RUN_SUFFIX))
        return NULL;
    g_autofree char *escaped = g_strndup(word, strlen(word) - strlen(GPSS_RUN_SUFFIX));
    return gpss_key_unescape(escaped);
}

GpssKeptRun *gpss_project_find_run(const GpssProject *project, const char *name, GError **error)
{
    g_autoptr(GPtrArray) runs = gpss_project_dup_runs(project);
    for (guint i = 0; i < runs->len; i++) {
        GpssKeptRun *run = runs->pdata[i];
        if (run->pinned && g_str_equal(run->name, name))
            return gpss_kept_run_ref(run);
    }
    return gpss_refuse(
        error, _("No run named “%s” is kept with the model. See History in the Report panel."),
        name);
}

static void rename_in(char **key, const GRegex *old, const char *word)
{
    g_autofree char *before = *key;
    *key = g_regex_replace_literal(old, before, -1, 0, word, 0, NULL);
}

void gpss_project_rename_run_in_outline(GpssProject *project, const char *old, const char *name)
{
    g_autoptr(GpssOutline) outline = gpss_project_dup_outline(project);
    if (!outline)
        return;
    g_autofree char *old_word = gpss_key_name_run(old), *word = gpss_key_name_run(name);
    g_autofree char *literal = g_regex_escape_string(old_word, -1);
    g_autofree char *pattern = g_strconcat("(?<![^:;])", literal, "(?![^/;])", NULL);
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    for (guint i = 0; regex && i < outline->lines->len; i++)
        if (gpss_outline_get_line(outline, i)->kind == GPSS_LINE_ITEM)
            rename_in(&gpss_outline_get_line(outline, i)->text, regex, word);
    for (guint i = 0; regex && i < outline->added->len; i++)
        rename_in((char **)&outline->added->pdata[i], regex, word);
    gpss_project_set_outline(project, outline);
}
