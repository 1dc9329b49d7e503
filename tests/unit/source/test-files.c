#include "support/support.h"

#include "source/disk.h"
#include "source/files.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

/* A model's folder, "lab", with "lab2" beside it. */
typedef struct {
    TestFolder *top;
    char *lab;
    GpssFiles *files;
} Place;

static void put(const Place *place, const char *name, const char *contents)
{
    g_free(test_folder_write(place->top, name, contents));
}

static void put_link(const Place *place, const char *name, const char *target)
{
    g_autoptr(GFile) link = g_file_new_build_filename(place->top->path, name, NULL);
    assert_true(g_file_make_symbolic_link(link, target, NULL, NULL));
}

static void assert_holds(const char *path, const char *expected)
{
    g_autofree char *contents = NULL;
    assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    assert_string_equal(contents, expected);
}

static int set_up(void **state)
{
    Place *place = *state = g_new0(Place, 1);
    place->top = test_folder_new();
    put(place, "lab/data.txt", "1\r\n2\r\n");
    put(place, "lab/parts/Черга.txt", "part");
    put(place, "lab2/other.txt", "other");
    place->lab = g_build_filename(place->top->path, "lab", NULL);
    place->files = gpss_files_new(place->lab, NULL);
    return 0;
}

static int tear_down(void **state)
{
    Place *place = *state;
    gpss_files_unref(place->files);
    g_free(place->lab);
    test_folder_free(place->top);
    g_free(place);
    return 0;
}

static const char *read_named(GpssFiles *files, const char *name, const char *beside)
{
    g_autofree char *path = gpss_files_resolve(files, name, beside, NULL);
    assert_non_null(path);
    return gpss_files_read(files, path, NULL);
}

static void assert_outside(const Place *place, const char *name)
{
    g_autoptr(GError) error = NULL;
    assert_null(gpss_files_resolve(place->files, name, NULL, &error));
    assert_contains(error->message, "outside");
}

static void names_are_read_as_on_windows(void **state)
{
    const Place *place = *state;
    assert_string_equal(read_named(place->files, "DATA.TXT", NULL), "1\n2\n");
    assert_string_equal(read_named(place->files, "Parts\\черга.txt", NULL), "part");
    g_autofree char *part = gpss_files_resolve(place->files, "parts/Черга.txt", NULL, NULL);
    assert_string_equal(read_named(place->files, "../data.txt", part), "1\n2\n");
}

static void other_folders_need_leave(void **state)
{
    const Place *place = *state;
    g_autofree char *lab2 = g_build_filename(place->top->path, "lab2", NULL);
    g_autofree char *other = g_build_filename(lab2, "other.txt", NULL);
    assert_outside(place, "../lab2/other.txt");
    assert_outside(place, "missing\\..\\..\\lab2\\other.txt");
    assert_outside(place, other);

    g_autoptr(GpssFiles) wider = gpss_files_new(place->lab, (const char *[]){lab2, NULL});
    assert_string_equal(read_named(wider, "../lab2/other.txt", NULL), "other");
}

static void links_lead_nowhere_new(void **state)
{
    const Place *place = *state;
    put_link(place, "lab/door", "../lab2");
    put_link(place, "lab/dangling", "../lab2/new.txt");
    put_link(place, "lab/loop", "loop");
    put_link(place, "lab/inner", "parts");
    assert_outside(place, "door/other.txt");
    assert_outside(place, "DOOR/new.txt");
    assert_outside(place, "door/../new.txt");
    assert_outside(place, "missing/../door/other.txt");
    assert_outside(place, "dangling");
    assert_outside(place, "loop");
    assert_string_equal(read_named(place->files, "inner/Черга.txt", NULL), "part");
}

static void a_replay_reads_the_same(void **state)
{
    const Place *place = *state;
    g_autofree char *path = gpss_files_resolve(place->files, "data.txt", NULL, NULL);
    assert_true(gpss_files_write(place->files, path, "new", NULL));
    assert_holds(path, "new");
    assert_string_equal(gpss_files_read(place->files, path, NULL), "1\n2\n");

    assert_null(read_named(place->files, "late.txt", NULL));
    put(place, "lab/late.txt", "late");
    g_autofree char *late = gpss_files_resolve(place->files, "late.txt", NULL, NULL);
    g_autoptr(GError) error = NULL;
    assert_null(gpss_files_read(place->files, late, &error));
    assert_true(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND));
}

