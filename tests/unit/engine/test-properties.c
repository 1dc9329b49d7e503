/* What must hold for any model, tried on generated ones. */
#include "lang/format.h"
#include "report/report.h"
#include "unit/engine/generated.h"
#include "unit/engine/sims.h"

enum {
    N_MODELS = 150,
    N_QUEUES = 6,
};

#define FOR_EACH_SEED(seed) for (guint32 seed = 1; seed <= N_MODELS; seed++)

static char *started_model(guint32 seed)
{
    g_autofree char *model = generated_model(seed);
    return g_strconcat(model, " START 4\n", NULL);
}

/* Every figure of the report unrounded, with the event chains and the traffic between blocks. */
static char *describe(const GpssSim *sim)
{
    g_autoptr(GpssSnapshot) snapshot = gpss_sim_snapshot(sim, GPSS_SNAPSHOT_REPORT);
    g_autoptr(GpssReport) report = gpss_report_new_full(snapshot);
    g_autofree char *json = gpss_report_to_json(report);
    GString *text = g_string_new(json);
    g_string_append_printf(text, " at %" G_GINT64_FORMAT, snapshot->position);
    for (const GpssFlowInfo *flow = snapshot->flows; flow < snapshot->flows + snapshot->n_flows;
         flow++)
        g_string_append_printf(text, " %d>%d:%d", flow->from, flow->to, (int)flow->count);
    return g_string_free(text, FALSE);
}

static void assert_same(const GpssSim *sim, const GpssSim *other, guint32 seed)
{
    g_autofree char *found = describe(sim), *expected = describe(other);
    if (!g_str_equal(found, expected))
        fail_msg("model %u differs:\n%s\n%s", seed, found, expected);
}

static void transactions_are_conserved(void **state)
{
    FOR_EACH_SEED (seed) {
        g_autofree char *text = started_model(seed);
        g_autoptr(GpssSim) sim = finished_sim_of(text);
        g_autoptr(GpssSnapshot) end = gpss_sim_snapshot(sim, GPSS_SNAPSHOT_REPORT);
        int64_t alive = 0, in_blocks = 0, unborn = 0;
        for (int32_t i = 0; i < end->model->n_blocks; i++) {
            const GpssBlockInfo *block = &end->blocks[i];
            GpssVerb verb = end->model->blocks[i]->verb;
            assert_true(block->current >= 0);
            in_blocks += block->current;
            alive += verb == GPSS_VERB_GENERATE    ? block->entries
                     : verb == GPSS_VERB_SPLIT     ? GENERATED_COPIES * block->entries
                     : verb == GPSS_VERB_TERMINATE ? -block->entries
                                                   : 0;
            if (verb == GPSS_VERB_ASSEMBLE)
                alive -= block->entries - block->current - block[1].entries;
        }
        for (const GpssChainInfo *chain = end->chains; chain < end->chains + 2; chain++) {
            for (int32_t i = 0; i < chain->n_members; i++)
                unborn += chain->members[i].current == 0;
        }
        assert_int_equal(in_blocks, alive);
        assert_int_equal(end->n_xacts, alive + unborn);
    }
}

/* The time spent in each queue, added up from the moves alone: departures less arrivals. */
typedef struct {
    double time[N_QUEUES];
    int64_t entries[N_QUEUES], inside[N_QUEUES];
} Ledger;

static bool book_move(GpssSim *sim, const GpssMove *move, gpointer data)
{
    Ledger *ledger = data;
    const GpssStatement *block = gpss_sim_get_model(sim)->blocks[move->to - 1];
    int step = (block->verb == GPSS_VERB_QUEUE) - (block->verb == GPSS_VERB_DEPART);
    if (step) {
        int queue = (int)block->operands[0]->number;
        ledger->time[queue] -= step * move->clock;
        ledger->inside[queue] += step;
        ledger->entries[queue] += step > 0;
    }
    return false;
}

