/* What the tests of a model's files share. */
#pragma once

#include "support/support.h"

#include "source/files.h"

/* A model's folder, "lab", with "lab2" beside it. */
typedef struct {
    TestFolder *top;
    char *lab;
    GpssFiles *files;
} Place;

void put(const Place *place, const char *name, const char *contents);
void assert_holds(const char *path, const char *expected);
int set_up(void **state);
int tear_down(void **state);
const char *read_named(GpssFiles *files, const char *name, const char *beside);
void assert_outside(const Place *place, const char *name);

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)
