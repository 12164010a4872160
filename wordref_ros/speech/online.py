"""The checks that both of Google's services make of their settings."""

from urllib.parse import urlsplit

from wordref_ros.errors import WordrefError

_THIS_MACHINE = ('localhost', '127.0.0.1', '::1')


def check_service(url: str, timeout: float) -> None:
    """Refuse to send speech in the clear, or to wait for ever."""
    try:
        address = urlsplit(url)
    except ValueError as error:
        raise WordrefError(f'url is not an address: {url!r}') from error
    local = address.scheme == 'http' and address.hostname in _THIS_MACHINE
    if not (local or (address.scheme == 'https' and address.hostname)):
        raise WordrefError(f'url must begin with https://, unlike {url!r}')
    if not 0 < timeout <= 60:
        raise WordrefError(f'timeout must be from 0 to 60 seconds, not {timeout}')
