/* Our texts and numbers as Jansson's values, and those as text. */
#pragma once

#include "base/print.h"

#include <jansson.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Null for NULL. Bytes that are not UTF-8 become U+FFFD. */
json_t *gpss_json_new_text(const char *text);
json_t *gpss_json_new_texts(const GPtrArray *texts);
/* A whole number is written without a point, and one that is not finite as null. */
json_t *gpss_json_new_number(double number);
/* Takes the value over, and returns it. */
json_t *gpss_json_set(json_t *object, const char *name, json_t *value);

/* With Jansson's `flags`, numbers that read back exactly, and a last line break. */
char *gpss_json_dup_text(json_t *json, size_t flags);

/* A document on one line, written a value at a time: a whole tree of Jansson's takes fifteen times
 * the room of its text. */
typedef struct {
    GString *text;        /* what is not printed yet */
    GpssPrintFunc *print; /* or NULL */
    bool needs_comma;
} GpssJsonWriter;

/* Begins an array, or an object with the members of `start`, which it takes over. `name` is NULL
 * except for a member of an object. */
void gpss_json_open_array(GpssJsonWriter *writer, const char *name);
void gpss_json_open_object(GpssJsonWriter *writer, const char *name, json_t *start);
void gpss_json_close_array(GpssJsonWriter *writer);
void gpss_json_close_object(GpssJsonWriter *writer);
/* Takes the value over. */
void gpss_json_write(GpssJsonWriter *writer, const char *name, json_t *value);
