#include "project/fields.h"

#include <math.h>

JsonNode *gpss_json_get_node(JsonNode *node, const char *name)
{
    return node && JSON_NODE_HOLDS_OBJECT(node)
               ? json_object_get_member(json_node_get_object(node), name)
               : NULL;
}

static JsonNode *get_typed(JsonNode *node, const char *name, GType type)
{
    JsonNode *member = gpss_json_get_node(node, name);
    return member && json_node_get_value_type(member) == type ? member : NULL;
}

const char *gpss_json_get_text(JsonNode *node, const char *name)
{
    JsonNode *member = get_typed(node, name, G_TYPE_STRING);
    return member ? json_node_get_string(member) : NULL;
}

double gpss_json_get_number(JsonNode *node, const char *name, double otherwise)
{
    JsonNode *member = get_typed(node, name, G_TYPE_INT64);
    if (!member)
        member = get_typed(node, name, G_TYPE_DOUBLE);
    return member && isfinite(json_node_get_double(member)) ? json_node_get_double(member)
                                                            : otherwise;
}

bool gpss_json_get_flag(JsonNode *node, const char *name)
{
    JsonNode *member = get_typed(node, name, G_TYPE_BOOLEAN);
    return member && json_node_get_boolean(member);
}

GList *gpss_json_list_elements(JsonNode *node)
{
    return node && JSON_NODE_HOLDS_ARRAY(node) ? json_array_get_elements(json_node_get_array(node))
                                               : NULL;
}

GList *gpss_json_list_names(JsonNode *node)
{
    return node && JSON_NODE_HOLDS_OBJECT(node)
               ? json_object_get_members(json_node_get_object(node))
               : NULL;
}

JsonNode *gpss_json_new_number(double number)
{
    if (!isfinite(number))
        return json_node_new(JSON_NODE_NULL);
    return number == trunc(number) && fabs(number) < 1e18
               ? json_node_init_int(json_node_alloc(), (gint64)number)
               : json_node_init_double(json_node_alloc(), number);
}
