#include "base/json-writer.h"

#include "base/number.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

GString *gpss_json_next(GString *out)
{
    bool is_first = out->len == 0 || strchr("{[:", out->str[out->len - 1]);
    return is_first ? out : g_string_append_c(out, ',');
}

GString *gpss_json_member(GString *out, const char *name)
{
    gpss_json_add_text(out, name);
    return g_string_append_c(out, ':');
}

static int append(const char *text, size_t length, void *out)
{
    g_string_append_len(out, text, (gssize)length);
    return 0;
}

static void add(GString *out, json_t *value)
{
    json_dump_callback(value, append, gpss_json_next(out), JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(value);
}

void gpss_json_add_text(GString *out, const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    add(out, valid ? json_string_nocheck(valid) : json_null());
}

void gpss_json_add_flag(GString *out, bool flag)
{
    add(out, json_boolean(flag));
}

void gpss_json_add_number(GString *out, double number)
{
    g_string_append(gpss_json_next(out),
                    isfinite(number) ? gpss_number_exact(number).text : "null");
}
