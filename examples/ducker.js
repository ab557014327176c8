// A bot in JavaScript: hearts eval "exec:node examples/ducker.js" low
// docs/train/programs.md has the protocol.
const readline = require("node:readline");

const suit = (card) => Math.floor(card / 13);
const rank = (card) => card % 13;
const highest = (cards) => cards.reduce((best, card) => (rank(card) > rank(best) ? card : best));
const lowest = (cards) => cards.reduce((best, card) => (rank(card) < rank(best) ? card : best));

// Pass high, lead low, and otherwise shed the highest card that cannot take the trick.
function choose({ legal, passing, trick }) {
  if (passing) return highest(legal);
  if (trick.length === 0) return lowest(legal);
  const cards = trick.map(([, card]) => card);
  const best = highest(cards.filter((card) => suit(card) === suit(cards[0])));
  const safe = legal.filter((card) => suit(card) !== suit(best) || card < best);
  return highest(safe.length ? safe : legal);
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  if (message.type === "hello" && message.version !== 1) {
    throw new Error(`this bot speaks version 1 of the protocol, not ${message.version}`);
  }
  if (message.type === "act") {
    process.stdout.write(JSON.stringify({ card: choose(message.view) }) + "\n");
  }
});
