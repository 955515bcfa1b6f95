"""Runs PyPI's nostr-relay on port 7447, in one process, with its database in the current folder."""

import subprocess

import uvicorn
from nostr_relay.monkeypatch import monkey
from nostr_relay.web import create_app

subprocess.run(["nostr-relay", "alembic", "upgrade", "head"], check=True)
monkey()
uvicorn.run(create_app(), host="0.0.0.0", port=7447)
