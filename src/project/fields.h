/* Members of a JSON object that people may have edited: each getter checks the types. `node` may
 * be NULL, or hold no object. */
#pragma once

#include <json-glib/json-glib.h>
#include <stdbool.h>

/* NULL unless it is there, with that type. */
const char *gpss_json_get_text(JsonNode *node, const char *name);
JsonNode *gpss_json_get_node(JsonNode *node, const char *name);
double gpss_json_get_number(JsonNode *node, const char *name, double otherwise);
bool gpss_json_get_flag(JsonNode *node, const char *name);

/* The elements of an array or the member names of an object, for g_autoptr(GList); or NULL. */
GList *gpss_json_list_elements(JsonNode *node);
GList *gpss_json_list_names(JsonNode *node);

/* A whole number is written without a point, and one that is not finite as null. */
JsonNode *gpss_json_new_number(double number);
