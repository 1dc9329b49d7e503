#include "debug/inspect/why.h"

#include "base/i18n.h"
#include "base/lists.h"
#include "debug/inspect/condition.h"
#include "debug/inspect/naming.h"
#include "debug/inspect/operands.h"
#include "replay/entities.h"

typedef struct {
    const GpssScene *scene;
    const GpssSnapshot *snapshot;
    GpssXactLocation at;
    GpssWhy *why;
} Answer;

G_GNUC_PRINTF(2, 3) static void say(const Answer *answer, const char *format, ...)
{
    va_list arguments;

    if (answer->why->text->len > 0)
        g_string_append_c(answer->why->text, ' ');
    va_start(arguments, format);
    g_string_append_vprintf(answer->why->text, format, arguments);
    va_end(arguments);
}

/* Takes `sentence` over. */
static void say_cause(const Answer *answer, char *sentence)
{
    say(answer, "%s", sentence);
    if (answer->why->cause)
        g_free(sentence);
    else
        answer->why->cause = sentence;
}

static void await(const Answer *answer, int64_t xact)
{
    g_array_append_val(answer->why->awaited, xact);
}

static void say_refusal(const Answer *answer)
{
    g_autofree char *block = gpss_name_block(answer->snapshot->model, answer->at.xact->next);

    say(answer, _("%s refuses it."), block);
}

static void say_place(const Answer *answer)
{
    say(answer, _("Its place in the line is %d of %d."), answer->at.place,
        answer->at.chain->length);
}

static void say_where_owner_is(const Answer *answer, int64_t owner)
{
    GpssXactLocation at = gpss_find_xact(answer->snapshot, owner);
    GpssNumberText name = gpss_name_xact(owner);

    if (owner == answer->at.xact->number) {
        say(answer, _("So it waits for itself."));
    } else if (gpss_xact_is_gone(answer->snapshot, owner)) {
        say(answer, _("Transaction %s has left the model without giving it back."), name.text);
    } else if (at.chain && at.chain->kind == GPSS_CHAIN_FUTURE) {
        g_autofree char *block = gpss_name_block(answer->snapshot->model, at.xact->current);
        say(answer, _("Transaction %s stays in %s until clock %s."), name.text, block,
            gpss_name_time(at.xact->departure_time).text);
    } else if (at.chain && gpss_chain_holds_waiters(at.chain)) {
        g_autofree char *block = gpss_name_block(answer->snapshot->model, at.xact->current);
        say(answer, _("Transaction %s is waiting too, in %s."), name.text, block);
    }
}

static void say_owner(const Answer *answer, int32_t number)
{
    const GpssFacilityInfo *facility =
        gpss_snapshot_find_entity(answer->snapshot, GPSS_ENTITY_FACILITY, number);

    if (!facility->available)
        say_cause(answer,
                  g_strdup_printf(_("Facility %s is unavailable."), facility->entity.title));
    if (facility->owner != 0) {
        say_cause(answer,
                  g_strdup_printf(_("Facility %s is held by transaction %s."),
                                  facility->entity.title, gpss_name_xact(facility->owner).text));
        say_where_owner_is(answer, facility->owner);
        await(answer, facility->owner);
    }
}

static void say_holders(const Answer *answer, const GpssEntityInfo *storage)
{
    const GArray *holdings = answer->scene->holdings;
    GArray *awaited = answer->why->awaited;
    guint first = awaited->len;

    for (guint i = 0; i < holdings->len; i++) {
        if (g_array_index(holdings, GpssHolding, i).storage == storage->number)
            await(answer, g_array_index(holdings, GpssHolding, i).xact);
    }
    if (awaited->len == first)
        return;

    const int64_t *holders = &g_array_index(awaited, int64_t, first);
    g_autofree char *names = gpss_name_xacts(holders, awaited->len - first);
    say(answer, _("The transactions in storage %s: %s."), storage->title, names);
    say_where_owner_is(answer, holders[0]);
}

static void explain_storage(const Answer *answer)
{
    const GpssStorageInfo *storage = gpss_snapshot_find_entity(
        answer->snapshot, GPSS_ENTITY_STORAGE, answer->at.chain->owner.number);
    const GpssXactInfo *xact = answer->at.xact;
    g_autoptr(GpssOperands) operands = gpss_operands_new();
    int32_t demand =
        gpss_operands_get(operands, answer->scene->sim, xact->next, 1, xact->number, 1);

    if (!storage->available) {
        say_cause(answer, g_strdup_printf(_("Storage %s is unavailable."), storage->entity.title));
        return;
    }
    say_cause(answer, g_strdup_printf(_("Storage %s has %s of %s units free, and it needs %d."),
                                      storage->entity.title,
                                      gpss_number_count(storage->capacity - storage->content).text,
                                      gpss_number_count(storage->capacity).text, demand));
    say_holders(answer, &storage->entity);
}

static void explain_delay(const Answer *answer)
{
    say_refusal(answer);
    if (answer->at.chain->owner_kind == GPSS_ENTITY_STORAGE)
        explain_storage(answer);
    else
        say_owner(answer, answer->at.chain->owner.number);
    say_place(answer);
}

static bool is_member(const GpssChainInfo *chain, int64_t xact)
{
    for (int32_t i = 0; i < chain->n_members; i++) {
        if (chain->members[i].number == xact)
            return true;
    }
    return false;
}

