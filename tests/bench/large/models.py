"""Models of any size, in two shapes. Each station takes five blocks, and 20 customers come."""
import random

HEAD = "Pace EQU 5\nTimes TABLE M1,0,500,40\n GENERATE 100,,,20\n"
TAIL = "Out TABULATE Times\n TERMINATE 1\n START 20\n"


def line(blocks: int) -> str:
    """Servers in a row, each with its queue."""
    return HEAD + "".join(
        f" QUEUE Qu{i}\n SEIZE Fa{i} ; server {i}\n DEPART Qu{i}\n ADVANCE Pace,2\n RELEASE Fa{i}\n"
        for i in range(blocks // 5)
    ) + TAIL


def serve(i: int) -> str:
    if i % 2 == 0 or i < 3:
        return f"Lb{i} SEIZE Fa{i}\n ADVANCE Pace,2\n RELEASE Fa{i}\n"
    return (f"Desks{i} STORAGE 2\nTime{i} EQU 5\n"
            f"Lb{i} ENTER Desks{i}\n ADVANCE Time{i},2\n LEAVE Desks{i}\n")


def network(blocks: int) -> str:
    """Servers, and storages with constants of their own. Each leads out, to the next, or to another
    that is picked at random."""
    stations = range(blocks // 5)
    pick = random.Random(1).choice
    return HEAD + "".join(
        f"{serve(i)} TRANSFER .02,,Out\n TRANSFER .3,,Lb{pick(stations)}\n" for i in stations
    ) + TAIL


SHAPES = {"line": line, "network": network}
