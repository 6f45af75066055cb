"""The page that `cartwright bench --html` writes, in Chromium."""

import json
from typing import Any

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

from targets.web import browsers
from workspace import Workspace

GAME = "\n".join(f"function step{n}() for i=1,{n}0 do end end" for n in range(1, 13)) + """
function fib(n) return n<2 and n or fib(n-1)+fib(n-2) end
function count_up(n) for i=1,n do local a=sqrt(i) end end
function save() for j=1,2 do count_up(4000) end label="<img src=x></script>" end
n=0
function _update()
 n+=1 count_up(100) fib(6)
 step1() step2() step3() step4() step5() step6() step7() step8() step9() step10() step11() step12()
 if (n==%d) save()
end
function _draw() cls(n) end"""


class BenchPage(Workspace):
    browser: WebDriver

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = cls.enterClassContext(browsers.chromium())

    def open_page(self, *arguments: object, spike: int = 70, width: int = browsers.WIDTH) -> None:
        self.write("game.lua", GAME % spike)
        self.result = self.tool("bench", "-O0", *arguments, "--html", "page.html")
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                     {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False})
        self.browser.get((self.folder / "page.html").as_uri())
        WebDriverWait(self.browser, 60).until(lambda browser: browser.find_elements(By.CSS_SELECTOR, "#source tr"))

    def tearDown(self) -> None:
        self.assertEqual(self.browser.get_log("browser"), [])

    def find(self, selector: str) -> WebElement:
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def press(self, section: str, label: str) -> None:
        button = self.browser.find_element(By.XPATH, f"//*[@id='{section}']//button[starts-with(., '{label}')]")
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", button)
        button.click()

    def rows(self, table: str) -> list[list[str]]:
        return self.browser.execute_script(
            "return [...document.querySelectorAll(`#${arguments[0]} tbody tr`)]"
            ".map(row => [...row.cells].map(cell => cell.textContent))", table)

    def names(self, table: str) -> list[str]:
        return [row[-1].split()[0] for row in self.rows(table)]

    def click_the_spike(self) -> None:
        ActionChains(self.browser).move_to_element(self.find("#chart .over")).click().perform()

    def assert_tables_are_those_of(self, first: str, last: str) -> None:
        profile: Any = json.loads(self.tool("bench", "game.lua", "--cycles-only", "--frames", 100, "--range",
                                            f"{first}-{last}", "--json", "-").stdout)
        for kind, runs in ("functions", "calls"), ("loops", "iterations"), ("lines", "runs"):
            self.press(kind, "Show all")
            expected = [[100 * item[field] / profile["totals"]["cycles"] for field in ("cycles", "total_cycles")] +
                        [item[field] / profile["frames"]["count"] for field in ("cycles", "builtin_cycles", runs)]
                        for item in profile[kind]]
            shown = [[float(row[column].strip("%").replace(",", "")) for column in (0, 1, 2, 4, 5)]
                     for row in self.rows(kind)]
            self.assertEqual(len(shown), len(expected))
            for row, figures in zip(shown, expected):
                for cell, figure, error in zip(row, figures, (0.051, 0.051, 0.51, 0.51, 0.51)):
                    self.assertAlmostEqual(cell, figure, delta=error, msg=kind)
            self.press(kind, "Show fewer")

    def test_a_click_or_a_drag_narrows_the_page(self) -> None:
        self.open_page("game.lua", "--frames", 100)
        self.assertIn(self.find("#warnings").text, self.result.stdout)
        self.assertIn("_update › save › count_up", self.find("#causes").text)

        self.click_the_spike()
        self.assertTrue(self.find("#selection-title").text.startswith("Frame 70:"))
        self.assertEqual(self.names("causes")[0], "count_up")
        self.assertIn("save", self.find("#flames").text)
        self.assertRegex(self.find("#line-14").text, r"^9\d\.\d%")
        self.assert_tables_are_those_of("70", "70")
        self.assertEqual(len(self.browser.find_elements(By.TAG_NAME, "img")), 1)
        self.assertIn("<img src=x></script>", self.find("#source").text)

        self.find("#chart").send_keys(Keys.ARROW_RIGHT)
        self.assertEqual(self.find("#picture-caption").text, "Frame 71")
        self.assertEqual(self.browser.execute_script("""const context = new OffscreenCanvas(1, 1).getContext("2d");
            return picture.decode().then(() => {
              context.drawImage(picture, 0, 0);
              return [...context.getImageData(0, 0, 1, 1).data];
            })"""), [255, 241, 232, 255])  # Colour 71 is colour 7.
        self.assertNotIn("save", self.find("#flames").text)

        self.browser.execute_script("scrollTo(0, 0)")
        ActionChains(self.browser).drag_and_drop_by_offset(self.find("#chart"), 300, 0).perform()
        first, last = (self.find(end).get_property("value") for end in ("#first", "#last"))
        self.assertTrue(int(first) < 70 < int(last), (first, last))
        self.assert_tables_are_those_of(first, last)

    def test_sorting_searching_and_the_flame_graph(self) -> None:
        self.open_page("game.lua", "--frames", 100)
        self.assertEqual(len(self.rows("functions")), 10)
        self.press("functions", "calls")
        self.assertEqual(self.names("functions")[0], "fib")
        self.press("functions", "calls")
        self.assertEqual(self.names("functions")[:2], ["(main", "save"])

        self.press("flames", "count_up")
        self.assertEqual(self.names("callers"), ["_update", "save"])
        self.assertEqual(self.find("#flames").text.split("\n"),
                         ["all", "(main loop)", "_update", "count_up", "(builtins)"])
        self.find("#flames-back").click()
        self.assertIn("fib", self.find("#flames").text)

        self.find("#search").send_keys("FIB")
        self.assertEqual(self.names("functions"), ["fib"])
        self.assertEqual(self.find("#flames .found").text, "fib")
        self.find("#show-native").click()
        self.assertRegex(self.rows("functions")[0][2], r" (ns|µs|ms)$")

    def test_a_spike_in_a_long_run_can_be_clicked_in_a_narrow_window(self) -> None:
        self.open_page("game.lua", "--cycles-only", "--frames", 30_000, spike=21_345, width=360)
        self.assertGreaterEqual(self.find("#chart .over").size["width"], 1)
        self.click_the_spike()
        self.assertEqual(self.find("#picture-caption").text, "Frame 21345")
        self.assertEqual(self.names("functions")[0], "count_up")
        self.assertFalse(self.find("#measures").is_displayed())
        self.assertLessEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), 360)

    def test_the_terminals_warnings(self) -> None:
        self.write("stuck.lua", "flip() flip() ::_:: goto _")
        self.open_page("stuck.lua", "--cycles-only", "--frames", 9)
        self.assertIn("stops flipping", self.find("#warnings .warning").text)
        self.assertIn(self.find("#warnings").text, self.result.stdout)

    def test_two_carts(self) -> None:
        self.write("before.lua", "\n" + (GAME % 0).replace("i=1,30 ", "i=1,530 "))
        self.open_page("before.lua", "game.lua", "--cycles-only", "--frames", 9)
        self.assertEqual(self.rows("changed-functions"), [["1,069", "69", "−1,000", "step3 game.lua:3"]])
        ((*costs, line),) = self.rows("changed-lines")
        self.assertEqual(costs, ["1,069", "69", "−1,000"])
        self.assertRegex(line, "i=1,530 .*i=1,30 ")
