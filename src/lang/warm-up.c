#include "lang/warm-up.h"

#include "base/i18n.h"

/* How the measured period begins. */
typedef struct {
    bool restarts_counters;
    int32_t own_start; /* the index of the last START before the model's own RESET; or -1 */
} Beginning;

/* What a value is made of. */
typedef struct {
    bool has_period; /* a count or a time since the warm-up */
    bool has_clock;
    const GpssStore *whole_run; /* a sum since the run began, or NULL */
} Makeup;

static int32_t find_start_before_reset(const GpssModel *model)
{
    int32_t last_start = -1, pending = -1, found = -1;
    for (int32_t i = 0; i < model->n_commands; i++) {
        GpssVerb verb = model->commands[i]->verb;
        if (verb == GPSS_VERB_CLEAR) {
            last_start = pending = -1;
        } else if (verb == GPSS_VERB_RESET) {
            pending = last_start;
        } else if (verb == GPSS_VERB_START) {
            found = pending;
            last_start = i;
        }
    }
    return found;
}

static bool is_restarted(const GpssStore *store, Beginning beginning)
{
    if (beginning.own_start < 0)
        return store->role == GPSS_STORE_COUNTER;
    const GArray *initials = store->initials;
    return initials->len &&
           g_array_index(initials, int32_t, initials->len - 1) > beginning.own_start;
}

/* Such a sum is wrong even alone, as the user asked for the warm-up to be left out. */
static bool defeats_warmup(const GpssStore *store, Beginning beginning)
{
    return beginning.restarts_counters && store &&
           (store->role == GPSS_STORE_STEERING || store->role == GPSS_STORE_MIXED);
}

static Makeup find_makeup(const GpssStore *value, Beginning beginning)
{
    Makeup makeup = {0};
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    g_ptr_array_add(parts, (gpointer)value);
    for (guint i = 0; i < parts->len; i++) {
        const GpssStore *part = parts->pdata[i];
        if (part->role != GPSS_STORE_PLAIN) {
            if (is_restarted(part, beginning))
                makeup.has_period = true;
            else if (!defeats_warmup(makeup.whole_run, beginning))
                makeup.whole_run = part;
            continue;
        }
        makeup.has_period |= part->reads_statistics;
        makeup.has_clock |= part->reads_clock;
        for (guint j = 0; j < part->reads->len; j++) {
            if (g_hash_table_add(seen, part->reads->pdata[j]))
                g_ptr_array_add(parts, part->reads->pdata[j]);
        }
    }
    return makeup;
}

static char *name_store(const GpssStore *store)
{
    const char *class = store->kind == GPSS_ENTITY_SAVEVALUE ? "X"
                        : store->kind == GPSS_ENTITY_MATRIX  ? "MX"
                                                             : "";
    if (store->name)
        return g_strconcat(class, *class ? "$" : "", store->name, NULL);
    return store->number ? g_strdup_printf("%s%d", class, store->number)
                         : g_strconcat(class, "*", NULL);
}

static char *describe_zeroing(const GpssStore *store)
{
    if (store->kind == GPSS_ENTITY_NONE)
        return g_strdup_printf("%s EQU 0", store->name);
    g_autofree char *name = name_store(store);
    if (store->kind == GPSS_ENTITY_SAVEVALUE)
        return g_strdup_printf("INITIAL %s,0", name);
    return store->name ? g_strdup_printf("INITIAL %s,0", store->name)
                       : g_strdup_printf("INITIAL %d,0", store->number);
}

static char *explain(Makeup makeup, Beginning beginning)
{
    const GpssStore *store = makeup.whole_run;
    if (makeup.has_period && makeup.has_clock)
        return g_strdup(_("AC1 runs from the start of the run, and the counts beside it from the "
                          "end of the warm-up. Write C1, the time since then, in its place."));
    if (!store || !(makeup.has_period || defeats_warmup(store, beginning)))
        return NULL;
    g_autofree char *name = name_store(store), *zeroing = describe_zeroing(store);
    if (store->role == GPSS_STORE_COUNTER)
        return g_strdup_printf(_("%s counts from the start of the run, and the figures beside it "
                                 "from the RESET. Add “%s” after the RESET."),
                               name, zeroing);
    if (store->role == GPSS_STORE_STEERING)
        return g_strdup_printf(
            _("%s includes the warm-up, and cannot start again because the model "
              "reads it. Count the same in a savevalue that the model only adds to."),
            name);
    return g_strdup_printf(
        _("%s includes the warm-up, and cannot start again because the model does "
          "more than add to it. Keep each sum in a savevalue or matrix that the model only adds "
          "to."),
        name);
}

char *gpss_warm_up_check(const GpssModel *model, const GpssExpr *expr, bool has_warmup,
                         GpssCounters **counters)
{
    Beginning beginning = {has_warmup, find_start_before_reset(model)};
    if (!has_warmup && beginning.own_start < 0)
        return NULL;
    if (!*counters)
        *counters = gpss_counters_new(model);
    return explain(find_makeup(gpss_counters_add_expression(*counters, expr), beginning),
                   beginning);
}

char *gpss_warm_up_check_model(const GpssModel *model)
{
    Beginning beginning = {true, -1};
    g_autoptr(GpssCounters) counters = gpss_counters_new(model);
    const GPtrArray *stores = gpss_counters_list(counters);
    for (guint i = 0; i < stores->len; i++) {
        const GpssStore *store = stores->pdata[i];
        if (store->kind != GPSS_ENTITY_SAVEVALUE && store->kind != GPSS_ENTITY_MATRIX)
            continue;
        Makeup makeup = find_makeup(store, beginning);
        g_autofree char *cause = explain(makeup, beginning), *name = name_store(store);
        if (cause)
            return makeup.whole_run == store ? g_steal_pointer(&cause)
                                             : g_strdup_printf("%s: %s", name, cause);
    }
    return NULL;
}

static void write_restart(GString *text, const GpssModel *model, const GpssStore *store)
{
    g_autofree char *zeroing = describe_zeroing(store);
    if (!store->initials->len || store->kind == GPSS_ENTITY_MATRIX)
        g_string_append_printf(text, "%s\n", zeroing);
    for (guint i = 0; i < store->initials->len; i++) {
        g_autofree char *command = gpss_model_dup_text(
            model, model->commands[g_array_index(store->initials, int32_t, i)]->span);
        g_string_append_printf(text, "%s\n", command);
    }
}

char *gpss_warm_up_write_restart(const GpssModel *model, const char *const *reached)
{
    g_autoptr(GpssCounters) counters = gpss_counters_new(model);
    /* Reading each savevalue gives it a store. */
    for (; *reached; reached++) {
        GpssExpr label = {g_ascii_isdigit(**reached) ? GPSS_EXPR_INTEGER : GPSS_EXPR_NAME,
                          .number = g_ascii_strtod(*reached, NULL), .text = *reached};
        gpss_counters_add_expression(counters,
                                     &(GpssExpr){GPSS_EXPR_SNA, .sna = GPSS_SNA_X, .n_args = 1,
                                                 .args = (const GpssExpr *[]){&label}});
    }
    GString *text = g_string_new(NULL);
    const GPtrArray *stores = gpss_counters_list(counters);
    for (guint i = 0; i < stores->len; i++) {
        const GpssStore *store = stores->pdata[i];
        if (store->role == GPSS_STORE_COUNTER && (store->name || store->number))
            write_restart(text, model, store);
    }
    return g_string_free(text, FALSE);
}
