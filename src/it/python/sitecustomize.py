"""Keeps the servers of Beam's Python runner, which would listen on every interface, on 127.0.0.1."""
import socket

import grpc._server

listen = grpc._server._Server.add_insecure_port
grpc._server._Server.add_insecure_port = lambda self, address: listen(self, "127.0.0.1:" + address.rpartition(":")[2])
socket.getfqdn = lambda name="": "127.0.0.1"