static void queues_obey_littles_law(void **state)
{
    int n_busy_queues = 0;
    FOR_EACH_SEED (seed) {
        g_autofree char *text = started_model(seed);
        g_autoptr(GpssSim) watched = sim_of(text), sim = finished_sim_of(text);
        Ledger ledger = {0};
        gpss_sim_set_host(watched, &(GpssSimHost){.moved = book_move, .data = &ledger});
        finish(watched);
        assert_same(watched, sim, seed);

        g_autoptr(GpssSnapshot) end = gpss_sim_snapshot(sim, GPSS_SNAPSHOT_LIGHT);
        for (const GpssQueueInfo *queue = end->queues; queue < end->queues + end->n_queues;
             queue++) {
            int number = queue->entity.number;
            double time = ledger.time[number] + ledger.inside[number] * end->clock;
            assert_int_equal(queue->entries, ledger.entries[number]);
            assert_near(queue->average_time * queue->entries, time, 1e-6);
            assert_near(queue->average_content * end->clock, time, 1e-6);
            n_busy_queues += time > 0;
        }
    }
    assert_true(n_busy_queues > N_MODELS / 2);
}

static bool ignore_move(GpssSim *sim, const GpssMove *move, gpointer data)
{
    return false;
}

/* The twin goes block by block, so this also holds the fast paths to the plain ones. */
static void pauses_and_checkpoints_change_nothing(void **state)
{
    FOR_EACH_SEED (seed) {
        g_autofree char *text = started_model(seed);
        g_autoptr(GpssSim) whole = finished_sim_of(text), cut = sim_of(text), twin = sim_of(text);
        gpss_sim_set_host(twin, &(GpssSimHost){.moved = ignore_move});
        g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
        while (gpss_sim_run(cut, gpss_sim_get_position(cut) + g_rand_int_range(chance, 1, 60)) ==
               GPSS_SIM_PAUSED) {
            if (g_rand_int_range(chance, 0, 10))
                continue;
            while (gpss_sim_get_position(twin) < gpss_sim_get_position(cut))
                gpss_sim_run(twin, gpss_sim_get_position(cut));
            assert_same(cut, twin, seed);
            g_autoptr(GpssSim) original = cut;
            cut = gpss_sim_copy(original);
        }
        assert_same(cut, whole, seed);
    }
}

static void send(GpssSim *sim, const char *statement)
{
    assert_true(gpss_sim_send(sim, statement, NULL));
}

static void steps_change_nothing(void **state)
{
    FOR_EACH_SEED (seed) {
        g_autofree char *text = started_model(seed);
        g_autoptr(GpssSim) whole = finished_sim_of(text), cut = sim_of(text);
        gpss_sim_run(cut, 1 + seed % 9);
        send(cut, "HALT");
        for (int i = 0; i < 5; i++) {
            send(cut, i % 2 ? "STEP 1" : "STEP 7");
            assert_int_equal(gpss_sim_finish(cut), GPSS_SIM_HALTED);
        }
        send(cut, "CONTINUE");
        finish(cut);
        assert_same(cut, whole, seed);
    }
}

static void formatting_changes_nothing(void **state)
{
    FOR_EACH_SEED (seed) {
        g_autofree char *text = started_model(seed);
        g_autofree char *aligned =
            gpss_format(text, NULL, seed % 2 ? GPSS_FORMAT_DEFAULT : GPSS_FORMAT_NO_COMMENTS);
        assert_string_not_equal(aligned, text);
        g_autoptr(GpssSim) sim = finished_sim_of(text), other = finished_sim_of(aligned);
        assert_same(other, sim, seed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transactions_are_conserved),
        cmocka_unit_test(queues_obey_littles_law),
        cmocka_unit_test(pauses_and_checkpoints_change_nothing),
        cmocka_unit_test(steps_change_nothing),
        cmocka_unit_test(formatting_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
