"""A Windows of its own under Wine, whose user has a Cyrillic name."""
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

WORK = Path(os.environ["GPSS_WINDOWS_WORK"])
RELEASE = os.environ["GPSS_WINDOWS_RELEASE"]
PREFIX = WORK / "wine"
DISK = PREFIX / "drive_c"
USER = DISK / "users" / "Олена"
KEYBOARD = DISK / "windows/system32/keyboard.dll"
DEADLINE = 240


def start():
    # Windows has none of these, and GLib takes other paths with them.
    for name in list(os.environ):
        if name.startswith(("LANG", "LC_", "XDG_", "GDK_", "GSK_", "GTK_", "GSETTINGS_", "DBUS_")):
            del os.environ[name]
    os.environ.update(WINEPREFIX=str(PREFIX), WINEDEBUG="-all", USER=USER.name, LC_CTYPE="C.UTF-8",
                      WINEDLLOVERRIDES="mscoree,mshtml=;winemenubuilder.exe=d")
    shutil.rmtree(PREFIX, ignore_errors=True)
    PREFIX.mkdir()
    subprocess.run(["wineserver", "--persistent"], check=True)
    run("wineboot", "--init")
    run("winecfg", "-v", "win10")
    run("reg", "add", r"HKLM\System\CurrentControlSet\Control\Keyboard Layouts\00000409",
        "/v", "Layout File", "/d", KEYBOARD.name, "/f")
    set_keyboard(ukrainian=False)


def compile_program(source, output, *options):
    subprocess.run(["x86_64-w64-mingw32-gcc-win32", *options, "-o", output,
                    Path(__file__).with_name(source)], check=True)


def set_keyboard(ukrainian):
    """For the programs that start after it."""
    compile_program("keyboard-windows.c", KEYBOARD, "-shared", *["-DUKRAINIAN"] * ukrainian)


def stop():
    subprocess.run(["wineserver", "--kill"], check=False)


def run(*command, status=0, cwd=None, **variables):
    """Gives both outputs. They go through a file, which no lingering process can keep open."""
    with tempfile.TemporaryFile() as output:
        ended = subprocess.run(["wine", *map(str, command)], cwd=cwd, env=os.environ | variables,
                               stdin=subprocess.DEVNULL, stdout=output, stderr=output,
                               timeout=DEADLINE, check=False)
        output.seek(0)
        text = output.read().decode(errors="replace")
    if status is not None and ended.returncode != status:
        raise AssertionError(f"{command} ended with {ended.returncode}, not {status}:\n{text}")
    return text


def read_registry(key, name=""):
    """None if there is no such value."""
    with tempfile.TemporaryDirectory() as folder:
        dump = Path(folder, "key.reg")
        run("reg", "export", "HKCU\\" + key, dump, "/y", status=None)
        own = dump.read_text("utf-16").split("\n\n")[1] if dump.exists() else ""
    start_of_line = f'"{name}"=' if name else "@="
    for line in own.splitlines():
        if line.startswith(start_of_line):
            return line[len(start_of_line) + 1:-1].replace('\\"', '"').replace("\\\\", "\\")
    return None


def wait_for(condition, what):
    deadline = time.monotonic() + DEADLINE
    while not (found := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Waited in vain for {what}")
        time.sleep(0.2)
    return found


def xdotool(*arguments):
    return subprocess.run(["xdotool", *arguments], stdout=subprocess.PIPE, text=True,
                          check=False).stdout
