#include "project/fields.h"

#include "base/lists.h"
#include "base/number.h"

#include <math.h>

bool gpss_json_equal(const json_t *a, const json_t *b)
{
    return a == b || json_equal(a, b);
}

const char *gpss_json_get_text(const json_t *object, const char *name)
{
    return json_string_value(json_object_get(object, name));
}

double gpss_json_get_number(const json_t *object, const char *name, double otherwise)
{
    const json_t *member = json_object_get(object, name);
    return json_is_number(member) ? json_number_value(member) : otherwise;
}

int64_t gpss_json_get_whole(const json_t *object, const char *name, int64_t otherwise)
{
    const json_t *member = json_object_get(object, name);
    if (json_is_real(member))
        return (int64_t)json_real_value(member);
    return json_is_integer(member) ? json_integer_value(member) : otherwise;
}

bool gpss_json_get_flag(const json_t *object, const char *name)
{
    return json_is_true(json_object_get(object, name));
}

int gpss_json_get_choice(const json_t *object, const char *name, const char *const *choices,
                         int otherwise)
{
    return gpss_find_name(choices, gpss_json_get_text(object, name), otherwise);
}

void gpss_json_read_texts(const json_t *object, const char *name, GPtrArray *texts)
{
    const json_t *list = json_object_get(object, name);
    for (size_t i = 0; i < json_array_size(list); i++)
        g_ptr_array_add(texts, g_strdup(json_string_value(json_array_get(list, i))));
}

GStrv gpss_json_dup_texts(const json_t *object, const char *name)
{
    GPtrArray *texts = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    gpss_json_read_texts(object, name, texts);
    return (GStrv)g_ptr_array_free(texts, FALSE);
}

void gpss_json_put_choice(json_t *object, const char *name, const char *const *choices,
                          guint choice)
{
    gpss_json_put_text(object, name, choice ? choices[choice] : NULL);
}

void gpss_json_put_texts(json_t *object, const char *name, gconstpointer texts, gssize count)
{
    const char *const *text = texts;
    json_t *list = json_array();
    for (gssize i = 0; text && (count < 0 ? text[i] != NULL : i < count); i++)
        json_array_append_new(list, gpss_json_new_text(text[i]));
    gpss_json_put(object, name, list);
}

void gpss_json_put_text(json_t *object, const char *name, const char *text)
{
    if (text)
        json_object_set_new(object, name, gpss_json_new_text(text));
}

void gpss_json_put_number(json_t *object, const char *name, double number, double usual)
{
    if (isfinite(number) && number != usual)
        json_object_set_new(object, name, gpss_json_new_number(number));
}

void gpss_json_put_flag(json_t *object, const char *name, bool flag)
{
    if (flag)
        json_object_set_new(object, name, json_true());
}

void gpss_json_put(json_t *object, const char *name, json_t *value)
{
    bool is_container = json_is_array(value) || json_is_object(value);
    if (!value || (is_container && json_array_size(value) + json_object_size(value) == 0))
        json_object_del(object, name);
    else
        json_object_set(object, name, value);
    json_decref(value);
}

json_t *gpss_json_add_object(json_t *array)
{
    json_t *object = json_object();
    json_array_append_new(array, object);
    return object;
}

static char *setting_to_text(const json_t *value)
{
    if (json_is_boolean(value))
        return g_strdup(json_is_true(value) ? "on" : "off");
    if (json_is_number(value))
        return g_strdup(gpss_number_exact(json_number_value(value)).text);
    return g_strdup(json_is_string(value) ? json_string_value(value) : "");
}

bool gpss_json_read_settings(const json_t *object, GpssSettings *settings, GError **error)
{
    int32_t count;
    const GpssSettingInfo *known = gpss_settings_list(&count);
    for (int32_t i = 0; i < count; i++) {
        const json_t *value = json_object_get(object, known[i].name);
        g_autofree char *text = value ? setting_to_text(value) : NULL;
        if (text && !gpss_settings_set(settings, known[i].name, text, error))
            return false;
    }
    return true;
}
