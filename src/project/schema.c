#include "project/schema.h"

#include "base/i18n.h"
#include "base/number.h"
#include "project/data.h"
#include "study/study.h"

#include <math.h>
#include <stdlib.h>

typedef enum {
    ANY,
    TEXT,
    FLAG,
    NUMBER,
    WHOLE,
    OBJECT,
    LIST,
    MAP, /* an object whose members the user names */
} Type;

typedef struct Shape Shape;
struct Shape {
    const char *name;
    Type type;
    const Shape *parts; /* of an object, up to an empty one; of a list or map, its entry */
    bool required;
    double least, most;         /* of a number; both 0 for any */
    const char *const *choices; /* of a text; NULL for any */
                                /* What the type cannot say. Gives the flaw, or NULL. */
    char *(*rule)(json_t *value);
};

/* Fits an int64_t, and is beyond any count that a run can reach. */
#define LARGEST_COUNT 9e18

static char *find_flaw(json_t *value, const Shape *shape);

/* As it stands in the file, so that control characters stay escaped. */
static char *quote(const json_t *value)
{
    enum {
        MOST_CHARACTERS = 40
    };
    char *json = json_dumps(value, JSON_ENCODE_ANY);
    g_autofree char *start =
        g_utf8_substring(json, 0, MIN(g_utf8_strlen(json, -1), MOST_CHARACTERS));
    char *quoted = g_strconcat(start, g_str_equal(start, json) ? "" : "…", NULL);
    free(json);
    return quoted;
}

static char *expect(const json_t *value, const char *wanted)
{
    g_autofree char *found = quote(value);
    /* Translators: what a project file holds, then a phrase such as "a number". */
    return g_strdup_printf(_("found %s, expected %s"), found, wanted);
}

/* Puts a step of the way to a flaw in front of it, and takes `flaw` over. */
static char *within(const char *step, char *flaw)
{
    g_autofree char *rest = flaw;
    return rest ? g_strconcat(step, ": ", rest, NULL) : NULL;
}

static char *expect_choice(const json_t *value, const char *const *choices)
{
    if (g_strv_contains(choices, json_string_value(value)))
        return NULL;
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    g_autofree char *wanted = g_strdup_printf(_("one of these: %s"), list);
    return expect(value, wanted);
}

static char *expect_term(const json_t *value, const GpssTerm *terms, int count)
{
    if (gpss_term_find(terms, count, json_string_value(value)) >= 0)
        return NULL;
    g_autofree const char **keys = g_new0(const char *, count + 1);
    for (int i = 0; i < count; i++)
        keys[i] = terms[i].key;
    return expect_choice(value, keys);
}

static char *require(const json_t *object, const char *name)
{
    const json_t *member = json_object_get(object, name);
    return member && !json_is_null(member) ? NULL : g_strdup_printf(_("“%s” is missing"), name);
}

static const Shape a_text = {.type = TEXT}, a_number = {.type = NUMBER};

static char *check_settings(json_t *value)
{
    GpssSettings settings = gpss_settings_default();
    g_autoptr(GError) error = NULL;
    return gpss_json_read_settings(value, &settings, &error) ? NULL : g_strdup(error->message);
}

/* Charts */

static char *check_law(json_t *value)
{
    return expect_choice(value, gpss_chart_list_laws());
}

static char *check_classes(json_t *value)
{
    static const Shape parts[] = {
        {"first", NUMBER, .required = true},
        {"width", NUMBER, .required = true},
        {"count", WHOLE, .required = true, .least = 2, .most = GPSS_MAX_CLASSES},
        {0},
    };
    if (json_is_string(value))
        return expect_choice(value, (const char *const[]){"auto", NULL});
    char *flaw = find_flaw(value, &(Shape){.type = OBJECT, .parts = parts});
    if (flaw || gpss_classes_are_valid(gpss_json_get_classes(value)))
        return flaw;
    return within("width", expect(json_object_get(value, "width"), _("a positive number")));
}

