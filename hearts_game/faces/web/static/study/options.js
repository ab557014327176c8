// Every option at a decision with its cost and its reason, and a deeper look in which the figures settle.
import { announce } from "../core/app.js";
import { cardRow, spoken, withChips } from "../core/cards.js";
import { askCoach } from "../core/coach.js";
import { button } from "../core/controls.js";
import { attempt, openPanel } from "../core/dialogs.js";
import { classes, fill, h, refill } from "../core/dom.js";
import { showExample } from "./example.js";
import { waiting } from "./page.js";

/**
 * @typedef {object} Option
 * @property {number[]} cards
 * @property {"pick" | "level" | "close" | "mistake"} standing
 * @property {string} verdict
 * @property {string} cost
 * @property {number} loss
 * @property {string} expected
 * @property {string} odds of the bot that is compared
 * @property {boolean} yours
 * @property {string} why
 */

/** @typedef {{headline: string, outlook: string, depth: string, can_deepen: boolean, options: Option[], legend: string}} Options */

const LEAST_SCALE = 3; // points, so that a trifle never fills the bar

/**
 * Resolves when it is closed, and says whether a deeper look was asked for.
 * @param {(signal: AbortSignal) => Promise<Options>} ask
 */
export async function showOptions(ask) {
  const { body, signal } = openPanel("The options", { style: "options" }, waiting("Expert is thinking…"));
  const closed = new Promise((resolve) => signal.addEventListener("abort", resolve));
  let [isLooking, hasLooked] = [false, false];
  /** @type {Options} */
  let shown;

  async function lookDeeper() {
    [isLooking, hasLooked] = [!isLooking, true];
    draw(shown);
    while (isLooking && shown.can_deepen) {
      if (!(await attempt(askCoach("options", { deeper: true }, signal).then(draw)))) break;
      announce(spoken(`${shown.depth} ${shown.headline}`));
    }
    isLooking = false;
    draw(shown);
  }

  /** @param {Options} now */
  function draw(now) {
    shown = now;
    const scale = Math.max(LEAST_SCALE, ...now.options.map(({ loss }) => loss));
    const label = isLooking ? "Stop" : "Look deeper";
    const deeper = now.can_deepen && button(label, lookDeeper, { icon: "deeper", "data-key": "Look deeper" });
    const words = [h("h3", {}, ...withChips(now.headline)), h("p", { class: "help" }, now.outlook)];
    refill(
      body,
      h("div", { class: "lead" }, h("div", {}, ...words), deeper),
      isLooking
        ? waiting(`Looking deeper… ${now.depth}`)
        : now.depth && h("p", { class: "notice" }, now.depth),
      h("ul", {}, ...now.options.map((option) => entry(option, scale))),
      h("p", { class: "help" }, now.legend),
    );
  }

  await attempt(ask(signal).then(draw), (reason) => {
    fill(body, h("p", { role: "alert" }, ...withChips(reason)));
  });
  await closed;
  return hasLooked;
}

/** @param {Option} option @param {number} scale */
function entry({ cards, standing, verdict, cost, loss, expected, odds, yours, why }, scale) {
  const isPick = standing === "pick";
  return h(
    "li",
    { class: classes("option", standing, yours && "yours") },
    cardRow(cards),
    h(
      "div",
      { class: "words" },
      h("strong", {}, verdict, yours && h("span", { class: "tag" }, "Yours")),
      !isPick && h("small", {}, `Costs ${cost}`),
      !isPick && h("span", { class: "bar", "--share": Math.max(loss, 0) / scale }),
    ),
    h(
      "p",
      {},
      ...withChips(why),
      " ",
      h("span", { class: "help" }, `Expect ${expected}.${odds && ` The bot: ${odds}.`}`),
    ),
    !isPick && button("Show me", () => showExample(cards), { "data-key": `Show me ${cards}` }),
  );
}
