import socket

import pytest

from support.waiting import until
from wordref_ros.cli.demo import free_port, open_browser


def test_a_port_in_use_gives_way_to_a_free_one():
    with socket.create_server(('127.0.0.1', 0)) as other:
        port = other.getsockname()[1]
        assert free_port(port) != port
    assert free_port(port) == port


@pytest.mark.filterwarnings('ignore::ResourceWarning')
def test_a_browser_opens_only_where_there_is_a_display(tmp_path, monkeypatch):
    opened, browser = tmp_path / 'opened', tmp_path / 'browser'
    browser.write_text(f'#!/bin/sh\necho "$1" >> {opened}\n')
    browser.chmod(0o755)
    monkeypatch.setenv('BROWSER', str(browser))
    monkeypatch.setenv('PATH', str(tmp_path))
    for variable in ('DISPLAY', 'WAYLAND_DISPLAY'):
        monkeypatch.delenv(variable, raising=False)
    open_browser('unseen')
    monkeypatch.setenv('WAYLAND_DISPLAY', 'none')
    open_browser('seen')
    assert until(lambda: opened.exists() and opened.read_text()) == 'seen\n'