static const Shape chart[] = {
    {"name", TEXT},
    {"title", TEXT},
    {"x_title", TEXT},
    {"y_title", TEXT},
    {"x_unit", TEXT},
    {"y_unit", TEXT},
    {"compare", TEXT},
    {"observed", TEXT},
    {"show", TEXT, .choices = gpss_histogram_show_names},
    {"law", TEXT, .rule = check_law},
    {"classes", ANY, .rule = check_classes},
    {"limit", NUMBER},
    {"expressions", LIST, &a_text},
    {"running_mean", FLAG},
    {"second_axis", FLAG},
    {"period", NUMBER},
    {"runs", WHOLE, .least = 1, .most = GPSS_PLOT_MAX_RUNS},
    {"from", NUMBER},
    {"to", NUMBER},
    {0},
};

/* A kind that a later version adds may give its members other meanings. */
static char *check_chart(json_t *value)
{
    int kind = gpss_json_get_chart_kind(value);
    char *flaw = kind < 0 ? NULL : find_flaw(value, &(Shape){.type = OBJECT, .parts = chart});
    if (flaw)
        return flaw;
    if (kind == GPSS_CHART_PLOT && json_array_size(json_object_get(value, "expressions")) == 0)
        return require(NULL, "expressions");
    return kind == GPSS_CHART_TABLE || kind == GPSS_CHART_WAITS ? require(value, "name") : NULL;
}

static const Shape any_chart[] = {{"kind", TEXT, .required = true}, {0}};

/* Kept runs */

static char *check_time(json_t *value)
{
    g_autoptr(GTimeZone) zone = g_time_zone_new_utc();
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(json_string_value(value), zone);
    return time ? NULL : expect(value, _("a time such as 2026-03-01T14:30:00+02:00"));
}

static const Shape seed[] = {
    {"stream", WHOLE, .required = true, .least = 1, .most = INT32_MAX},
    {"seed", WHOLE, .required = true, .least = 1, .most = INT32_MAX},
    {0},
};

static const Shape typed[] = {
    {"text", TEXT, .required = true},
    {"position", WHOLE, .most = LARGEST_COUNT},
    {"at_rest", FLAG},
    {0},
};

static const Shape kept_file[] = {
    {"name", TEXT, .required = true}, {"text", TEXT}, {"checksum", TEXT}, {0}};

static const Shape run[] = {
    {"name", TEXT, .required = true},
    {"text", TEXT, .required = true},
    {"time", TEXT, .rule = check_time},
    {"pinned", FLAG},
    {"rules", WHOLE, .most = LARGEST_COUNT},
    {"settings", OBJECT, .rule = check_settings},
    {"start", WHOLE, .most = LARGEST_COUNT},
    {"warmup", NUMBER, .most = INFINITY},
    {"set", MAP, &a_number},
    {"seeds", LIST, &(const Shape){.type = OBJECT, .parts = seed}},
    {"commands", LIST, &a_text},
    {"skip_own_runs", FLAG},
    {"files", LIST, &(const Shape){.type = OBJECT, .parts = kept_file}},
    {"typed", LIST, &(const Shape){.type = OBJECT, .parts = typed}},
    {"end", WHOLE, .most = LARGEST_COUNT},
    {0},
};

/* Studies. The window keeps one that is not yet fit to run, so its plan judges the rest. */

static char *check_row(json_t *row)
{
    char *flaw = NULL;
    for (size_t i = 0; !flaw && i < json_array_size(row); i++)
        flaw = find_flaw(json_array_get(row, i), i == 0 ? &a_text : &a_number);
    return flaw;
}

static char *check_variants(json_t *value)
{
    size_t n_names = json_array_size(json_object_get(value, "names")), i;
    json_t *rows = json_object_get(value, "rows"), *row;
    if (n_names == 0 || json_array_size(rows) == 0)
        return require(NULL, n_names == 0 ? "names" : "rows");
    json_array_foreach (rows, i, row) {
        if (json_array_size(row) != n_names + 1)
            return within("rows", expect(row, _("a label, then a number for each name")));
    }
    return NULL;
}

static char *check_quantity(json_t *value)
{
    return expect_term(value, gpss_quantities, GPSS_N_QUANTITIES);
}

static char *check_system(json_t *value)
{
    return expect_term(value, gpss_systems, GPSS_N_SYSTEMS);
}

