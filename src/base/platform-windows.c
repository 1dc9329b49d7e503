#include "base/platform.h"

#include "base/i18n.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <io.h>
#include <locale.h>
#include <stdio.h>
#include <windows.h>

enum {
    MAX_WIDE_PATH = 32768
};

/* The C runtime's own reader of the command line, which no header declares. */
int __wgetmainargs(int *argc, wchar_t ***argv, wchar_t ***environment, int expand_wildcards,
                   int *new_mode);

static char *from_wide(const wchar_t *text)
{
    return g_utf16_to_utf8(text, -1, NULL, NULL, NULL);
}

static wchar_t *to_wide(const char *text)
{
    return g_utf8_to_utf16(text, -1, NULL, NULL, NULL);
}

static UINT console_code_page;

/* The console outlives us, and so would its code page. */
static void restore_console(void)
{
    fflush(stdout);
    SetConsoleOutputCP(console_code_page);
}

static BOOL WINAPI console_event_cb(DWORD event)
{
    SetConsoleOutputCP(console_code_page);
    return FALSE;
}

GStrv gpss_platform_start_command(char **argv)
{
    /* Output has the same bytes as on Linux. */
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    console_code_page = GetConsoleOutputCP();
    if (console_code_page && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_console);
        SetConsoleCtrlHandler(console_event_cb, TRUE);
    }

    int count = 0, new_mode = 0;
    wchar_t **wide = NULL, **environment = NULL;
    __wgetmainargs(&count, &wide, &environment, TRUE, &new_mode);
    GStrv arguments = g_new0(char *, count + 1);
    for (int i = 0; i < count; i++) {
        char *argument = from_wide(wide[i]);
        arguments[i] = argument ? argument : g_strdup("\ufffd");
    }
    return arguments;
}

/* raise(SIGINT) would exit with 3, which is our status for an error stop. */
void gpss_platform_end_as_interrupted(void)
{
    exit((int)STATUS_CONTROL_C_EXIT);
}

static void (*save_at_termination)(void);

/* Windows may end the process as soon as this has answered. */
static LRESULT CALLBACK session_message_cb(HWND window, UINT message, WPARAM is_ending,
                                           LPARAM reason)
{
    if (message == WM_ENDSESSION && is_ending)
        save_at_termination();
    return DefWindowProcW(window, message, is_ending, reason);
}

/* Only a top-level window hears of log-off, so we keep a hidden one. */
void gpss_platform_call_at_termination(void (*save)(void))
{
    save_at_termination = save;
    WNDCLASSW class = {.lpfnWndProc = session_message_cb,
                       .hInstance = GetModuleHandleW(NULL),
                       .lpszClassName = L"GpssSession"};
    RegisterClassW(&class);
    CreateWindowW(class.lpszClassName, L"", 0, 0, 0, 0, 0, NULL, NULL, class.hInstance, NULL);
}

/* gettext goes by the regional format. That decides only if we lack the language of Windows. */
static void follow_display_language(void)
{
    if (g_getenv("LC_ALL") || g_getenv("LC_MESSAGES") || g_getenv("LANG"))
        return;
    WORD language = PRIMARYLANGID(GetUserDefaultUILanguage());
    if (language == LANG_UKRAINIAN || language == LANG_ENGLISH)
        g_setenv("LANGUAGE", language == LANG_UKRAINIAN ? "uk" : "en", FALSE);
}

void gpss_platform_set_locale(const char *own_locales)
{
    follow_display_language();
    setlocale(LC_ALL, "");

    /* Linux's text engine and the package's fonts lay figures and pages out as on Linux. */
    g_autofree char *fonts = gpss_platform_relocate("share/fonts/fonts.conf");
    if (g_file_test(fonts, G_FILE_TEST_EXISTS))
        g_setenv("FONTCONFIG_FILE", fonts, TRUE);
    g_setenv("PANGOCAIRO_BACKEND", "fontconfig", TRUE);
}

/* Windows gives them only to a program with a special privilege. */
void gpss_platform_prefer_large_pages(void *memory, gsize size)
{
}

const char *gpss_platform_get_mac_cyrillic_name(void)
{
    return "CP10007";
}

char *gpss_platform_dup_program_path(void)
{
    g_autofree wchar_t *path = g_new(wchar_t, MAX_WIDE_PATH);
    return GetModuleFileNameW(NULL, path, MAX_WIDE_PATH) ? from_wide(path) : NULL;
}

