"""Which folder is a file's project. Nothing that a checked file says can lead out of it."""

import os
from collections.abc import Iterable
from pathlib import Path

from sass_lsp.base.files import FileAccess, real_path


def work_tree_of(path: Path) -> Path | None:
    """That of the folder which holds the name, wherever a link of that name may lead."""
    folder = real_path(path.parent)
    return next((each for each in (folder, *folder.parents) if os.path.exists(each / ".git")), None)


def roots_of(path: Path, workspaces: Iterable[Path] = (), named_folder: Path | None = None) -> tuple[Path, ...]:
    """The git work tree and the editor's workspaces that hold the file, else the named folder, else its own."""
    folder = real_path(path.parent)
    holding = [root for root in map(real_path, workspaces) if folder.is_relative_to(root)]
    return tuple(filter(None, (work_tree_of(path), *holding))) or (real_path(named_folder or folder),)


def passes_a_link_out(path: Path, allowed: FileAccess) -> bool:
    """Whether the name, or a folder in it, is a link that leads out of its work tree and of what is allowed besides."""
    for link in filter(os.path.islink, (path, *path.parents)):
        if (tree := work_tree_of(link)) and not FileAccess((tree, *allowed.roots)).allows(link):
            return True
    return False
