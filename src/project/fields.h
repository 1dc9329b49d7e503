/* Reading and writing the members of a JSON object. What a project holds has passed schema.h, so a
 * getter has only absence to deal with; `object` may be NULL. */
#pragma once

#include "base/json.h"
#include "lang/settings.h"

/* Unlike json_equal(), it takes two absent values for equal. */
bool gpss_json_equal(const json_t *a, const json_t *b);

/* NULL if it is absent. */
const char *gpss_json_get_text(const json_t *object, const char *name);
double gpss_json_get_number(const json_t *object, const char *name, double otherwise);
int64_t gpss_json_get_whole(const json_t *object, const char *name, int64_t otherwise);
bool gpss_json_get_flag(const json_t *object, const char *name);

/* Its index among names that end with NULL. */
int gpss_json_get_choice(const json_t *object, const char *name, const char *const *choices,
                         int otherwise);
/* A new list of texts, which is empty if the member is absent. */
GStrv gpss_json_dup_texts(const json_t *object, const char *name);
/* Appends copies of them to `texts`. */
void gpss_json_read_texts(const json_t *object, const char *name, GPtrArray *texts);

/* These leave out NULL, the usual or a non-finite number, and false. */
void gpss_json_put_text(json_t *object, const char *name, const char *text);
void gpss_json_put_number(json_t *object, const char *name, double number, double usual);
void gpss_json_put_flag(json_t *object, const char *name, bool flag);
/* These leave out the first choice, and an empty list. `count` is -1 if the texts end with NULL. */
void gpss_json_put_choice(json_t *object, const char *name, const char *const *choices,
                          guint choice);
void gpss_json_put_texts(json_t *object, const char *name, gconstpointer texts, gssize count);
/* Takes `value` over. NULL, an empty array or an empty object removes the member. */
void gpss_json_put(json_t *object, const char *name, json_t *value);
/* Appends an empty object, which the array owns. */
json_t *gpss_json_add_object(json_t *array);

/* Changes the settings that `object` names, passing over names that this version does not know. */
bool gpss_json_read_settings(const json_t *object, GpssSettings *settings, GError **error);
