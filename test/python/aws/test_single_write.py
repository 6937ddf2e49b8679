import socket

from werkzeug.serving import make_server
from werkzeug.wrappers import Response

from centrum_sandbox.aws import SingleWriteHandler


def next_write_after(request, while_serving):
    """Serves one request over datagrams, which keep the bounds of each write."""
    ours, theirs = socket.socketpair(type=socket.SOCK_DGRAM)

    def app(environ, start_response):
        while_serving(ours)
        return Response("<Role/>")(environ, start_response)

    with ours, theirs, make_server("127.0.0.1", 0, app) as server:
        ours.setblocking(False)
        ours.send(request)
        SingleWriteHandler(theirs, ("127.0.0.1", 0), server)
        return ours.recv(4096)


def test_the_headers_and_the_body_arrive_together():
    first_write = next_write_after(b"POST / HTTP/1.1\r\n\r\n", lambda _: None)
    assert first_write.endswith(b"\r\n\r\n<Role/>")


def test_an_upload_is_told_to_continue_before_its_body_is_read(monkeypatch):
    # A threaded server sets this version, and only this version has the header.
    monkeypatch.setattr(SingleWriteHandler, "protocol_version", "HTTP/1.1")
    early = []
    request = b"PUT / HTTP/1.1\r\nExpect: 100-continue\r\n\r\n"
    next_write_after(request, lambda client: early.append(client.recv(4096)))
    assert early == [b"HTTP/1.1 100 Continue\r\n\r\n"]