static char *check_parameters(json_t *theory)
{
    char *flaw = NULL;
    for (int i = 0; !flaw && i < GPSS_N_PARAMETERS; i++) {
        const Shape parts[] = {{gpss_parameters[i].key, TEXT}, {0}};
        flaw = find_flaw(theory, &(Shape){.type = OBJECT, .parts = parts});
    }
    return flaw;
}

static char *check_pair(json_t *value)
{
    return json_array_size(value) == 2 ? NULL : expect(value, _("the numbers of two points"));
}

static char *check_goal(json_t *value)
{
    bool both = gpss_json_get_text(value, "minimise") && gpss_json_get_text(value, "maximise");
    return both ? g_strdup(_("“minimise” and “maximise” cannot both be given")) : NULL;
}

static const Shape variants[] = {
    {"label", TEXT},
    {"names", LIST, &a_text},
    {"rows", LIST, &(const Shape){.type = LIST, .rule = check_row}},
    {0},
};

static const Shape input[] = {{"name", TEXT, .required = true}, {"values", TEXT}, {0}};

static const Shape study_measure[] = {
    {"name", TEXT},
    {"expression", TEXT},
    {"at_least", NUMBER},
    {"at_most", NUMBER},
    {"quantity", TEXT, .rule = check_quantity},
    {"formula", TEXT},
    {0},
};

static const Shape theory[] = {{"system", TEXT, .required = true, .rule = check_system}, {0}};

static const Shape study[] = {
    {"name", TEXT, .required = true},
    {"models", LIST, &a_text},
    {"variants", OBJECT, variants, .rule = check_variants},
    {"inputs", LIST, &(const Shape){.type = OBJECT, .parts = input}},
    {"measures", LIST, &(const Shape){.type = OBJECT, .parts = study_measure}},
    {"runs", WHOLE, .least = 1, .most = INT32_MAX},
    {"precision", NUMBER, .most = INFINITY},
    {"relative", FLAG},
    {"max_runs", WHOLE, .least = 1, .most = INT32_MAX},
    {"confidence", NUMBER},
    {"warmup", NUMBER, .most = INFINITY},
    {"start", WHOLE, .most = LARGEST_COUNT},
    {"commands", TEXT},
    {"seed", WHOLE, .least = 1, .most = INT32_MAX},
    {"minimise", TEXT},
    {"maximise", TEXT},
    {"search", FLAG},
    {"budget", WHOLE, .most = INT32_MAX},
    {"theory", OBJECT, theory, .rule = check_parameters},
    {"anova", FLAG},
    {"regression", WHOLE, .most = 2},
    {"key", FLAG},
    {"compare", LIST, &(const Shape){.type = WHOLE, .most = INT32_MAX}, .rule = check_pair},
    {0},
};

/* The whole file */

static const Shape measure[] = {
    {"name", TEXT, .required = true},
    {"expression", TEXT, .required = true},
    {"expected", TEXT},
    {0},
};

static const Shape element[] = {
    {"name", TEXT}, {"group", TEXT}, {"buffer", FLAG},   {"hidden", FLAG},
    {"dx", NUMBER}, {"dy", NUMBER},  {"detailed", FLAG}, {0},
};

static const Shape outline_line[] = {
    {"kind", TEXT, .required = true},
    {"text", TEXT},
    {0},
};

static const Shape outline[] = {
    {"start", TEXT},
    {"title", TEXT},
    {"title_page", TEXT},
    {"lines", LIST, &(const Shape){.type = OBJECT, .parts = outline_line}},
    {"added", LIST, &a_text},
    {0},
};

static const Shape export[] = {
    {"file", TEXT},   {"parts", LIST, &a_text}, {"chapter", WHOLE, .most = 99},
    {"colour", FLAG}, {"model", TEXT},          {0},
};

static const Shape data_use[] = {
    {"name", TEXT, .required = true},
    {"file", TEXT},
    {"sheet", TEXT},
    {"column", TEXT},
    {"values", TEXT},
    {"dates", TEXT, .choices = gpss_date_order_names},
    {"times", TEXT, .choices = gpss_times_form_names},
    {"unit", TEXT, .choices = gpss_duration_unit_names},
    {"timestamps", FLAG},
    {"current", FLAG},
    {"distribution", TEXT},
    {"show", TEXT, .choices = gpss_histogram_show_names},
    {"width", NUMBER, .most = INFINITY},
    {"limit", NUMBER},
    {"operands", LIST, &a_text},
    {"count", WHOLE, .most = INT32_MAX},
    {"rejected", FLAG},
    {0},
};

