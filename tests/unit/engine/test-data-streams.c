/* A file that is opened again and again is read from a cache, which must never show. */
#include "unit/engine/sims.h"

#define NEXT_LINE                                                                                  \
    "Place EQU 0\n"                                                                                \
    "PROCEDURE Next(Name) BEGIN\n TEMPORARY Line;\n Open(1, Name);\n Place = Place @ 3 + 1;\n"     \
    " Seek(1, Place);\n Line = Read(1);\n Close(1);\n RETURN Line;\nEND;\n"

static GpssSim *sim_in(const TestFolder *folder, const char *text)
{
    g_free(test_folder_write(folder, "a.txt", "1 a\n20 bb\n300 ccc\n"));
    g_free(test_folder_write(folder, "b.txt", "4000\n50000\n600000\n"));
    g_autoptr(GpssModel) model = gpss_model_new(text, "test.gps", NULL, NULL);
    g_autoptr(GpssFiles) files = gpss_files_new(folder->path, NULL);
    GpssSim *sim = gpss_sim_new(model, NULL, files, NULL);
    assert_non_null(sim);
    return sim;
}

static void two_files_take_turns(void **state)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autoptr(GpssSim) sim =
        sim_in(folder, NEXT_LINE " GENERATE 1\n SAVEVALUE Sum+,(Next(\"a.txt\")+Next(\"b.txt\"))\n"
                                 " TERMINATE 1\n START 30\n");
    finish(sim);
    assert_near(value_of(sim, "X$Sum"), 10 * 654321, 0);
}

/* The long strings make the run sweep those that nothing refers to, and use their records again. */
static void a_line_outlasts_the_sweeping_of_strings(void **state)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autoptr(GpssSim) sim =
        sim_in(folder, NEXT_LINE " GENERATE 1\n SAVEVALUE Sum+,(Length(Next(\"a.txt\")))\n"
                                 " ASSIGN 1,(Length(Copies(\"x\",200000)))\n"
                                 " TERMINATE 1\n START 60\n");
    finish(sim);
    assert_near(value_of(sim, "X$Sum"), 20 * (3 + 5 + 7), 0);
}

static void a_copy_reads_on_in_an_open_file(void **state)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    GpssSim *sim = sim_in(folder, " GENERATE 1\n OPEN (\"a.txt\")\n READ 1\n READ 2\n CLOSE\n"
                                  " SAVEVALUE Sum+,(P1+P2)\n TERMINATE 1\n START 3\n");
    gpss_sim_run(sim, 7 + 3);
    g_autoptr(GpssSim) copy = gpss_sim_copy(sim);
    gpss_sim_free(sim);
    finish(copy);
    assert_near(value_of(copy, "X$Sum"), 3 * 21, 0);
}

/* Stream 2 keeps the file as it was when it was opened. */
static void a_written_file_is_read_anew(void **state)
{
    g_autoptr(TestFolder) folder = test_folder_new();
    g_autoptr(GpssSim) sim = sim_in(
        folder, " GENERATE 1\n OPEN (\"a.txt\"),2\n OPEN (\"a.txt\"),1\n WRITE (AC1+1),1\n"
                " CLOSE ,1\n READ 1,2\n CLOSE ,2\n SAVEVALUE Sum+,P1\n TERMINATE 1\n START 4\n");
    finish(sim);
    assert_near(value_of(sim, "X$Sum"), 1 + 2 + 3 + 4, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_files_take_turns),
        cmocka_unit_test(a_line_outlasts_the_sweeping_of_strings),
        cmocka_unit_test(a_copy_reads_on_in_an_open_file),
        cmocka_unit_test(a_written_file_is_read_anew),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
