#define _DEFAULT_SOURCE /* for madvise() */

#include "base/platform.h"

#include <gio/gio.h>
#include <glib-unix.h>
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40
};

GStrv gpss_platform_start_command(char **argv)
{
    return g_strdupv(argv);
}

void gpss_platform_end_as_interrupted(void)
{
    raise(SIGINT);
}

static void (*save_at_termination)(void);

static gboolean terminate_cb(gpointer unused)
{
    save_at_termination();
    return G_SOURCE_REMOVE;
}

void gpss_platform_call_at_termination(void (*save)(void))
{
    save_at_termination = save;
    g_unix_signal_add(SIGTERM, terminate_cb, NULL);
    g_unix_signal_add(SIGINT, terminate_cb, NULL);
    g_unix_signal_add(SIGHUP, terminate_cb, NULL);
}

/* gettext translates nothing under the C locale, which is what a system without uk_UA falls back
 * to. We ship the one small file that makes a message locale. */
static void use_own_message_locale(const char *locales)
{
    g_autofree char *saved = g_strdup(g_getenv("LOCPATH"));
    g_setenv("LOCPATH", locales, TRUE);
    setlocale(LC_MESSAGES, "uk_UA.UTF-8");
    if (saved)
        g_setenv("LOCPATH", saved, TRUE);
    else
        g_unsetenv("LOCPATH");
}

void gpss_platform_set_locale(const char *own_locales)
{
    setlocale(LC_ALL, "");
    const char *messages = setlocale(LC_MESSAGES, NULL);
    bool untranslated = g_str_equal(messages, "C") || g_str_has_prefix(messages, "C.");
    if (untranslated && g_str_has_prefix(g_get_language_names()[0], "uk"))
        use_own_message_locale(own_locales);
    /* GLib's own output turns Cyrillic into question marks under an ASCII locale. */
    if (g_str_equal(setlocale(LC_CTYPE, NULL), "C"))
        setlocale(LC_CTYPE, "C.UTF-8");
}

void gpss_platform_prefer_large_pages(void *memory, gsize size)
{
#ifdef MADV_HUGEPAGE
    gsize offset = (guintptr)memory % (gsize)sysconf(_SC_PAGESIZE);
    madvise((char *)memory - offset, size + offset, MADV_HUGEPAGE);
#endif
}

const char *gpss_platform_get_mac_cyrillic_name(void)
{
    return "MACCYRILLIC";
}

char *gpss_platform_dup_program_path(void)
{
    return g_file_read_link("/proc/self/exe", NULL);
}

char *gpss_platform_relocate(const char *installed_path)
{
    return g_strdup(installed_path);
}

char *gpss_platform_dup_folder_label(const char *folder)
{
    const char *home = g_get_home_dir();
    gsize length = strlen(home);
    bool at_home = g_str_has_prefix(folder, home) && (!folder[length] || folder[length] == '/');
    g_autofree char *label = g_filename_display_name(at_home ? folder + length : folder);
    return g_strconcat(at_home ? "~" : "", label, NULL);
}

bool gpss_platform_can_name_file(const char *path)
{
    return true;
}

char *gpss_platform_dup_server(const char *path)
{
    return NULL;
}

static char *fold_case(const char *name)
{
    g_autofree char *text = g_filename_display_name(name);
    return g_utf8_casefold(text, -1);
}

static char *find_child(const char *folder, const char *name, bool any_case)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!any_case || g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return g_steal_pointer(&path);

    g_autofree char *wanted = fold_case(name);
    g_autoptr(GDir) children = g_dir_open(folder, 0, NULL);
    for (const char *child; children && (child = g_dir_read_name(children));) {
        g_autofree char *folded = fold_case(child);
        if (g_str_equal(folded, wanted))
            return g_build_filename(folder, child, NULL);
    }
    return g_steal_pointer(&path);
}

/* One name at a time, as the system does it: ".." after a link leaves the link's target. */
static char *walk(const char *start, const char *path, bool any_case, int *links_left)
{
    const char *rest = g_path_skip_root(path);
    char *reached = rest ? g_strndup(path, rest - path) : g_strdup(start);
    g_auto(GStrv) names = g_strsplit_set(rest ? rest : path, "/", -1);
    for (char **name = names; reached && *name; name++) {
        g_autofree char *folder = reached;
        g_autofree char *child = find_child(folder, *name, any_case);
        reached = g_canonicalize_filename(child, NULL);
        g_autofree char *link = g_file_read_link(reached, NULL);
        if (link) {
            g_free(reached);
            reached = (*links_left)-- > 0 ? walk(folder, link, false, links_left) : NULL;
        }
    }
    return reached;
}

char *gpss_platform_resolve_path(const char *path, bool any_case)
{
    int links_left = MAX_LINKS;
    return walk(NULL, path, any_case, &links_left);
}

bool gpss_platform_is_file_in_use(const char *path)
{
    return false;
}

bool gpss_platform_open_uri(const char *uri, GError **error)
{
    return g_app_info_launch_default_for_uri(uri, NULL, error);
}
