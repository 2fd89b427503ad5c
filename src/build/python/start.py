"""Starts a program as its author's IDE may have done it. Takes the submission's folder, the main file, and how."""

import importlib.machinery
import importlib.util
import os
import re
import sys
import types

root, main, allowances = sys.argv[1], sys.argv[2], sys.argv[3].split()
sys.argv[:4] = [main]
run_folder = os.getcwd()
keys = []


def folders_above(path):
    while path != root:
        path = os.path.dirname(path)
        yield path


def key():
    """Windows takes a key from the console, never from redirected input. With no console, somebody presses Enter."""
    sys.stdout.flush()
    if not keys and os.isatty(0):
        line = os.read(0, 256).replace(b"\n", b"\r")
        # A terminal hands over whole lines, so the Enter after a single key is none that the player would press.
        keys.extend(line[:1] if len(line) == 2 else line)
    return bytes([keys.pop(0)]) if keys else b"\r"


class Anything(types.ModuleType):
    """Has every attribute, and does nothing when it is called."""

    __path__ = []

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *_):
        return 1


def stand_in_for_module(name):
    while name:
        sys.modules[name] = Anything(name)
        name = name.rpartition(".")[0]


def stand_in_for_windows():
    # This module takes itself to be on Windows if it finds `msvcrt`.
    import subprocess

    sys.modules["msvcrt"] = types.SimpleNamespace(
        getch=key, getche=key, getwch=lambda: key().decode(errors="replace"), kbhit=lambda: False
    )
    sys.modules["winsound"] = types.SimpleNamespace(
        Beep=lambda *_: None, MessageBeep=lambda *_: None, PlaySound=lambda *_: None, SND_ASYNC=1, SND_FILENAME=0x20000
    )


def place_of(source):
    """Where a module is told that it lies: in the folder of the run, or in one below if it looks for its files above."""
    with open(source, errors="replace") as file:
        lines = [line for line in file if "sys.path" not in line]
    up = r"parent\.parent|parents\[1]|dirname\((os\.path\.)?dirname|pardir|['\"]\.\.['\"]"
    folder = os.path.join(run_folder, ".source") if any(re.search(up, line) for line in lines) else run_folder
    os.makedirs(folder, exist_ok=True)
    return os.path.join(folder, os.path.basename(source))


def move_to_run_folder():
    execute = importlib.machinery.SourceFileLoader.exec_module

    def execute_there(loader, module):
        if loader.path.startswith(root + os.sep):
            module.__file__ = place_of(loader.path)
        execute(loader, module)

    importlib.machinery.SourceFileLoader.exec_module = execute_there
    sys.argv[0] = place_of(main)
    sys.path.insert(0, os.path.dirname(sys.argv[0]))


def move_home():
    """The run's folder is the home folder, and also each folder there in which people keep their work."""
    os.environ["HOME"] = os.environ["USERPROFILE"] = run_folder
    for name in ("Desktop", "Documents", "Downloads"):
        if os.name == "posix" and not os.path.lexists(name):
            os.symlink(".", name)


def stand_in_for_terminal():
    """A program that reads a command file is given no terminal, and nobody is logged in."""
    os.getlogin = lambda: "student"
    if not os.isatty(1):
        os.get_terminal_size = lambda *_: os.terminal_size((80, 24))


def skip_pauses():
    """A thread that sleeps may be a player's clock, so only the main one does not wait."""
    import _thread
    import time

    sleep, main_thread = time.sleep, _thread.get_ident()
    time.sleep = lambda seconds: sleep(0 if _thread.get_ident() == main_thread else seconds)


def start(package):
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__, module.__package__ = sys.argv[0], package
    with open(main, "rb") as file:
        code = compile(file.read(), main, "exec")
    exec(code, vars(module))


def load_package():
    """The package is loaded by its path, since its folder may be the submission itself, or have any name."""
    top, *above = folders_above(main)
    for folder in above:
        if not os.path.isfile(os.path.join(folder, "__init__.py")):
            break
        top = folder
    name, first_file = os.path.basename(top).replace(".", "_"), os.path.join(top, "__init__.py")
    has_code = os.path.isfile(first_file)
    spec = importlib.util.spec_from_file_location(name, first_file, submodule_search_locations=[top])
    sys.modules[name] = importlib.util.module_from_spec(spec)
    if has_code:
        spec.loader.exec_module(sys.modules[name])
    inside = os.path.relpath(main, top).split(os.sep)[:-1]
    return importlib.import_module(".".join([name] + inside)).__name__


# The modules of a package must not hide those of Python, so its folders come last.
sys.path[:1] = [] if "package" in allowances else [os.path.dirname(main)]
sys.path.extend(folders_above(main))
sys.path.extend(folder for folder, _, files in sorted(os.walk(root)) if any(it.endswith(".py") for it in files))
if "windows" in allowances:
    stand_in_for_windows()
if "windll" in allowances:
    importlib.import_module("ctypes").windll = Anything("windll")
if "terminal" in allowances:
    stand_in_for_terminal()
if "code-page" in allowances:
    importlib.import_module("encodings.aliases").aliases.update(ansi="cp1252", mbcs="cp1252")
if "sleep" in allowances:
    skip_pauses()
for allowance in allowances:
    stand_in_for_module(allowance.partition("unused=")[2])
if "home" in allowances:
    move_home()
if "own-place" in allowances:
    move_to_run_folder()
start(load_package() if "package" in allowances else None)
