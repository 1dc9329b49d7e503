"""Arrivals by the hour, and the grid of shifts."""
import subprocess
import unittest

from tables import TablesTest, paste

MODEL = """Doctors  STORAGE  2
         GENERATE 9,3
         QUEUE    Line
         ENTER    Doctors
         DEPART   Line
         ADVANCE  12
         LEAVE    Doctors
         TERMINATE
         GENERATE 1440
         TERMINATE 1
         START    20
"""


class Shifts(TablesTest):
    def test_from_timestamps_and_a_grid_to_utilisation_on_duty(self):
        visits = [f"0{day}.11.2026;{hour}:{minute}" for day in (2, 3) for hour in range(9, 17)
                  for minute in range(10, 60, 10 if hour < 12 else 25)]
        data = self.write("visits.csv", "\n".join(["Дата;Прибуття", *visits]).encode("cp1251"))
        self.start(data, self.write("model.gps", MODEL))
        self.panel = self.find_panel("Data panel")
        self.inside("label", containing="(50) come to 25 a day, and peak at 5 an hour from 09:00")
        self.press("Put in the Model", within=self.panel)
        self.answer("Put in the Model", "Put")
        self.wait(lambda: "D4" in self.text() and "\n8,0/11,5/16,2/23,0\n" in self.text(), "rates")
        with_rates = self.text()

        self.uses_leaky_widgets = True
        subprocess.run(["xclip", "-selection", "clipboard"], text=True, check=True,
                       input="Early\t09:00-14:00\t2\nLate\t12:00-18:00\t1\n",
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.wait(lambda: paste().startswith("Early"), "the clipboard")
        self.activate("shifts")
        self.press("Paste a Table", within=self.window("Shifts"))

        def shows_the_grid():
            cells = self.find_all("text", "On duty", within=self.window("Shifts"))
            return [self.text(cell) for cell in cells] == ["2", "3", "1", "0"]
        self.wait(shows_the_grid, "the pasted grid")
        self.answer("Shifts", "Apply")
        self.wait(lambda: self.text().startswith("Doctors  STORAGE  3\n"), "the segment")
        self.assertRegex(self.text(), r"SAVEVALUE DoctorsOnDuty,2 +; from 09:00\n +ADVANCE +180\n")
        self.activate("shifts")
        self.wait(shows_the_grid, "the grid from the text")
        self.answer("Shifts", "Cancel")

        self.activate("run")
        self.show_panel("report", "Report panel")
        # 25 visits of 12 minutes in 16 hours on duty. 500 visits vary by 4.5%.
        row = self.expect_row("Time on duty", "Utilisation on duty Doctors")
        self.assertAlmostEqual(float(row[2]), 300 / 960, delta=0.06)
        self.activate("go-to-editor")
        self.key("ctrl+z")
        self.wait(lambda: self.text() == with_rates, "one step to undo")


if __name__ == "__main__":
    unittest.main()
