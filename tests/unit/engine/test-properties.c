/* What must hold for any model, tried on generated ones. */
#include "engine/watch.h"
#include "lang/format.h"
#include "unit/engine/compare.h"
#include "unit/engine/generated.h"

enum {
#ifdef __SANITIZE_ADDRESS__
    N_MODELS = 50, /* that build is some thirty times slower */
#else
    N_MODELS = 150,
#endif
    N_QUEUES = 7,
};

#define FOR_EACH_SEED(seed) for (guint32 seed = 1; seed <= N_MODELS; seed++)

static char *started_model(guint32 seed)
{
    g_autofree char *model = generated_model(seed);
    return g_strconcat(model, generated_commands(seed), NULL);
}

static GpssSim *begin(const char *text, guint32 seed)
{
    GpssSettings settings = generated_settings(seed);
    return sim_with(text, &settings, NULL);
}

static GpssSim *complete(const char *text, guint32 seed)
{
    GpssSim *sim = begin(text, seed);
    finish(sim);
    return sim;
}

static void the_fast_path_changes_nothing(void **state)
{
    FOR_EACH_SEED (seed) {
        g_autofree char *text = started_model(seed);
        GpssSettings settings = generated_settings(seed);
        g_autoptr(GpssRunOptions) options = gpss_run_options_new();
        options->warmup = seed % 5 ? 0 : 100;
        g_autoptr(GpssSim) start = sim_with(text, &settings, options);
        assert_fast_path_changes_nothing(start, text);
    }
}

/* Otherwise a change in the generator could quietly leave these rules untried. */
static void the_models_meet_gpss_worlds_faults(void **state)
{
    GpssWorldFaults met[2] = {0};
    FOR_EACH_SEED (seed) {
        g_autofree char *text = started_model(seed);
        g_autoptr(GpssSim) sim = complete(text, seed);
        met[generated_settings(seed).gpss_world_faults] |= gpss_sim_get_world_faults(sim);
    }
    GpssWorldFaults both_ways = met[false] & met[true];
    assert_true(gpss_world_faults_has(both_ways, GPSS_WORLD_FAULT_FUNAVAIL_REMOVE));
    assert_true(gpss_world_faults_has(both_ways, GPSS_WORLD_FAULT_RELATED_STREAMS));
    assert_true(gpss_world_faults_has(both_ways, GPSS_WORLD_FAULT_TRANSFER_FRACTION));
}

/* The last one is of the transaction that moved, so a step of the clock does not renew it. */
static const char *const followed[] = {
    "Q1",  "Q4+S$Hall1", "QA2",      "FR$Desk1", "R$Hall2", "SV$Hall3", "W2",  "W4",       "N3",
    "TG1", "X$Seen",     "TB$Waits", "V$Work",   "Mean",    "1/Q3",     "AC1", "CH$Line1", "XN1"};

enum {
    N_FOLLOWED = G_N_ELEMENTS(followed)
};

typedef struct {
    GpssWatch *watches[N_FOLLOWED];
    double values[N_FOLLOWED];
    GArray *logs[N_FOLLOWED]; /* of doubles: the clock and the new value */
    int64_t n_readings;
} Follower;

static bool read_changed(GpssSim *sim, GpssChanges changes, double clock, gpointer data)
{
    Follower *self = data;
    for (int i = 0; i < N_FOLLOWED; i++) {
        if (!(changes >> i & 1) || !self->watches[i])
            continue;
        self->n_readings++;
        double value = gpss_watch_read(self->watches[i], sim, NULL);
        /* An average is not read again within one moment, where only its rounding changes. */
        if (fabs(value - self->values[i]) > 1e-9 * fabs(value)) {
            self->values[i] = value;
            g_array_append_vals(self->logs[i], (double[]){clock, value}, 2);
        }
    }
    return false;
}

static bool read_all_after_move(GpssSim *sim, const GpssMove *move, gpointer data)
{
    return read_changed(sim, GPSS_CHANGES_ALL, move->clock, data);
}

static bool read_all_of_the_run(GpssSim *sim, GpssChanges changes, double clock, gpointer data)
{
    return read_changed(sim, (1U << (N_FOLLOWED - 1)) - 1, clock, data);
}

/* Only those whose bits are given are read. */
static Follower follow(const char *text, guint32 seed, GpssChanges wanted, bool reads_always)
{
    g_autoptr(GpssSim) sim = begin(text, seed);
    Follower self = {0};
    for (int i = 0; i < N_FOLLOWED; i++) {
        self.logs[i] = g_array_new(FALSE, FALSE, sizeof(double));
        self.watches[i] = wanted >> i & 1 ? gpss_watch_new(sim, followed[i], NULL) : NULL;
        if (self.watches[i] && !reads_always)
            gpss_watch_follow(self.watches[i], 1U << i);
    }
    if (reads_always) {
        g_autoptr(GpssWatch) clock = gpss_watch_new(sim, "AC1", NULL);
        gpss_watch_follow(clock, 1);
        gpss_watch_evaluate(clock, sim, 0, &(GpssValue){0}, NULL);
    }
    gpss_sim_set_host(sim,
                      &(GpssSimHost){.moved = reads_always ? read_all_after_move : NULL,
                                     .changed = reads_always ? read_all_of_the_run : read_changed,
                                     .data = &self});
    finish(sim);
    g_autoptr(GpssSim) unfollowed = complete(text, seed);
    assert_same(sim, unfollowed, text);
    for (int i = 0; i < N_FOLLOWED; i++)
        g_clear_pointer(&self.watches[i], gpss_watch_free);
    return self;
}