static void explain_retry(const Answer *answer)
{
    const GpssSnapshot *snapshot = answer->snapshot;
    const GpssXactInfo *xact = answer->at.xact;
    const GpssStatement *next = gpss_find_block(snapshot->model, xact->next);
    const GpssStatement *current = gpss_find_block(snapshot->model, xact->current);
    bool tests = next && next->verb == GPSS_VERB_TEST;
    g_autoptr(GString) entities = g_string_new(NULL);

    if (next && (tests || next->verb == GPSS_VERB_GATE)) {
        say_refusal(answer);
        say_cause(answer, gpss_explain_condition(answer->scene->sim, next, xact->number));
    } else {
        bool inside = current && current->verb == GPSS_VERB_TRANSFER;
        g_autofree char *block =
            gpss_name_block(snapshot->model, inside ? xact->current : xact->next);
        say_cause(answer, g_strdup_printf(_("Every destination of %s refuses it."), block));
    }

    for (const GpssChainInfo *chain = snapshot->chains;
         chain < snapshot->chains + snapshot->n_chains; chain++) {
        if (chain->kind != GPSS_CHAIN_RETRY || chain->owner_kind == GPSS_ENTITY_NONE ||
            !is_member(chain, xact->number))
            continue;
        gpss_list_append(entities, ", ", "%s %s", gpss_entity_kind_noun(chain->owner_kind),
                         chain->owner.title);
        if (!tests && chain->owner_kind == GPSS_ENTITY_FACILITY)
            say_owner(answer, chain->owner.number);
        if (!tests && chain->owner_kind == GPSS_ENTITY_STORAGE)
            say_holders(answer, &chain->owner);
    }
    if (entities->len > 0)
        say(answer, _("It tries again when this changes: %s."), entities->str);
}

static void explain_match(const Answer *answer)
{
    const GpssSnapshot *snapshot = answer->snapshot;
    const GpssXactInfo *xact = answer->at.xact;
    GArray *awaited = answer->why->awaited;
    g_autofree char *block = gpss_name_block(snapshot->model, xact->current);

    say_cause(answer, g_strdup_printf(_("It waits in %s for other members of assembly set %s."),
                                      block, gpss_name_xact(xact->assembly_set).text));
    bool complete = true;
    for (const GpssChainInfo *chain = snapshot->chains;
         chain < snapshot->chains + snapshot->n_chains; chain++) {
        complete &= chain->n_members == chain->length;
        for (int32_t i = 0; i < chain->n_members && chain != answer->at.chain; i++) {
            int64_t number = chain->members[i].number;
            if (chain->members[i].assembly_set == xact->assembly_set && awaited->len < 100 &&
                gpss_find_xact(snapshot, number).chain == chain)
                await(answer, number);
        }
    }

    g_autofree char *names = gpss_name_xacts((const int64_t *)awaited->data, awaited->len);
    if (awaited->len > 0)
        say(answer, _("Its members elsewhere: %s."), names);
    else if (complete)
        say(answer, _("No other member is on its way."));
}

static void explain_future(const Answer *answer)
{
    const GpssXactInfo *xact = answer->at.xact;
    GpssNumberText time = gpss_name_time(xact->departure_time);
    g_autofree char *block =
        gpss_name_block(answer->snapshot->model, xact->current ? xact->current : xact->next);

    if (xact->current == 0)
        say(answer, _("It has not arrived yet. It will enter %s at clock %s."), block, time.text);
    else
        say(answer, _("It waits only for time to pass: it stays in %s until clock %s."), block,
            time.text);
}

static void explain_current(const Answer *answer)
{
    g_autofree char *block = gpss_name_block(answer->snapshot->model, answer->at.xact->next);

    if (answer->at.place == 1) {
        say(answer, _("It is not waiting: it moves now, and will try %s."), block);
    } else {
        say(answer, _("It is ready to try %s, when its turn comes on the current events chain."),
            block);
        say_place(answer);
    }
}

static void explain(const Answer *answer)
{
    const GpssEntityInfo *owner = &answer->at.chain->owner;

    switch (answer->at.chain->kind) {
    case GPSS_CHAIN_CURRENT:
        explain_current(answer);
        break;
    case GPSS_CHAIN_FUTURE:
        explain_future(answer);
        break;
    case GPSS_CHAIN_DELAY:
    case GPSS_CHAIN_PENDING:
        explain_delay(answer);
        break;
    case GPSS_CHAIN_INTERRUPT:
        say_cause(answer, g_strdup_printf(_("It was preempted at facility %s."), owner->title));
        say_owner(answer, owner->number);
        break;
    case GPSS_CHAIN_RETRY:
        explain_retry(answer);
        break;
    case GPSS_CHAIN_MATCH:
        explain_match(answer);
        break;
    default:
        say_cause(answer, g_strdup_printf(_("It is on user chain %s until an UNLINK takes it off."),
                                          owner->title));
        say_place(answer);
    }
}

GpssWhy *gpss_why_new(const GpssScene *scene, int64_t xact)
{
    GpssWhy *why = g_new0(GpssWhy, 1);
    Answer answer = {scene, scene->snapshot, gpss_find_xact(scene->snapshot, xact), why};

    why->text = g_string_new(NULL);
    why->awaited = g_array_new(FALSE, FALSE, sizeof(int64_t));
    if (answer.at.chain && answer.at.chain->kind != GPSS_CHAIN_GROUP)
        explain(&answer);
    else if (gpss_xact_is_gone(scene->snapshot, xact))
        say(&answer, _("It has left the model."));
    else
        say(&answer, _("It has not been made yet, or is past the first %s of its chain."),
            gpss_number_count(GPSS_SNAPSHOT_CHAIN_HEAD).text);
    return why;
}

void gpss_why_free(GpssWhy *why)
{
    g_string_free(why->text, TRUE);
    g_array_unref(why->awaited);
    g_free(why->cause);
    g_free(why);
}
