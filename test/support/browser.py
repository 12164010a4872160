"""Headless Chromium, kept off the network. Selenium is never left to fetch a driver."""

import os
import shutil
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import pytest

PATIENCE = 90  # seconds; only a failing test waits this long

_FLAGS = (
    '--headless',
    '--disable-gpu',
    '--disable-quic',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--disable-dev-shm-usage',
    '--no-proxy-server',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
)


class Browser:
    """One window. Elements are named by CSS selectors, and waited for."""

    def __init__(self, driver):
        self.driver = driver

    def open(self, address, width=1366, height=768):
        self.resize(width, height)
        self.driver.get(address)

    def resize(self, width, height):
        metrics = {'width': width, 'height': height, 'deviceScaleFactor': 1, 'mobile': False}
        self.driver.execute_cdp_cmd('Emulation.setDeviceMetricsOverride', metrics)

    def until(self, condition, what='the condition'):
        from selenium.common import StaleElementReferenceException
        from selenium.webdriver.support.wait import WebDriverWait

        wait = WebDriverWait(self.driver, PATIENCE, 0.1, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), f'waited in vain for {what}')

    def find(self, selector):
        def shown():
            found = self.driver.find_elements('css selector', selector)
            return next((element for element in found if element.is_displayed()), None)

        return self.until(shown, selector)

    def click(self, selector):
        self.until(lambda: self.find(selector).click() or True)

    def texts(self, selector):
        script = 'return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)'
        return self.driver.execute_script(script, selector)

    def until_text(self, selector, part):
        """Wait until some element holds this text."""
        self.until(lambda: any(part in text for text in self.texts(selector)), f'{part!r}')

    def press(self, *keys):
        """Type into whatever has the keyboard's focus."""
        self.driver.switch_to.active_element.send_keys(*keys)

    def errors(self):
        """What scripts and the content security policy have complained of since the last call."""
        log = self.driver.get_log('browser')
        return [e['message'] for e in log if e['level'] == 'SEVERE' and e['source'] != 'network']


@contextmanager
def chromium():
    webdriver = pytest.importorskip('selenium.webdriver', reason='selenium is not installed')
    program = shutil.which('chromium') or shutil.which('chromium-browser')
    driver_program = shutil.which('chromedriver')
    if not (program and driver_program):
        pytest.skip('chromium and chromedriver are not both on the PATH')
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        options = webdriver.ChromeOptions()
        options.binary_location = program
        options.set_capability('goog:loggingPrefs', {'browser': 'ALL'})
        as_root = ['--no-sandbox'] if os.geteuid() == 0 else []
        for flag in (*_FLAGS, *as_root, f'--user-data-dir={profile}'):
            options.add_argument(flag)
        # The ROS wheels put libraries of their own on this path.
        environment = {key: value for key, value in os.environ.items() if key != 'LD_LIBRARY_PATH'}
        service = webdriver.ChromeService(driver_program, env=environment)
        with webdriver.Chrome(options, service) as driver:
            yield Browser(driver)


@pytest.fixture(scope='module')
def browser():
    with chromium() as window:
        yield window