static void a_follower_misses_no_change(void **state)
{
    int64_t n_always = 0, n_needed = 0;
    for (guint32 seed = 1; seed <= N_MODELS / 2; seed++) {
        g_autofree char *model = generated_model(seed);
        g_autofree char *text = g_strconcat(model, " START 1\n", NULL);
        /* Every third one, so that each is also followed without the others' help. */
        GpssChanges wanted = 011111111U << seed % 3;
        Follower always = follow(text, seed, wanted, true),
                 told = follow(text, seed, wanted, false);
        for (int i = 0; i < N_FOLLOWED; i++) {
            g_autoptr(GArray) expected = always.logs[i], found = told.logs[i];
            if (found->len != expected->len ||
                (found->len &&
                 memcmp(found->data, expected->data, found->len * sizeof(double)) != 0))
                fail_msg("%s\n%s is followed wrongly", text, followed[i]);
        }
        n_always += always.n_readings;
        n_needed += told.n_readings;
    }
    assert_true(n_needed < n_always / 3);
}

static void transactions_are_conserved(void **state)
{
    FOR_EACH_SEED (seed) {
        g_autofree char *text = started_model(seed);
        g_autoptr(GpssSim) sim = complete(text, seed);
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

static void close_ledger(GpssSim *sim, bool cleared, gpointer ledger)
{
    *(Ledger *)ledger = (Ledger){0};
}

static void queues_obey_littles_law(void **state)
{
    int n_busy_queues = 0;
    FOR_EACH_SEED (seed) {
        g_autofree char *text = started_model(seed);
        g_autoptr(GpssSim) sim = begin(text, seed);
        Ledger ledger = {0};
        gpss_sim_set_host(
            sim, &(GpssSimHost){.moved = book_move, .reset = close_ledger, .data = &ledger});
        finish(sim);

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

static void pauses_and_checkpoints_change_nothing(void **state)
{
    FOR_EACH_SEED (seed) {
        g_autofree char *text = started_model(seed);
        g_autoptr(GpssSim) whole = complete(text, seed), cut = begin(text, seed),
                           twin = begin(text, seed);
        gpss_sim_set_host(twin, &(GpssSimHost){.moved = ignore_move});
        g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
        while (gpss_sim_run(cut, gpss_sim_get_position(cut) + g_rand_int_range(chance, 1, 60)) ==
               GPSS_SIM_PAUSED) {
            if (g_rand_int_range(chance, 0, 10))
                continue;
            while (gpss_sim_get_position(twin) < gpss_sim_get_position(cut))
                gpss_sim_run(twin, gpss_sim_get_position(cut));
            assert_same(cut, twin, text);
            g_autoptr(GpssSim) original = cut;
            cut = gpss_sim_copy(original);
        }
        assert_same(cut, whole, text);
    }
}

static void send(GpssSim *sim, const char *statement)
{
    assert_true(gpss_sim_send(sim, statement, NULL));
}

static void steps_change_nothing(void **state)
{
    FOR_EACH_SEED (seed) {
        /* HALT would discard any later commands. */
        g_autofree char *model = generated_model(seed);
        g_autofree char *text = g_strconcat(model, " START 4\n", NULL);
        g_autoptr(GpssSim) whole = complete(text, seed), cut = begin(text, seed);
        gpss_sim_run(cut, 1 + seed % 9);
        send(cut, "HALT");
        for (int i = 0; i < 5; i++) {
            send(cut, i % 2 ? "STEP 1" : "STEP 7");
            assert_int_equal(gpss_sim_finish(cut), GPSS_SIM_HALTED);
        }
        send(cut, "CONTINUE");
        finish(cut);
        assert_same(cut, whole, text);
    }
}

static void formatting_changes_nothing(void **state)
{
    FOR_EACH_SEED (seed) {
        g_autofree char *text = started_model(seed);
        g_autofree char *aligned =
            gpss_format(text, NULL, seed % 2 ? GPSS_FORMAT_DEFAULT : GPSS_FORMAT_NO_COMMENTS);
        assert_string_not_equal(aligned, text);
        g_autoptr(GpssSim) sim = complete(text, seed), other = complete(aligned, seed);
        assert_same(other, sim, text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fast_path_changes_nothing),
        cmocka_unit_test(the_models_meet_gpss_worlds_faults),
        cmocka_unit_test(a_follower_misses_no_change),
        cmocka_unit_test(transactions_are_conserved),
        cmocka_unit_test(queues_obey_littles_law),
        cmocka_unit_test(pauses_and_checkpoints_change_nothing),
        cmocka_unit_test(steps_change_nothing),
        cmocka_unit_test(formatting_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
