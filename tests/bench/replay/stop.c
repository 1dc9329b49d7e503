/* How soon Stop is answered, in every kind of loop that a model can make. */
#include "debug/worker.h"
#include "support/endless.h"
#include "timing.h"

enum {
    ROUNDS = 4,
    ROUND_TIME = 250 * G_TIME_SPAN_MILLISECOND,
};

static void ring(gpointer bell)
{
    g_async_queue_push(bell, bell);
}

static void await_stop(GpssWorker *worker, GAsyncQueue *bell)
{
    for (GpssPhase phase = GPSS_PHASE_RUNNING; phase != GPSS_PHASE_STOPPED;) {
        g_async_queue_pop(bell);
        g_autoptr(GpssRunUpdate) news = gpss_worker_take_update(worker);

        phase = news->moment->phase;
        if (phase > GPSS_PHASE_PAUSED && phase != GPSS_PHASE_STOPPED)
            g_error("the model ended by itself: %s",
                    news->moment->stop ? news->moment->stop->diagnostic.message : "finished");
    }
}

static Times time_stop(const char *text, gulong run_time)
{
    g_autoptr(GAsyncQueue) bell = g_async_queue_new();
    g_autoptr(GpssWorker) worker = gpss_worker_new(replay_of(text), false, ring, bell);

    gpss_worker_run(worker, GPSS_POSITION_END);
    g_usleep(run_time);

    Times start = times_now();
    gpss_worker_stop(worker);
    await_stop(worker, bell);
    return times_since(start);
}

static void time_models(const EndlessModel *models, gsize count)
{
    for (gsize i = 0; i < count; i++) {
        Times worst = {0};

        for (gulong round = 1; round <= ROUNDS; round++)
            worst = times_worst(worst, time_stop(models[i].text, round * ROUND_TIME));
        g_print("  %-28s %7.1f ms, %7.1f ms of CPU\n", models[i].name, worst.wall, worst.cpu);
    }
}

#define CROWD "GENERATE ,,,100000\n"
#define SPIN(block) "GENERATE 1,,,1\nAgain " block "\nTRANSFER ,Again\nSTART 1\n"

/* Here each block entry, or each turn of the loop, is slow in itself. */
static const EndlessModel heavy_models[] = {
    {"100,000 retry one TEST",
     CROWD "TEST L X$Level,0\nTERMINATE\n" SPIN("SAVEVALUE Level+,1\nADVANCE 1")},
    {"UNLINK searches 100,000", CROWD "ASSIGN 1,1\nLINK Crowd,FIFO\n" SPIN("UNLINK Crowd,1,1,1,2")},
    {"SCAN searches 100,000",
     CROWD "ASSIGN 1,1\nJOIN Crowd\nLINK Crowd,FIFO\n" SPIN("SCAN E Crowd,1,2,1,2")},
    {"SELECT searches 30,000", SPIN("SELECT E 1,1,30000,1,X")},
    {"SPLIT makes 100,000", "GENERATE 1\nSPLIT 100000,Gone\nGone TERMINATE\nSTART 1\n"},
    {"strings of half a megabyte",
     "PROCEDURE Spin() BEGIN\nText = \"x\";\nWHILE (Length(Text) < 400000) DO\n"
     "Text = Catenate(Text,Text);\nWHILE (1) DO Text = Uppercase(Text);\nEND;\n"
     "GENERATE 1\nADVANCE (Spin())\nTERMINATE 1\nSTART 1\n"},
    {"CLEAR of a million elements",
     "Big MATRIX ,1000,1000\nEXPERIMENT Spin() BEGIN\nWHILE (1) DO DoCommand(\"CLEAR\");\nEND;\n"
     "CONDUCT Spin()\n"},
    {"reports of 100,000",
     CROWD "ADVANCE 1e12\nTERMINATE\nGENERATE 1\nTERMINATE 1\nEXPERIMENT Spin() BEGIN\n"
           "WHILE (1) DO DoCommand(\"START 1\");\nEND;\nCONDUCT Spin()\n"},
    {"a million in the model",
     "GENERATE ,,,1000000\nAgain ADVANCE 9,8\nTRANSFER ,Again\nSTART 1\n"},
};

/* Each variable is twice the next, so that one block entry takes 2^60 additions. */
static void time_nested_variables(void)
{
    g_autoptr(GString) text = g_string_new("Var61 VARIABLE RN1\n");

    for (int i = 1; i <= 60; i++)
        g_string_append_printf(text, "Var%d VARIABLE V$Var%d+V$Var%d\n", i, i + 1, i + 1);
    g_string_append(text, "GENERATE 1\nADVANCE V$Var1\nTERMINATE 1\nSTART 1\n");
    time_models(&(EndlessModel){"nested variables", text->str}, 1);
}

int main(void)
{
    g_print("the slowest of %d answers to Stop (target: 100 ms)\n", ROUNDS);
    time_models(endless_models, G_N_ELEMENTS(endless_models));
    time_models(heavy_models, G_N_ELEMENTS(heavy_models));
    time_nested_variables();
    return 0;
}
