#include "place.h"

void put(const Place *place, const char *name, const char *contents)
{
    g_free(test_folder_write(place->top, name, contents));
}

void assert_holds(const char *path, const char *expected)
{
    g_autofree char *contents = NULL;
    assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    assert_string_equal(contents, expected);
}

int set_up(void **state)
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

int tear_down(void **state)
{
    Place *place = *state;
    gpss_files_unref(place->files);
    g_free(place->lab);
    test_folder_free(place->top);
    g_free(place);
    return 0;
}

const char *read_named(GpssFiles *files, const char *name, const char *beside)
{
    g_autofree char *path = gpss_files_resolve(files, name, beside, NULL);
    assert_non_null(path);
    return gpss_files_read(files, path, NULL);
}

void assert_outside(const Place *place, const char *name)
{
    g_autoptr(GError) error = NULL;
    assert_null(gpss_files_resolve(place->files, name, NULL, &error));
    assert_contains(error->message, "outside");
}
