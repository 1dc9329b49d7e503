#include "debug/inspect/naming.h"

#include "base/i18n.h"
#include "lang/editing/describe.h"
#include "replay/watch-value.h"

enum {
    MAX_LISTED = 12
};

GpssNumberText gpss_name_xact(int64_t number)
{
    return gpss_number_fixed((double)number, 0);
}

GpssNumberText gpss_name_time(double time)
{
    return gpss_number_brief(time, 3);
}

const GpssStatement *gpss_find_block_from(const GpssModel *model, int32_t file, int line)
{
    for (int32_t i = 0; i < model->n_blocks; i++) {
        if (model->blocks[i]->span.file == file && model->blocks[i]->span.line >= line)
            return model->blocks[i];
    }
    return NULL;
}

char *gpss_name_statement(const GpssModel *model, int32_t block)
{
    const GpssStatement *statement = gpss_find_block(model, block);
    return statement ? gpss_statement_dup_brief(model, statement) : g_strdup("");
}

char *gpss_name_block(const GpssModel *model, int32_t block)
{
    const GpssStatement *statement = gpss_find_block(model, block);
    g_autofree char *text = gpss_name_statement(model, block);

    if (!statement)
        return g_strdup(_("a typed block"));
    if (statement->span.file != 0)
        return g_strdup_printf("%s (%s:%d)", text, model->files[statement->span.file].name,
                               statement->span.line);
    return g_strdup_printf(_("%s (line %d)"), text, statement->span.line);
}

char *gpss_name_chain(const GpssChainInfo *chain)
{
    const char *owner = chain->owner.title;

    switch (chain->kind) {
    case GPSS_CHAIN_CURRENT:
        return g_strdup(_("Current events chain"));
    case GPSS_CHAIN_FUTURE:
        return g_strdup(_("Future events chain"));
    case GPSS_CHAIN_DELAY:
        return g_strdup_printf(_("Delay chain of %s"), owner);
    case GPSS_CHAIN_PENDING:
        return g_strdup_printf(_("Pending chain of %s"), owner);
    case GPSS_CHAIN_INTERRUPT:
        return g_strdup_printf(_("Interrupt chain of %s"), owner);
    case GPSS_CHAIN_RETRY:
        if (chain->owner_kind == GPSS_ENTITY_NONE)
            return g_strdup(_("Retry chain of the clock"));
        return g_strdup_printf(_("Retry chain: %s %s"), gpss_entity_kind_noun(chain->owner_kind),
                               owner);
    case GPSS_CHAIN_MATCH:
        return g_strdup_printf(_("Match chain of block %s"), owner);
    case GPSS_CHAIN_USER:
        return g_strdup_printf(_("User chain %s"), owner);
    default:
        return g_strdup_printf(_("Transaction group %s"), owner);
    }
}

char *gpss_chain_dup_key(const GpssChainInfo *chain)
{
    static const char *const kinds[] = {"current", "future", "delay", "pending", "interrupt",
                                        "retry",   "match",  "user",  "group"};
    G_STATIC_ASSERT(G_N_ELEMENTS(kinds) == GPSS_CHAIN_GROUP + 1);
    static const char *const owners[GPSS_N_ENTITY_KINDS] = {
        [GPSS_ENTITY_FACILITY] = "facility-", [GPSS_ENTITY_STORAGE] = "storage-",
        [GPSS_ENTITY_QUEUE] = "queue-",       [GPSS_ENTITY_SAVEVALUE] = "savevalue-",
        [GPSS_ENTITY_SWITCH] = "switch-",     [GPSS_ENTITY_MATRIX] = "matrix-",
        [GPSS_ENTITY_TABLE] = "table-",       [GPSS_ENTITY_BLOCK] = "block-",
    };
    if (chain->kind <= GPSS_CHAIN_FUTURE || !chain->owner.label)
        return g_strdup(kinds[chain->kind]);
    const char *owner = owners[chain->owner_kind];
    return g_strconcat(kinds[chain->kind], "-", owner ? owner : "", chain->owner.label, NULL);
}

char *gpss_name_parameter(const GpssModel *model, const GpssParameterInfo *parameter)
{
    return parameter->name ? g_strconcat("P$", gpss_model_spell(model, parameter->name), NULL)
                           : g_strdup_printf("P%d", parameter->number);
}

char *gpss_name_parameters(const GpssModel *model, const GpssXactInfo *xact)
{
    GString *text = g_string_new(NULL);

    for (int32_t i = 0; i < xact->n_parameters; i++) {
        const GpssParameterInfo *parameter = &xact->parameters[i];
        g_autofree char *name = gpss_name_parameter(model, parameter);
        g_autofree char *value = gpss_value_to_prose(&parameter->value);

        if (i > 0)
            g_string_append(text, "; ");
        if (i == MAX_LISTED) {
            g_string_append(text, "…");
            break;
        }
        g_string_append_printf(text, "%s = %s", name, value);
    }
    return g_string_free(text, FALSE);
}

char *gpss_name_xacts(const int64_t *numbers, guint count)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < MIN(count, MAX_LISTED); i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", gpss_name_xact(numbers[i]).text);
    if (count > MAX_LISTED)
        g_string_append(text, "…");
    return g_string_free(text, FALSE);
}
