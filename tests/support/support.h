/* What every cmocka test includes. */
#pragma once

/* cmocka.h needs these four before it. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        double actual_ = (actual), expected_ = (expected);                                         \
        if (!(fabs(actual_ - expected_) <= (tolerance)))                                           \
            fail_msg("%s is %.12g, expected %.12g", #actual, actual_, expected_);                  \
    } while (0)

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        const char *text_ = (text), *part_ = (part);                                               \
        if (!text_ || !strstr(text_, part_))                                                       \
            fail_msg("\"%s\" is not in: %s", part_, text_ ? text_ : "(null)");                     \
    } while (0)

/* The path of a file given relative to the top of the source tree. */
char *test_source_path(const char *relative);

/* A new empty folder, removed with its contents when the variable goes out of scope:
 * g_autoptr(TestFolder) folder = test_folder_new(); */
typedef struct {
    char *path;
} TestFolder;

TestFolder *test_folder_new(void);
void test_folder_free(TestFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestFolder, test_folder_free)

/* Writes a file, making its parents, and returns its path. */
char *test_folder_write(const TestFolder *folder, const char *name, const char *contents);
