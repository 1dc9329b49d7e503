/* Our texts and numbers as Jansson's values, and those as text. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Null for NULL. Bytes that are not UTF-8 become U+FFFD. */
json_t *gpss_json_new_text(const char *text);
/* A whole number is written without a point, and one that is not finite as null. */
json_t *gpss_json_new_number(double number);
/* Takes the value over, and returns it. */
json_t *gpss_json_set(json_t *object, const char *name, json_t *value);

/* With Jansson's `flags`, numbers that read back exactly, and a last line break. */
char *gpss_json_dup_text(json_t *json, size_t flags);