static const Shape project[] = {
    {"settings", OBJECT, .rule = check_settings},
    {"time_unit", TEXT},
    {"models", LIST, &a_text},
    {"measures", LIST, &(const Shape){.type = OBJECT, .parts = measure}},
    {"diagram", MAP, &(const Shape){.type = OBJECT, .parts = element}},
    {"data", LIST, &(const Shape){.type = OBJECT, .parts = data_use}},
    {"charts", LIST, &(const Shape){.type = OBJECT, .parts = any_chart, .rule = check_chart}},
    {"runs", LIST, &(const Shape){.type = OBJECT, .parts = run}},
    {"studies", LIST, &(const Shape){.type = OBJECT, .parts = study, .rule = check_goal}},
    {"outline", OBJECT, outline},
    {"export", OBJECT, export},
    {0},
};

static char *check_number(const json_t *value, const Shape *shape)
{
    double number = json_number_value(value);
    bool is_whole = shape->type == WHOLE, has_range = shape->least < shape->most;
    if (json_is_number(value) && (!is_whole || number == trunc(number)) &&
        (!has_range || (number >= shape->least && number <= shape->most)))
        return NULL;
    if (!has_range)
        return expect(value, _("a number"));
    GpssNumberText least = gpss_number_exact(shape->least);
    g_autofree char *wanted = is_whole
                                  ? g_strdup_printf(_("a whole number from %s to %s"), least.text,
                                                    gpss_number_fixed(shape->most, 0).text)
                                  : g_strdup_printf(_("a number from %s up"), least.text);
    return expect(value, wanted);
}

/* A member that is null counts as absent. */
static char *check_members(const json_t *object, const Shape *parts)
{
    char *flaw = NULL;
    for (const Shape *part = parts; !flaw && part && part->name; part++) {
        json_t *member = json_object_get(object, part->name);
        if (member && !json_is_null(member))
            flaw = within(part->name, find_flaw(member, part));
        else if (part->required)
            flaw = require(object, part->name);
    }
    return flaw;
}

static char *check_list(const json_t *list, const Shape *shape)
{
    for (size_t i = 0; shape && i < json_array_size(list); i++) {
        char *flaw = find_flaw(json_array_get(list, i), shape);
        if (flaw) {
            const json_t *name = json_object_get(json_array_get(list, i), "name");
            g_autofree char *step =
                json_is_string(name) ? quote(name) : g_strdup_printf(_("entry %u"), (guint)i + 1);
            return within(step, flaw);
        }
    }
    return NULL;
}

static char *check_map(json_t *map, const Shape *shape)
{
    const char *key;
    json_t *entry;
    json_object_foreach (map, key, entry) {
        char *flaw = find_flaw(entry, shape);
        if (flaw) {
            g_autoptr(json_t) name = json_string(key);
            g_autofree char *step = quote(name);
            return within(step, flaw);
        }
    }
    return NULL;
}

static char *check_type(json_t *value, const Shape *shape)
{
    switch (shape->type) {
    case TEXT:
        if (!json_is_string(value))
            return expect(value, _("text in double quotes"));
        return shape->choices ? expect_choice(value, shape->choices) : NULL;
    case FLAG:
        return json_is_boolean(value) ? NULL : expect(value, _("true or false"));
    case NUMBER:
    case WHOLE:
        return check_number(value, shape);
    case LIST:
        return json_is_array(value) ? check_list(value, shape->parts)
                                    : expect(value, _("a list in square brackets"));
    case OBJECT:
    case MAP:
        if (!json_is_object(value))
            return expect(value, _("an object in curly brackets"));
        return shape->type == MAP ? check_map(value, shape->parts)
                                  : check_members(value, shape->parts);
    default:
        return NULL;
    }
}

static char *find_flaw(json_t *value, const Shape *shape)
{
    char *flaw = check_type(value, shape);
    return flaw || !shape->rule ? flaw : shape->rule(value);
}

char *gpss_schema_find_flaw(json_t *root)
{
    return check_members(root, project);
}
