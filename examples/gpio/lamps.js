// The page's half of lamps.p8. A networked cart does the same with a WebSocket in place of the form.
//
//     cartwright build examples/gpio/lamps.p8 --target web -o examples/gpio/lamps.html
//
// Then add a script element to the end of lamps.html, with this file as its text or its source.
const LAMPS_PIN = 0;
const COLOUR_PIN = 1;
const COLOURS = { yellow: 10, red: 8, green: 11, blue: 12 };

const panel = document.createElement("form");
const lit = document.createElement("output");
const colour = document.createElement("select");
panel.style = "padding: 12px; text-align: center";
colour.append(...Object.entries(COLOURS).map(([name, number]) => new Option(name, number)));
panel.append(colour, lit);
document.body.append(panel);

colour.addEventListener("change", () => {
  pico8_gpio[COLOUR_PIN] = Number(colour.value);
  colour.blur();
});

setInterval(() => {
  const lamps = [0, 1, 2, 3, 4, 5, 6, 7].filter((lamp) => pico8_gpio[LAMPS_PIN] >> lamp & 1);
  lit.value = ` lit: ${lamps.join(" ")}`;
}, 100);
