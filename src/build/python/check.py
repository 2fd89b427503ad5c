"""Compiles a program and what it imports of its own, and runs none of it.

Prints a line for each thing that start.py must allow for, and for each thing that nothing can help.
"""

import ast
import importlib.util
import os
import sys

WINDOWS_MODULES = {"msvcrt", "winsound"}
TK_MODULES = {"tkinter", "turtle"}
PYTHON_2_ERRORS = ["Missing parentheses in call", "exception types must be parenthesized"]

main = os.path.normpath(sys.argv[1])
own_names = {os.path.splitext(name)[0] for _, folders, files in os.walk(".") for name in folders + files}
waiting, seen = [main], {main}


def has_nested_quotes(line):
    """Since Python 3.12, the braces of an f-string may hold its own kind of quote."""
    import re

    return re.search(r"""\bf(["'])(?:(?!\1).)*\{[^{}]*\1[^{}]*\1[^{}]*\}""", line)


def parsed(path):
    with open(path, "rb") as file:
        text = file.read()
    try:
        tree = ast.parse(text, path)
        compile(tree, path, "exec")
        return tree
    except SyntaxError as error:
        if any(words in error.msg for words in PYTHON_2_ERRORS):
            print("python-2")
        elif sys.version_info < (3, 12) and has_nested_quotes(error.text or ""):
            print("newer-python")
        sys.exit("%s:%s: error: %s\n%s" % (path, error.lineno, error.msg, error.text or ""))


def names_in(tree):
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def reads_as_python_2(tree):
    """A program for both versions has the new name too."""
    names = names_in(tree)
    return "raw_input" in names and "input" not in names


def imports(tree):
    """The level and the module of each, and whether the file uses it.

    Only those that surely happen: one under `try` or `if` may be meant for another system.
    """
    used = names_in(tree) | {"*"}
    for node in tree.body:
        for alias in node.names if isinstance(node, (ast.Import, ast.ImportFrom)) else []:
            is_used = (alias.asname or alias.name.split(".")[0]) in used
            yield getattr(node, "level", 0), getattr(node, "module", None) or alias.name, is_used


def is_installed(module):
    """Python comes with `turtle` even where it lacks the library for windows."""
    return module in sys.modules or importlib.util.find_spec("_tkinter" if module in TK_MODULES else module)


def follow(folder, module):
    """Whether the folder has this module."""
    path = os.path.normpath(os.path.join(folder, *module.split(".")))
    files = [file for file in (path + ".py", os.path.join(path, "__init__.py")) if os.path.isfile(file)]
    waiting.extend(file for file in files if file not in seen)
    seen.update(files)
    return bool(files) or os.path.isdir(path)


while waiting:
    path = waiting.pop()
    tree = parsed(path)
    if reads_as_python_2(tree):
        print("python-2")
    for level, module, is_used in imports(tree):
        top = module.split(".")[0]
        if level > 0:
            follow(os.path.join(os.path.dirname(path), *[".."] * (level - 1)), module)
            if path == main:
                print("package")
        elif follow(os.path.dirname(main), module) or is_installed(top):
            pass
        elif top in own_names:
            print("search-path")
        elif top in WINDOWS_MODULES:
            print("windows")
        else:
            print("missing " + top if is_used else "unused=" + module)
