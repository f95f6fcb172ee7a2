"""JupyterLab with the user's own settings, and a few additions. The course works without them."""

import json
import os
from importlib.util import find_spec
from locale import normalize
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ipykernel.kernelspec import get_kernel_dict
from jupyter_server import serverapp
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyterlab.labapp import LabApp

from .copies import keep_still_pictures


def split_options(words: list[str]) -> tuple[list[str], list[str]]:
    """The words that are not Jupyter's, and those that are, each option joined to its value."""
    flags, aliases = serverapp.flags | LabApp.flags, serverapp.aliases | LabApp.aliases
    ours, jupyters, remaining = [], [], iter(words)
    for word in remaining:
        name = word.lstrip("-").partition("=")[0] if word.startswith("-") else ""
        if name in flags or name in aliases or "." in name:
            is_whole = name in flags or "=" in word
            jupyters.append(word if is_whole else f"{word}={next(remaining, '')}")
        else:
            ours.append(word)
    return ours, jupyters


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Send each frame at once. TCP would hold small ones back, capping a drag at 20 a second."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def before_save(model: dict[str, Any], **_: Any) -> None:
    if model["type"] == "notebook" and model.get("content"):
        keep_still_pictures(model["content"])


def start(folder: Path, first: str, options: list[str], language: str) -> None:
    """An option that the user gives takes the place of ours."""
    ours = {"ServerApp.root_dir": str(folder), "LabApp.default_url": f"/lab/tree/{first}"}
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options:
        ours["ServerApp.allow_root"] = "True"  # as in most containers
    if language != "en" and (font := find_spec("noto_cjk_sans_otc")):  # a browser may have none
        ours["ServerApp.extra_static_paths"] = os.path.dirname(font.origin or "")
    given = {option.lstrip("-").partition("=")[0] for option in options}
    defaults = [f"--{name}={value}" for name, value in ours.items() if name not in given]
    app = LabApp.initialize_server(defaults + options)

    app.contents_manager.register_pre_save_hook(before_save)
    settings = app.web_app.settings
    settings.setdefault("websocket_max_message_size", 2**28)  # for uploads
    if settings["kernel_websocket_connection_class"] is ZMQChannelsWebsocketConnection:
        settings["kernel_websocket_connection_class"] = PromptConnection
    if language != "en":  # the menus follow, unless the user has chosen a language for them
        rules = (rule for host in app.web_app.default_router.rules for rule in host.target.rules)
        shared = next(r.target_kwargs["overrides"] for r in rules if "overrides" in r.target_kwargs)
        shared["@jupyterlab/translation-extension:plugin"] = {"locale": normalize(language)[:5]}
    with TemporaryDirectory() as kernels:  # or another "python3" kernel might run the lectures
        Path(kernels, "python3").mkdir()
        Path(kernels, "python3/kernel.json").write_text(json.dumps(get_kernel_dict()))
        app.kernel_spec_manager.kernel_dirs.insert(0, kernels)
        app.start()
