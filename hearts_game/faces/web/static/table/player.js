// A person at a table: what they have selected or chosen, and the moves that they send.
/** @import { Frame, Hint, Party } from "../core/types.js" */
/** @import { Scene } from "./director.js" */
/** @import { Motion } from "./felt.js" */
import { app, sound } from "../core/app.js";
import { RANKS } from "../core/cards.js";
import { askCoach } from "../core/coach.js";
import { listen, request } from "../core/connection.js";
import { ask, attempt, showPanel } from "../core/dialogs.js";
import { showOptions } from "../study/options.js";
import { Director } from "./director.js";
import { Felt } from "./felt.js";
import { watchGestures } from "./gestures.js";

export const PASS_SIZE = 3;
export const UNDO_WARNING = "After an undo, this game will not count in your statistics or your progress.";

export class Player {
  // The first frame sets these two, and nothing is drawn or done before it.
  frame = /** @type {Frame} */ ({});
  scene = /** @type {Scene} */ ({});
  /** @type {Party | undefined} */
  party;
  /** @type {number | undefined} */
  selected;
  /** @type {number[]} */
  chosen = [];
  /** @type {Hint | undefined} */
  hint;
  /** @type {{text: string, tone: string} | undefined} */
  remark;
  isLookingBack = false;
  #isSending = false;
  #choicesOnTheirWay = 0;
  #hintAskedAt = "";

  /** @param {(player: Player, motion?: Motion) => void} draw @param {AbortSignal} signal */
  constructor(draw, signal) {
    this.felt = new Felt(signal);
    this.draw = (/** @type {Motion} */ motion = {}) =>
      this.scene.picture && !signal.aborted && draw(this, motion);
    this.director = new Director(this.#present.bind(this), signal);
    listen("frame", (frame) => this.director.take(frame), signal);
    listen("settings", () => this.draw({ still: true }), signal);
    this.signal = signal;
  }

  get picture() {
    return this.scene.picture;
  }

  get isDue() {
    const isCurrent = !this.scene.between && this.frame.at === this.director.latest?.at;
    return isCurrent && !this.frame.hold && this.picture.waiting_for.includes(this.picture.seat);
  }

  get isChoosing() {
    return Boolean(this.picture.passing?.choosing);
  }

  /** @param {Frame} frame @param {Scene} scene @param {Motion} [motion] */
  #present(frame, scene, motion) {
    if (!this.scene.picture) this.#watch();
    const [wasDue, hasMoved] = [
      this.scene.picture?.waiting_for.includes(scene.picture.seat),
      frame.at !== this.frame.at,
    ];
    [this.frame, this.scene] = [frame, scene];
    const { hands, seat, forbidden, passing, last_trick, ending } = scene.picture;
    const allowed = (hands[seat] ?? []).filter((card) => !(card in forbidden));
    if (hasMoved || !frame.hints) [this.hint, this.#hintAskedAt] = [undefined, ""];
    if (hasMoved || (this.isDue && !wasDue)) this.remark = undefined;
    if (hasMoved || !this.#choicesOnTheirWay) this.chosen = passing?.chosen ?? [];
    if (hasMoved || !last_trick || ending) this.isLookingBack = false;
    if (passing || hasMoved || !allowed.includes(this.selected ?? -1)) this.selected = undefined;
    if (this.isDue && allowed.length === 1) this.selected = allowed[0];
    this.draw(motion);
    if (this.selected !== undefined && this.felt.hand.contains(document.activeElement)) {
      this.felt.buttonOf(this.selected)?.focus({ preventScroll: true });
    }
  }

  #watch() {
    const keys = {
      p: () => this.pass(),
      h: () => this.toggleHint(),
      w: () => this.hint && this.listOptions(),
      r: () => this.frame.reading && showPanel("reading"),
      l: () => this.lookBack(),
      f: () => this.finish(),
      u: () => this.undo(),
      c: () => showPanel("scores"),
      s: () => showPanel("settings", "Table"),
      "?": () => showPanel("guide"),
      escape: () => this.#point(undefined),
    };
    const hands = {
      keys,
      tap: (/** @type {number} */ card) => this.#tap(card, app.settings.one_click),
      /** @type {(card: number, isOut: boolean) => Promise<unknown>} */
      drop: async (card, isOut) => isOut !== this.chosen.includes(card) && this.#tap(card, true),
      point: this.#point.bind(this),
      lack: (/** @type {number} */ rank) => {
        this.selected = undefined;
        this.#object(`You hold no ${RANKS[rank]}.`);
      },
      isAllowed: (/** @type {number} */ card) => !(card in this.picture.forbidden),
      confirm: () => {
        const isOnCard =
          this.felt.hand.contains(document.activeElement) && document.activeElement !== this.felt.hand;
        if (this.chosen.length === PASS_SIZE) this.pass();
        else if (this.selected !== undefined && !isOnCard) this.#tap(this.selected, true);
        else return false;
        return true;
      },
    };
    watchGestures(this.felt, hands, this.signal);
  }

  /** @param {number | undefined} card */
  #point(card) {
    const reason = card !== undefined && this.picture.forbidden[card];
    [this.isLookingBack, this.remark] = [false, undefined];
    this.selected = reason || this.picture.passing ? undefined : card;
    if (reason) this.#object(reason);
    else this.draw();
  }