static void writing_keeps_links_and_permissions(void **state)
{
    const Place *place = *state;
    g_autofree char *path = g_build_filename(place->lab, "data.txt", NULL);
    g_autofree char *link = g_build_filename(place->lab, "link", NULL);
    put_link(place, "lab/link", "data.txt");
    g_chmod(path, 0662);
    assert_true(gpss_write_file(link, "new", 3, NULL));
    assert_holds(path, "new");
    GStatBuf status;
    assert_int_equal(g_stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0662);
}

static void a_failed_write_leaves_the_old_file(void **state)
{
    const Place *place = *state;
    g_autofree char *path = g_build_filename(place->lab, "data.txt", NULL);
    g_autoptr(GError) error = NULL;

    /* A limit on the size of files stands in for a disk that fills up half way. */
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    bool written = gpss_write_file(path, "too long", 8, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(written);
    assert_contains(error->message, "data.txt");
    g_clear_error(&error);

    g_chmod(path, 0444);
    assert_false(gpss_write_file(path, "new", 3, &error));
    assert_contains(error->message, "read-only");
    assert_holds(path, "1\r\n2\r\n");
}

static void the_longest_names_are_written(void **state)
{
    const Place *place = *state;
    g_autoptr(GString) path = g_string_new(place->lab);
    g_string_append_c(path, '/');
    for (int i = 0; i < 127; i++)
        g_string_append(path, "я");
    g_autofree char *first = gpss_path_add_suffix(path->str, ".workbench");
    g_autofree char *second = gpss_path_add_suffix(g_string_append_c(path, '2')->str, ".workbench");
    assert_true(g_utf8_validate(first, -1, NULL) && g_str_has_suffix(first, ".workbench"));
    assert_true(gpss_write_file(path->str, "model", 5, NULL));
    assert_true(gpss_write_file(first, "1", 1, NULL) && gpss_write_file(second, "2", 1, NULL));
    assert_holds(first, "1");

    g_autoptr(GError) error = NULL;
    assert_false(gpss_write_file(g_string_append_c(path, '3')->str, "model", 5, &error));
    assert_contains(error->message, "name is too long");
}

static void a_data_file_keeps_its_encoding(void **state)
{
    const Place *place = *state;
    put(place, "lab/old.txt", "\xFF\r\n");
    g_autofree char *path = gpss_files_resolve(place->files, "old.txt", NULL, NULL);
    assert_true(gpss_files_write(place->files, path, "я\r\nю\r\n", NULL));
    assert_holds(path, "\xFF\r\n\xFE\r\n");
    assert_true(gpss_files_write(place->files, path, "я≥ю", NULL));
    assert_holds(path, "я≥ю");
}

static void a_huge_file_is_refused(void **state)
{
    const Place *place = *state;
    g_autoptr(GFile) file = g_file_new_build_filename(place->lab, "huge.gps", NULL);
    g_autoptr(GFileOutputStream) stream = g_file_create(file, G_FILE_CREATE_NONE, NULL, NULL);
    assert_true(g_seekable_truncate(G_SEEKABLE(stream), (goffset)2 << 30, NULL, NULL));
    g_autoptr(GError) error = NULL;
    assert_null(gpss_read_file(g_file_peek_path(file), &error));
    assert_contains(error->message, "larger than 32 MiB");
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(names_are_read_as_on_windows),
        TEST(other_folders_need_leave),
        TEST(links_lead_nowhere_new),
        TEST(a_replay_reads_the_same),
        TEST(writing_keeps_links_and_permissions),
        TEST(a_failed_write_leaves_the_old_file),
        TEST(the_longest_names_are_written),
        TEST(a_data_file_keeps_its_encoding),
        TEST(a_huge_file_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
