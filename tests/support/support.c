#include "support.h"

#include <glib/gstdio.h>

char *test_source_path(const char *relative)
{
    const char *root = g_getenv("GPSS_SOURCE_ROOT");
    return g_build_filename(root ? root : ".", relative, NULL);
}

TestFolder *test_folder_new(void)
{
    TestFolder *folder = g_new(TestFolder, 1);
    folder->path = g_dir_make_tmp("gpss-test-XXXXXX", NULL);
    g_assert(folder->path);
    return folder;
}

static void remove_tree(const char *path)
{
    GDir *dir = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    if (dir) {
        for (const char *name; (name = g_dir_read_name(dir));) {
            g_autofree char *child = g_build_filename(path, name, NULL);
            remove_tree(child);
        }
        g_dir_close(dir);
    }
    g_remove(path);
}

void test_folder_free(TestFolder *folder)
{
    remove_tree(folder->path);
    g_free(folder->path);
    g_free(folder);
}

char *test_folder_write(const TestFolder *folder, const char *name, const char *contents)
{
    char *path = g_build_filename(folder->path, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0700);
    if (!g_file_set_contents(path, contents, -1, NULL))
        g_error("cannot write %s", path);
    return path;
}
