#include "place.h"

#include "source/disk.h"

#include <gio/gio.h>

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
    assert_true(g_seekable_truncate(G_SEEKABLE(stream), (goffset)1 << 30, NULL, NULL));
    g_autoptr(GError) error = NULL;
    assert_null(gpss_read_file(g_file_peek_path(file), &error));
    assert_contains(error->message, "larger than 32 MiB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(names_are_read_as_on_windows), TEST(other_folders_need_leave),
        TEST(a_replay_reads_the_same),      TEST(a_data_file_keeps_its_encoding),
        TEST(a_huge_file_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
