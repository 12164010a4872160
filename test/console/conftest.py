from support.browser import browser
from support.console import console

__all__ = ['browser', 'console']