  /** @param {number} card @param {boolean} atOnce */
  #tap(card, atOnce) {
    const wasSelected = card === this.selected;
    this.#point(wasSelected && !this.isDue ? undefined : card);
    if (card in this.picture.forbidden) {
      sound("refused");
      this.felt.shake(card);
    } else if (this.isChoosing) this.#choose(card);
    else if (this.isDue && (atOnce || wasSelected)) return this.#send("play", { card });
    return undefined;
  }

  /** The card moves at once. The server's answer follows, or puts it back. @param {number} card */
  async #choose(card) {
    const kept = this.chosen.filter((other) => other !== card);
    if (this.#isSending) return;
    if (kept.length === PASS_SIZE) return this.#object("You have chosen three cards. Put one back first.");
    this.chosen = this.chosen.includes(card) ? kept : [...kept, card];
    this.draw();
    this.#choicesOnTheirWay++;
    const isKept = await attempt(
      request("choose", { at: this.frame.at, cards: this.chosen }),
      this.#object.bind(this),
    );
    if (--this.#choicesOnTheirWay === 0 && !isKept) {
      this.chosen = this.picture.passing?.chosen ?? [];
      this.draw();
    }
  }

  /** @param {string} text */
  #object(text) {
    this.remark = { text, tone: "bad" };
    this.draw();
  }

  /** @param {string} type @param {object} fields */
  async #send(type, fields = {}) {
    if (this.#isSending) return;
    this.#isSending = true;
    await attempt(request(type, { at: this.frame.at, ...fields }), this.#object.bind(this));
    this.#isSending = false;
  }

  pass() {
    if (!this.isChoosing) return;
    if (this.chosen.length < PASS_SIZE) this.#object("Choose three cards first.");
    else this.#send("pass", { cards: this.chosen });
  }

  finish() {
    if (this.picture.finish) this.#send("finish");
  }

  async undo() {
    if (this.frame.undo === null) return;
    if (this.chosen.length) return this.#send("undo");
    if (!this.frame.undo) return this.#object("There is nothing to undo.");
    if (this.frame.counts && !(await ask("Take back your move?", UNDO_WARNING, ["Undo"]))) return;
    await this.#send("undo", { at: this.director.latest?.at });
  }

  lookBack() {
    if (this.picture.ending) return;
    if (!this.picture.last_trick) return this.#object("No trick has been taken yet.");
    [this.isLookingBack, this.remark] = [!this.isLookingBack, undefined];
    this.draw();
  }

  async listOptions() {
    const selected = this.selected === undefined ? [] : [this.selected];
    const cards = this.chosen.length === PASS_SIZE ? this.chosen : selected;
    const hasLooked = await showOptions((signal) => askCoach("options", { cards }, signal));
    if (!hasLooked || !this.hint || this.signal.aborted) return;
    this.hint = undefined; // its figures are out of date
    await this.toggleHint();
  }

  async toggleHint() {
    const { at, hints } = this.frame;
    if (!hints || this.picture.ending || this.#hintAskedAt === at) return;
    if (!this.isDue) return this.#object("A hint is for your own turn.");
    [this.isLookingBack, this.remark] = [false, undefined];
    if (this.hint) {
      this.hint = undefined;
      return this.draw();
    }
    [this.#hintAskedAt, this.remark] = [at, { text: "Expert is thinking…", tone: "quiet" }];
    this.draw();
    const asked = askCoach("hint", { at }, this.signal).then((/** @type {Hint} */ hint) => {
      if (this.#hintAskedAt !== at) return;
      [this.hint, this.remark] = [hint, undefined];
      this.draw();
    });
    await attempt(asked, (reason) => this.#hintAskedAt === at && this.#object(reason));
    if (this.#hintAskedAt === at) this.#hintAskedAt = "";
  }
}
