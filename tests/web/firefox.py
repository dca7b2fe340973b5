"""A stock Firefox, shut off from all but loopback, and short ways to work a page in it.

Mozilla's own Marionette drives it. Playwright needs a patched Firefox, or a later one than the ESR.
"""

import os
import re
import shutil
import socket
from contextlib import contextmanager
from unittest import mock

from marionette_driver import Wait, errors
from marionette_driver.marionette import Marionette

PATIENCE_SECONDS = 120
_NOT_YET = (
    errors.StaleElementException,
    errors.ElementNotInteractableException,
    errors.ElementClickInterceptedException,
    errors.JavascriptException,  # The page was left while a script ran.
)
_LISTEN = """
    window.faults = [];
    Services.console.registerListener((said) => {
      const isError = said instanceof Ci.nsIScriptError && !said.flags;
      if (isError && !/^(chrome|resource|moz-src|moz-extension):/.test(said.sourceName))
        if (/^content|^CSP|^$/.test(said.category)) window.faults.push(said.message);
    });
"""
_LIKELY = """
    const [words] = arguments;
    const within = document.querySelector("dialog:modal") ?? document;
    const controls = within.querySelectorAll("button, a, input, select, textarea, [role]");
    const texts = (one) => [one, ...(one.labels ?? [])].map((part) => part.textContent);
    return [...controls].filter((one) => one.checkVisibility() && !one.disabled
      && [one.ariaLabel, one.title, ...texts(one)].join().includes(words));
"""


def firefox_path():
    """The Firefox that CALLEDSHOT_FIREFOX names, or Debian's."""
    return os.environ.get("CALLEDSHOT_FIREFOX") or shutil.which("firefox-esr")


@contextmanager
def firefox(folder):
    """Marionette turns off updates, telemetry and the like. A dead proxy stops anything else."""
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        proxy = {"type": 1, "failover_direct": False, "allow_bypass": False}
        for scheme in ("http", "ssl"):
            proxy |= {scheme: "127.0.0.1", f"{scheme}_port": dead_end.getsockname()[1]}
        prefs = {f"network.proxy.{name}": value for name, value in proxy.items()}
        prefs |= {"network.dns.disabled": True, "network.trr.mode": 5}
        prefs |= {"ui.prefersReducedMotion": 1}
        files = {"workspace": str(folder), "gecko_log": str(folder)}
        # Without this, a released Firefox asks Mozilla for settings whatever its profile says.
        with mock.patch.dict(os.environ, MOZ_REMOTE_SETTINGS_DEVTOOLS="1"):
            driver = Marionette(
                bin=firefox_path(), app="fxdesktop", port=0, headless=True, prefs=prefs, **files
            )
        driver.instance.profile.restore = False  # It would tidy itself as Python exits, and fail.
        try:
            driver.start_session()
            yield Page(driver)
        finally:
            driver.cleanup()


class Page:
    """The one tab. Controls are found by their accessible names, and waited for."""

    def __init__(self, driver):
        self.driver = driver
        self._in_the_browser(_LISTEN)

    def _in_the_browser(self, script):
        with self.driver.using_context("chrome"):
            return self.driver.execute_script(script, sandbox="system", new_sandbox=False)

    def until(self, condition, what):
        wait = Wait(self.driver, PATIENCE_SECONDS, 0.05, ignored_exceptions=_NOT_YET)
        return wait.until(lambda driver: condition(), message=f"Waited for {what}.")

    def open(self, url, width=1440, height=900):
        self.driver.set_window_rect(width=width, height=height)
        self.driver.navigate(url)

    def control(self, name, then=lambda found: None):
        """The first with this name, in which … at either end stands for any words."""

        def attempt():
            likely = self.driver.execute_script(_LIKELY, [name.strip("…")])
            whole = re.escape(name).replace("…", ".*")
            for found in likely or ():  # A page that is being left gives nothing.
                if re.fullmatch(whole, found.computed_label.strip(), re.DOTALL):
                    then(found)
                    return found
            return None

        return self.until(attempt, repr(name))

    def press(self, name):
        self.control(name, lambda found: found.click())

    def type(self, name, text):
        self.control(name, lambda found: found.send_keys(text))

    def middle_of(self, name):
        """Of the control's first round part. A token's own box takes in the name beside it."""
        script = """
            const box = arguments[0].querySelector("circle").getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        """
        return self.until(lambda: self.driver.execute_script(script, [self.control(name)]), name)

    def drag(self, *points):
        """Hold the mouse's button from the first point to the last. One point is a click."""
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        first, *rest = [tuple(map(round, point)) for point in points]
        mouse.pointer_move(*first).pointer_down()
        for point in rest:
            mouse.pointer_move(*point, duration=100)
        mouse.pointer_up().perform()

    def says(self, words):
        script = "return document.body.innerText"
        self.until(lambda: words in str(self.driver.execute_script(script)), repr(words))

    def reaches(self, revision):
        script = "return document.documentElement.dataset.revision"
        self.until(lambda: self.driver.execute_script(script) == str(revision), revision)

    def take_faults(self):
        """The script errors, unhandled rejections and policy breaches since this was last asked."""
        # They come late from the page's process. Once one of our own is here, all of them are.
        self.driver.execute_script("Promise.reject(new Error('the last'))", sandbox=None)
        self.until(lambda: "the last" in self._in_the_browser("return window.faults.join()"), "it")
        faults = self._in_the_browser("return window.faults.splice(0)")
        return [fault for fault in faults if "the last" not in fault]
