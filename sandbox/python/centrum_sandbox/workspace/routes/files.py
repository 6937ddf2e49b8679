from flask import Blueprint, Response, request

from .. import storage
from ..errors import ApiError
from ..shapes import Json
from .common import caller, page, ws

routes = Blueprint("files", __name__, url_prefix="/api/2.0/fs")


@routes.put("/files/Volumes/<path:path>")
def upload(path: str) -> Response:
    url = f"/Volumes/{path}"
    if request.args.get("overwrite", "").lower() == "false" and storage.exists(ws(), caller(), url):
        raise ApiError(409, "ALREADY_EXISTS", f"The file {url} already exists.")
    storage.write(ws(), caller(), url, request.get_data())
    return Response(status=204)


@routes.get("/files/Volumes/<path:path>")
def download(path: str) -> Response:
    content = storage.read(ws(), caller(), f"/Volumes/{path}")
    return Response(content, mimetype="application/octet-stream")


@routes.delete("/files/Volumes/<path:path>")
def delete(path: str) -> Response:
    storage.delete(ws(), caller(), f"/Volumes/{path}")
    return Response(status=204)


@routes.get("/directories/Volumes/<path:path>")
def list_directory(path: str) -> Json:
    folder = f"/Volumes/{path.rstrip('/')}/"
    entries = {}
    for file in storage.list_files(ws(), caller(), folder):
        name, slash, _ = file.url.removeprefix(folder).partition("/")
        entries[name] = {"name": name, "path": folder + name + slash, "is_directory": bool(slash)}
    return page("contents", list(entries.values()), request.args.get("page_size", type=int), 1000)
