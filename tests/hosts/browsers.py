"""Firefox and WebKit, driven by Selenium, since Playwright drives only its own builds of them."""

import contextlib
import os
import subprocess

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By

from tests.hosts import programs
from tests.servers import wait_until


@contextlib.contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = programs.path("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # our servers need no name
    options.enable_bidi = True  # for a page that is narrower than a window can be
    service = webdriver.FirefoxService(programs.path("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextlib.contextmanager
def webkit():
    """WebKitGTK, which has no headless mode, on a screen of its own."""
    command = [programs.path("Xvfb"), "-displayfd", "1", "-screen", "0", "1920x1400x24"]
    with subprocess.Popen([*command, "-nolisten", "tcp"], stdout=subprocess.PIPE) as screen:
        try:
            display = {"DISPLAY": f":{int(screen.stdout.readline())}", "GDK_BACKEND": "x11"}
            service = webdriver.WebKitGTKService(
                programs.path("WebKitWebDriver"), env=os.environ | display
            )
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


BY_NAME = {"Firefox": firefox, "WebKitGTK": webkit}


class Window:
    """One of a browser's windows. Whatever is looked for is waited for."""

    def __init__(self, driver, size):
        self._driver = driver
        driver.switch_to.new_window("window")
        self.handle = driver.current_window_handle
        if driver.name == "firefox":
            driver.browsing_context.set_viewport(context=self.handle, viewport=size)
        else:
            driver.set_window_size(**size)  # which stops at about 450 wide

    @property
    def driver(self):
        self._driver.switch_to.window(self.handle)
        return self._driver

    def visit(self, url):
        self.driver.get(url)
        return self

    def close(self):
        if self.handle in self._driver.window_handles:
            self.driver.close()
            self._driver.switch_to.window(self._driver.window_handles[0])

    def ask(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((el) => el.textContent)"
        return self.driver.execute_script(script, selector)

    def find(self, selector, text=""):
        """The first element on show that has this text in it."""

        def look():
            with contextlib.suppress(StaleElementReferenceException):
                for element in self.driver.find_elements(By.CSS_SELECTOR, selector):
                    if text in element.get_property("textContent") and element.is_displayed():
                        return element
            return None

        return wait_until(look)

    def click(self, selector, text=""):
        element = self.find(selector, text)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        if element.tag_name == "g":  # WebDriver won't click part of a picture, but a pointer can
            script = "const it = arguments[0].getBoundingClientRect(); return it.toJSON()"
            box, actions = self.driver.execute_script(script, element), ActionBuilder(self.driver)
            middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            actions.pointer_action.move_to_location(*middle).click()
            actions.perform()
        else:
            element.click()

    def press(self, key):
        webdriver.ActionChains(self.driver).send_keys(key).perform()

    def scrolls_sideways(self):
        return self.ask(
            "document.documentElement.scrollWidth > document.documentElement.clientWidth"
        )
