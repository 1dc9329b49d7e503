#include "place.h"

#include "source/disk.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

static void put_link(const Place *place, const char *name, const char *target)
{
    g_autoptr(GFile) link = g_file_new_build_filename(place->top->path, name, NULL);
    assert_true(g_file_make_symbolic_link(link, target, NULL, NULL));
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(links_lead_nowhere_new),
        TEST(writing_keeps_links_and_permissions),
        TEST(a_failed_write_leaves_the_old_file),
        TEST(the_longest_names_are_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