/* The prefix is "/" at build time. The manifest lets libraries take the result, in UTF-8. */
char *gpss_platform_relocate(const char *installed_path)
{
    g_autofree char *top = g_win32_get_package_installation_directory_of_module(NULL);
    return g_strdelimit(g_build_filename(top, installed_path, NULL), "/", '\\');
}

char *gpss_platform_dup_folder_label(const char *folder)
{
    return g_filename_display_name(folder);
}

/* A device's name stays one with a suffix, and a colon would name a hidden stream of a file. */
bool gpss_platform_can_name_file(const char *path)
{
    bool has_drive = g_ascii_isalpha(path[0]) && path[1] == ':' && G_IS_DIR_SEPARATOR(path[2]);
    return g_utf8_validate(path, -1, NULL) &&
           !g_regex_match_simple(
               "[<>:\"|?*\\x01-\\x1f]|(^|[\\\\/])"
               "(CON|CONIN\\$|CONOUT\\$|PRN|AUX|NUL|(COM|LPT)[1-9¹²³]) *($|[.\\\\/])",
               has_drive ? path + 2 : path, G_REGEX_CASELESS, 0);
}

char *gpss_platform_dup_server(const char *path)
{
    if (!G_IS_DIR_SEPARATOR(path[0]) || !G_IS_DIR_SEPARATOR(path[1]))
        return NULL;
    return g_utf8_casefold(path + 2, (gssize)strcspn(path + 2, "\\/"));
}

/* The one name of what exists: past links, junctions, mapped drives and short names, and in its own
 * case. NULL if it does not exist, or its disk cannot tell. */
static char *dup_final_path(const wchar_t *path)
{
    HANDLE file = CreateFileW(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    g_autofree wchar_t *wide = g_new(wchar_t, MAX_WIDE_PATH);
    DWORD length = GetFinalPathNameByHandleW(file, wide, MAX_WIDE_PATH, 0);
    CloseHandle(file);
    g_autofree char *final = length > 0 && length < MAX_WIDE_PATH ? from_wide(wide) : NULL;
    if (!final)
        return NULL;
    if (g_str_has_prefix(final, "\\\\?\\UNC\\"))
        return g_strconcat("\\\\", final + strlen("\\\\?\\UNC\\"), NULL);
    return g_strdup(final + strlen("\\\\?\\"));
}

static char *resolve(const char *path)
{
    g_autofree wchar_t *wide = to_wide(path);
    char *final = dup_final_path(wide);
    if (final)
        return final;
    /* A link whose target is missing could lead anywhere. */
    DWORD attributes = GetFileAttributesW(wide);
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT)
        return NULL;
    const char *below_root = g_path_skip_root(path);
    if (!below_root || !*below_root)
        return g_strdup(path);

    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *real_folder = resolve(folder);
    return real_folder ? g_build_filename(real_folder, name, NULL) : NULL;
}

char *gpss_platform_resolve_path(const char *path, bool any_case)
{
    if (!gpss_platform_can_name_file(path))
        return NULL;
    /* Windows drops "..", and a name's last dots and spaces, before it looks at the disk. */
    g_autofree wchar_t *wide = to_wide(path);
    g_autofree wchar_t *full = g_new(wchar_t, MAX_WIDE_PATH);
    DWORD length = GetFullPathNameW(wide, MAX_WIDE_PATH, full, NULL);
    g_autofree char *plain = length > 0 && length < MAX_WIDE_PATH ? from_wide(full) : NULL;
    return plain ? resolve(plain) : NULL;
}

bool gpss_platform_is_file_in_use(const char *path)
{
    g_autofree wchar_t *wide = to_wide(path);
    HANDLE file = CreateFileW(wide, GENERIC_WRITE, 0, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(file);
    return false;
}

/* GLib's way reads the registry by itself, and misses what only the shell can start. */
bool gpss_platform_open_uri(const char *uri, GError **error)
{
    g_autofree char *path = g_filename_from_uri(uri, NULL, NULL);
    g_autofree wchar_t *wide = to_wide(path ? path : uri);
    SHELLEXECUTEINFOW request = {.cbSize = sizeof request,
                                 .fMask = SEE_MASK_FLAG_NO_UI,
                                 .lpFile = wide,
                                 .nShow = SW_SHOWNORMAL};
    if (ShellExecuteExW(&request))
        return true;
    g_autofree char *message = g_win32_error_message((int)GetLastError());
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, message);
    return false;
}
