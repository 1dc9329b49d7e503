#include "place.h"

#include "base/platform.h"
#include "source/disk.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

static void case_and_spelling_do_not_matter(void **state)
{
    const Place *place = *state;
    assert_string_equal(read_named(place->files, "..\\LAB\\PARTS\\ЧЕРГА.TXT", NULL), "part");
    assert_string_equal(read_named(place->files, "data.txt. ", NULL), "1\n2\n");
    g_autofree char *path = g_build_filename(place->lab, "data.txt", NULL);
    g_autofree char *lower = g_utf8_strdown(path, -1), *upper = g_utf8_strup(path, -1);
    assert_string_equal(read_named(place->files, lower, NULL), "1\n2\n");
    assert_string_equal(read_named(place->files, upper, NULL), "1\n2\n");
    assert_outside(place, "..\\LAB2\\other.txt");

    g_autofree char *first = gpss_real_path(lower, false), *second = gpss_real_path(upper, false);
    assert_string_equal(first, second);
}

static void other_drives_are_outside(void **state)
{
    const Place *place = *state;
    g_autofree char *elsewhere = g_build_filename(place->lab, "data.txt", NULL);
    elsewhere[0] = 'Q';
    assert_outside(place, elsewhere);
    assert_outside(place, "\\data.txt");
}

static void a_server_is_known_from_the_path_alone(void **state)
{
    g_autofree char *first = gpss_platform_dup_server("\\\\Клас\\labs\\a.txt");
    g_autofree char *second = gpss_platform_dup_server("//КЛАС/other");
    assert_string_equal(first, "клас");
    assert_string_equal(second, "клас");
    assert_null(gpss_platform_dup_server("\\labs\\a.txt"));
}

static void devices_and_streams_are_no_files(void **state)
{
    const Place *place = *state;
    const char *const names[] = {
        "NUL",   "con",     "Con.txt", "parts\\aux", "nul .txt",   "COM1",
        "lpt¹",  "CONOUT$", "PRN/x",   "data.txt:x", "C:data.txt", "\\\\?\\C:\\data.txt",
        "*.txt",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(gpss_files_resolve(place->files, names[i], NULL, &error));
        assert_contains(error->message, "lets no file");
    }
    assert_false(gpss_write_file("NUL", "lost", 4, NULL));
    put(place, "lab/console.nul", "file");
    assert_string_equal(read_named(place->files, "console.nul", NULL), "file");
}

/* Wine 8 has no junctions. There a folder named "door" stands in for one to the folder "lab2"
 * beside its parent: this gives the final path that Windows documents for what is opened in it. */
static DWORD WINAPI get_final_path(HANDLE file, wchar_t *path, DWORD size, DWORD flags)
{
    HMODULE kernel = GetModuleHandleW(L"kernel32.dll");
    __typeof__(get_final_path) *own =
        (__typeof__(own))(void (*)(void))GetProcAddress(kernel, "GetFinalPathNameByHandleW");
    DWORD length = own(file, path, size, flags);
    wchar_t *door = length > 0 && length < size ? wcsstr(path, L"\\lab\\door") : NULL;
    if (!door)
        return length;
    const wchar_t *rest = door + wcslen(L"\\lab\\door");
    door[wcslen(L"\\lab")] = L'2';
    wmemmove(door + wcslen(L"\\lab2"), rest, wcslen(rest) + 1);
    return (DWORD)wcslen(path);
}

/* The linker takes this in place of the import. */
__typeof__(get_final_path) *__imp_GetFinalPathNameByHandleW = get_final_path;

static void junctions_lead_nowhere_new(void **state)
{
    const Place *place = *state;
    g_autofree char *door = g_build_filename(place->lab, "door", NULL);
    g_autofree char *command =
        g_strdup_printf("mklink /J \"%s\" \"%s\\lab2\" >NUL 2>&1", door, place->top->path);
    g_autofree wchar_t *wide = g_utf8_to_utf16(command, -1, NULL, NULL, NULL);
    if (_wsystem(wide) != 0 || !g_file_test(door, G_FILE_TEST_IS_DIR))
        put(place, "lab/door/other.txt", "");
    assert_outside(place, "door\\other.txt");
    assert_outside(place, "DOOR\\new.txt");
    assert_outside(place, "door\\new\\deeper.txt");
    /* Windows drops ".." before it follows the junction. */
    assert_string_equal(read_named(place->files, "door\\..\\data.txt", NULL), "1\n2\n");
    g_rmdir(door);
}

static void a_file_in_use_stays_whole(void **state)
{
    const Place *place = *state;
    g_autofree char *path = g_build_filename(place->lab, "data.txt", NULL);
    g_autofree wchar_t *wide = g_utf8_to_utf16(path, -1, NULL, NULL, NULL);
    HANDLE reader = CreateFileW(wide, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    g_autoptr(GError) error = NULL;
    assert_false(gpss_write_file(path, "new", 3, &error));
    CloseHandle(reader);
    assert_contains(error->message, "Another program");
    assert_holds(path, "1\r\n2\r\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(case_and_spelling_do_not_matter),
        TEST(other_drives_are_outside),
        TEST(a_server_is_known_from_the_path_alone),
        TEST(devices_and_streams_are_no_files),
        TEST(junctions_lead_nowhere_new),
        TEST(a_file_in_use_stays_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
