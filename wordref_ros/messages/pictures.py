"""Opening the picture files that come in messages, whose headers may claim any size."""

from io import BytesIO

from PIL import Image

from wordref_ros.errors import WordrefError

MAX_PIXELS = 16_000_000
"""The most in one message; a 4K frame has half as many."""

MAX_SIDE = 16_000

_LIMIT = f"the limit of {MAX_PIXELS // 10**6} megapixels; lower the camera's resolution"


def check_size(width: int, height: int) -> None:
    """Refuse a picture that is empty, or too large to decode."""
    if min(width, height) < 1:
        raise WordrefError(f'the image is empty ({width}x{height})')
    if width * height > MAX_PIXELS:
        raise WordrefError(f'{width}x{height} is past {_LIMIT}')
    if max(width, height) > MAX_SIDE:
        raise WordrefError(f'{width}x{height} is past the limit of {MAX_SIDE} pixels a side')


def open_picture(data: bytes | memoryview, formats: tuple[str, ...]) -> Image.Image:
    """Decode a file in one of Pillow's formats, unless its header says that it is too large."""
    try:
        image = Image.open(BytesIO(data), formats=formats)
        check_size(*image.size)
        image.load()
    except WordrefError:
        raise
    except Image.DecompressionBombError as error:
        raise WordrefError(f'the image is far past {_LIMIT}') from error
    except Exception as error:  # what Pillow raises on a damaged file has no common base
        raise WordrefError(f'the image is not a whole {" or ".join(formats)} file') from error
    return image
