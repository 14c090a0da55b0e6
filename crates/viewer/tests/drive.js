// Uses the page as a reader would, and leaves the outcome in an attribute of the body.
(async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const one = (selector) => document.querySelector(selector);
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const shown = () => one("li[aria-current]");
  const expect = (what, holds) => {
    if (!holds) throw new Error(`${what} (at ${location.hash})`);
  };
  addEventListener("error", (event) => (document.body.dataset.outcome ??= event.message));

  const steps = all("section.shown li");
  expect("the first step is shown", shown() === steps[0] && one("#previous").disabled);
  expect("markup in an id is text", !one("img") && document.title.includes("<img"));
  press("ArrowRight");
  one("#next").click();
  press("ArrowLeft");
  expect("keys and buttons step", shown() === steps[1] && one("#text").textContent === steps[1].textContent);
  press("ArrowDown");
  expect("down skips singles", shown() === steps.find((step, at) => at > 1 && !step.matches(".single")));
  press("End");
  expect("the end is the solution", all("#picture .value").length === 81 && !one("#picture .candidate"));
  steps.find((step) => step.textContent.startsWith("aic")).click();
  expect("a chain has arrows and a target", [".strong", ".weak", ".eliminated"].every((kind) => one(`.grid ${kind}`)));

  let saved, name;
  URL.createObjectURL = (blob) => ((saved = blob), "blob:saved");
  HTMLAnchorElement.prototype.click = function () {
    name = this.download;
  };
  press("s");
  const svg = new DOMParser().parseFromString(await saved.text(), "image/svg+xml");
  const caption = [...svg.querySelectorAll("svg > text")].map((line) => line.textContent).join("");
  expect("the step is saved as SVG", name.endsWith(".svg") && svg.querySelector(".grid .strong"));
  expect("the saved step has its text", caption.endsWith(shown().textContent));

  dispatchEvent(new Event("beforeprint"));
  expect("each pattern is printed", all("#sheets figure svg").length === all("section.shown li:not(.single)").length);

  all("section").forEach((path, number) => {
    one("#puzzles").selectedIndex = number;
    one("#puzzles").dispatchEvent(new Event("change"));
    for (const step of path.querySelectorAll("li")) {
      expect("each step is reached", shown() === step && path.offsetHeight > 0);
      expect("each step is drawn", one("#picture svg") && !/NaN|undefined/.test(one("#picture").innerHTML));
      if (step.textContent.startsWith("Trid-OR")) {
        expect("a tridagon is shown", one("#picture .guardian") && all("#picture .grid .cell").length === 12);
      }
      press("ArrowRight");
    }
  });
  expect("nothing is loaded", performance.getEntriesByType("resource").length === 0);
  return "passed";
})()
  .catch((error) => error.message)
  .then((outcome) => (document.body.dataset.outcome ??= outcome));
