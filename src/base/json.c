#include "base/json.h"

#include <math.h>

json_t *gpss_json_new_text(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string_nocheck(valid) : json_null();
}

json_t *gpss_json_new_texts(const GPtrArray *texts)
{
    json_t *list = json_array();
    for (guint i = 0; i < texts->len; i++)
        json_array_append_new(list, gpss_json_new_text(texts->pdata[i]));
    return list;
}

json_t *gpss_json_new_number(double number)
{
    if (!isfinite(number))
        return json_null();
    return number == trunc(number) && fabs(number) < 1e18 ? json_integer((json_int_t)number)
                                                          : json_real(number);
}

json_t *gpss_json_set(json_t *object, const char *name, json_t *value)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    json_object_set_new_nocheck(object, valid, value);
    return value;
}

/* Jansson writes all numbers to one precision, and at its usual one 0.1 is 0.10000000000000001. */
static bool needs_all_digits(json_t *value)
{
    if (json_is_real(value)) {
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(text, sizeof text, "%.15g", json_real_value(value));
        return g_ascii_strtod(text, NULL) != json_real_value(value);
    }
    bool needs = false;
    for (size_t i = 0; i < json_array_size(value); i++)
        needs |= needs_all_digits(json_array_get(value, i));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        needs |= needs_all_digits(json_object_iter_value(at));
    return needs;
}

static int append_json(const char *piece, size_t size, void *text)
{
    g_string_append_len(text, piece, (gssize)size);
    return 0;
}

static void append_value(GString *text, json_t *value, size_t flags)
{
    size_t digits = needs_all_digits(value) ? 17 : 15;
    json_dump_callback(value, append_json, text, flags | JSON_REAL_PRECISION(digits));
}

char *gpss_json_dup_text(json_t *json, size_t flags)
{
    GString *text = g_string_new(NULL);
    append_value(text, json, flags);
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
}

static void begin_value(GpssJsonWriter *writer, const char *name)
{
    gpss_print_if_long(writer->text, writer->print);
    if (writer->needs_comma)
        g_string_append_c(writer->text, ',');
    if (name) {
        g_autoptr(json_t) key = gpss_json_new_text(name);
        append_value(writer->text, key, JSON_ENCODE_ANY);
        g_string_append_c(writer->text, ':');
    }
}

void gpss_json_open_array(GpssJsonWriter *writer, const char *name)
{
    begin_value(writer, name);
    g_string_append_c(writer->text, '[');
    writer->needs_comma = false;
}

void gpss_json_open_object(GpssJsonWriter *writer, const char *name, json_t *start)
{
    begin_value(writer, name);
    append_value(g_string_append_c(writer->text, '{'), start, JSON_COMPACT | JSON_EMBED);
    writer->needs_comma = json_object_size(start) > 0;
    json_decref(start);
}

void gpss_json_close_array(GpssJsonWriter *writer)
{
    g_string_append_c(writer->text, ']');
    writer->needs_comma = true;
}

void gpss_json_close_object(GpssJsonWriter *writer)
{
    g_string_append_c(writer->text, '}');
    writer->needs_comma = true;
}

void gpss_json_write(GpssJsonWriter *writer, const char *name, json_t *value)
{
    begin_value(writer, name);
    append_value(writer->text, value, JSON_COMPACT | JSON_ENCODE_ANY);
    writer->needs_comma = true;
    json_decref(value);
}
