"""Two additions to the Jupyter server that the launcher starts. The course works without them."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

from .notebooks import keep_still_pictures


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Send each frame at once. TCP would hold small ones back, capping a drag at 20 a second."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def before_save(model: dict[str, Any], **_: Any) -> None:
    if model["type"] == "notebook" and model.get("content"):
        keep_still_pictures(model["content"])
