"""Runs PyPI's nostr-relay on port 7447, in one process, with its database in the current folder."""

import uvicorn
from nostr_relay.monkeypatch import monkey
from nostr_relay.web import create_app

monkey()
uvicorn.run(create_app(), host="0.0.0.0", port=7447)
