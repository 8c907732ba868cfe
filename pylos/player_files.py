"""Loading a player from a Python file, and telling where its code failed."""

import sys
import sysconfig
import traceback
from collections.abc import Callable
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import ClassVar

from pylos.game import Game

MODULE_PREFIX = "pylos_player_"
LINES_TOLD = 3


class _Folder:
    """A player may import the files beside it. The other player's folder may have files of the same names."""

    _in_use: ClassVar["_Folder | None"] = None

    def __init__(self, path: Path) -> None:
        self._path, self._modules = str(path), dict[str, ModuleType]()
        self._names = {each.stem for each in path.iterdir()} - {"pylos"}

    def use(self) -> None:
        if (other := _Folder._in_use) is not self:
            if other:
                other._put_away()
            sys.path.insert(0, self._path)
            sys.modules.update(self._modules)
            _Folder._in_use = self

    def _put_away(self) -> None:
        sys.path.remove(self._path)
        own = {name for name in self._names if self._holds(sys.modules.get(name))}
        names = [name for name in sys.modules if name.partition(".")[0] in own] if own else []
        self._modules = {name: sys.modules.pop(name) for name in names}

    def _holds(self, module: ModuleType | None) -> bool:
        places = getattr(module, "__path__", None) or [getattr(module, "__file__", None) or ""]
        return any(str(Path(each).parent) == self._path for each in places)


_folder = cache(_Folder)


def player_in(name: str) -> Callable[[Game], str]:
    path = Path(name).resolve()
    if not (
        path.is_file() and (spec := spec_from_file_location(MODULE_PREFIX + path.stem, path)) and spec.loader
    ):
        raise ValueError(f"{name} is no player. Give random, a level like level:3, or a Python file.")
    (folder := _folder(path.parent)).use()
    sys.modules[spec.name] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    if not callable(getattr(module, "choose", None)):
        raise ValueError(f"{name} has no function `choose(game)`.")

    def choose(game: Game) -> str:
        folder.use()
        move: str = module.choose(game)
        return move

    return choose


def describe(error: BaseException) -> str:
    """Say what a player raised, and in which lines of its own."""
    here, installed = Path(__file__).parent, (sysconfig.get_path(each) for each in ("stdlib", "purelib"))
    others = (
        "<",
        str(here),
        str(here.with_name("app") / "bot.py"),
        str(here.with_name("app") / "programs.py"),
        *installed,
    )
    frames = [
        each for each in traceback.extract_tb(error.__traceback__) if not each.filename.startswith(others)
    ]
    lines = ", called from ".join(
        f"line {each.lineno} of {each.filename}" for each in frames[::-1][:LINES_TOLD]
    )
    what = "".join(traceback.format_exception_only(error)).strip()
    return f"{what} ({lines})" if lines else what
