// One puzzle, with its hints: today's, another day's, one of the series, or a friend's challenge.

import { request } from "../../../pages/lib/api.js";
import { html, render } from "../../../pages/lib/dom.js";
import { sound } from "../../../pages/lib/sound.js";
import { t } from "../../../pages/lib/text.js";
import { announce, toast } from "../../../pages/ui/announce.js";
import { button } from "../../../pages/ui/controls.js";
import { confirmDialog } from "../../../pages/ui/dialog.js";
import { ownName, shortName } from "../../../pages/ui/seats.js";
import { sideName } from "../play/string-tool.js";
import { againstBest, bestString } from "../results.js";
import { planted, read, resting } from "../string/cord.js";
import { readStop, spellStop } from "../string/thread.js";
import { ThreadingBoard } from "../threading-board.js";
import {
  addressOf,
  openChallenge,
  openPicker,
  openSharing,
  receiveChallenge,
  scoresAt,
  titleOf,
} from "./dialogs.js";
import {
  attemptAt,
  dayName,
  isCurrent,
  MAX_STARS,
  nextInSeries,
  recordHinted,
  recordOpened,
  recordRevealed,
  recordStars,
  stars,
  starsInReach,
  streak,
  totalStars,
  watchProgress,
} from "./progress.js";

/** @import {PuzzleHint, PuzzleView, Score} from "fildefer/pin" */
/** @import {Cord} from "../string/cord.js" */
/** @import {Tried} from "./dialogs.js" */
/** @import {PageContext} from "../../../pages/lib/types.js" */

/** Asks before the third star is given up, if it is still at stake. @param {string} id @param {string} text */
async function acceptsPrice(id, text) {
  if (starsInReach(id) < MAX_STARS || attemptAt(id).stars === MAX_STARS) return true;
  return confirmDialog({ title: t("pin.puzzles.hint"), text, action: t("pin.puzzles.hint.action") });
}

/** @param {number} score The reader's. @param {Pick<Score, "name" | "score">} other */
function compare(score, { name, score: against }) {
  const outcome = score > against ? "won" : score < against ? "lost" : "drawn";
  return t(`pin.challenge.${outcome}`, { name: shortName(name), score, against });
}

/** Asks for a hint, and shows it until the string has followed it or gone another way. */
class Hints {
  #puzzle;
  #board;
  #page;
  /** @type {(PuzzleHint & {wound: string[]}) | null} The latest, and the string that it was asked for. */
  #hint = null;

  /** @param {PuzzleView} puzzle @param {ThreadingBoard} board
   * @param {{signal: AbortSignal, charged: () => void}} page `charged` is called when a star has been lost. */
  constructor(puzzle, board, page) {
    this.#puzzle = puzzle;
    this.#board = board;
    this.#page = page;
  }

  /** The hint as it stands for the string in hand: `cord` is the string once it is followed.
   * @returns {{cord: Cord, hole: string, sentence: string} | null} */
  #advice() {
    const { field } = this.#board.surface;
    const { stops, planted: end } = this.#board.stringTool.cord;
    if (!this.#hint) return null;
    const { keep, next, wound } = this.#hint;
    const isOnTheWay = stops.length >= keep && stops.every((stop, at) => spellStop(stop) === wound[at]);
    if (!isOnTheWay || this.#isBest()) return null;
    if (stops.length > keep) {
      const hole = stops[keep - 1]?.hole ?? String(field.anchor);
      const sentence = t("pin.puzzles.hint.unwind", { count: stops.length - keep });
      return { cord: resting(field, stops.slice(0, keep)), hole, sentence };
    }
    if (field.holes.includes(next))
      return {
        cord: planted(field, stops, next),
        hole: next,
        sentence: t("pin.puzzles.hint.plant", { hole: next }),
      };
    const { hole, side } = readStop(next);
    const key = `pin.puzzles.hint.${end ? "go_on" : sideName(side)}`;
    return {
      cord: resting(field, [...stops, { hole, side }]),
      hole,
      sentence: t(key, { hole, value: field.values[hole] }),
    };
  }

  #isBest() {
    const { cord } = this.#board.stringTool;
    return cord.planted !== null && read(this.#board.surface.field, cord).score >= this.#puzzle.best;
  }

  /** Draws the hint on the board, and gives the panel its button and its sentence. */
  aside() {
    const { stringTool, surface } = this.#board;
    const { canvas } = surface;
    const advice = this.#advice();
    render(
      canvas.layers.advice,
      advice && [canvas.strokes(advice.cord, "best"), canvas.rings([advice.hole], "advised", 38)],
    );
    const common = { look: "pin-aside", "data-key": "hint" };
    if (!advice) {
      const ask = button(t("pin.puzzles.hint"), () => this.#ask(), { icon: "hint", ...common });
      return { button: ask, note: this.#hint && this.#isBest() ? t("pin.puzzles.hint.done") : undefined };
    }
    const follow = () => stringTool.set(advice.cord);
    return {
      button: button(t("pin.string.follow.short"), follow, {
        icon: "hint",
        "aria-label": t("pin.string.follow"),
        ...common,
      }),
      note: advice.sentence,
    };
  }

  async #ask() {
    const { id } = this.#puzzle;
    const { stringTool } = this.#board;
    if (this.#isBest()) return toast(t("pin.puzzles.hint.done"));
    if (!(await acceptsPrice(id, t("pin.puzzles.hint.price")))) return;
    const wound = stringTool.cord.stops.map(spellStop);
    const { signal, charged } = this.#page;
    const hint = await request("POST ui/pin/puzzles/{name}/hint", { name: id, wound }, { signal });
    this.#hint = { ...hint, wound };
    // A hint that came after the string had moved on, or was handed in, is neither shown nor paid for.
    const advice = stringTool.element.isConnected && this.#advice();
    if (!advice) {
      this.#hint = null;
      return;
    }
    recordHinted(id);
    charged();
    stringTool.drawPanel();
    announce(advice.sentence);
  }
}

/** @param {HTMLElement} host @param {PageContext} context */
export async function open(host, { path, link, setTitle, signal }) {
  render(host, html("p.page.centred.muted", { role: "status" }, t("pin.puzzles.loading")));
  const puzzle = await (link
    ? receiveChallenge(link, signal)
    : request("GET ui/pin/puzzles/{name}", { name: path[0] || dayName() }, { signal }));
  signal.throwIfAborted();
  const { id } = puzzle;
  const draft = `puzzle ${id}`;
  const isDaily = id.includes("-");
  /** @type {(Tried & {won: number | null}) | null} The string just confirmed, and its stars. */
  let tried = null;
  // Settled on arrival too. One's own score is only to be beaten when it comes back in a link.
  const leader = scoresAt(id).find(({ name }) => name !== ownName()) ?? (link ? scoresAt(id)[0] : null);
  /** The score whose string is offered beside one's own. */
  let rival = leader;
  // Settled on arrival, so that the board does not move when the first star is won.
  const isNewcomer = totalStars() === 0;
  const mayOfferToday = isDaily && (!isNewcomer || isCurrent(id) || attemptAt(id).isBegunOnTheDay);
  const board = new ThreadingBoard(puzzle, (string, score) => {
    const won = recordStars(id, puzzle.stars.filter((least) => score >= least).length);
    const { isHinted = false, isRevealed = false } = attemptAt(id);
    tried = { string, score, won, is_helped: isHinted || isRevealed };
    if (won && score >= puzzle.best) sound("win", { delay: 900 });
    draw({ key: "yours", isCounted: true });
    announce([verdictOn(tried), won === null ? "" : t("pin.puzzles.stars", { count: won })].join(" "));
  });
  board.guide = new Hints(puzzle, board, { signal, charged: drawHead });

  /** @param {{score: number, won: number | null}} attempt */
  function verdictOn({ score, won }) {
    if (won === null) return t("pin.puzzles.not_counted", { score });
    if (leader) return compare(score, leader);
    return againstBest(t("pin.result.you_scored", { score }), score, puzzle);
  }

  /** The task, and a gentler puzzle, for someone who has never won a star. */
  function welcome() {
    return html(
      "div.pin-welcome.row",
      html("p", t("pin.puzzles.task")),
      id !== "1" && button(t("pin.puzzles.begin"), addressOf(1), { "data-key": "begin" }),
    );
  }

  /** The score to beat or, once the reader has beaten or matched it, how they stand. @param {Score} leader */
  function dare({ name, score, is_helped }) {
    const own = scoresAt(id).find((each) => each.name === ownName() && each.name !== name)?.score ?? -1;
    const helped = is_helped ? ` (${t("pin.challenge.helped")})` : "";
    const words =
      own >= score
        ? compare(own, { name, score })
        : t(`pin.challenge.dare${score < puzzle.best ? "" : "_best"}`, {
            name: shortName(name),
            score: score + helped,
          });
    return html("p.pin-notice.pin-dare.help.centred", html("b", words));
  }

  /** A string that beats one's own is a hint. @param {Score} other */
  async function maySee({ score }) {
    if (score <= (tried?.score ?? 0)) return true;
    if (!(await acceptsPrice(id, t("pin.challenge.price")))) return false;
    recordHinted(id);
    drawHead();
    return true;
  }

  function showScores() {
    openChallenge(id, tried, async (other) => {
      if (!(await maySee(other))) return;
      rival = other;
      draw({ key: "rival", isCounted: true });
    });
  }

  function drawHead() {
    const days = streak();
    const title = id === dayName() ? t("pin.puzzles.today") : titleOf(id);
    const goals = puzzle.stars.map((least, index) =>
      html(
        "li",
        { class: index >= starsInReach(id) && "is-lost" },
        stars(index + 1),
        " ",
        t("common.points", { count: least }),
      ),
    );
    const look = "icon-only";
    setTitle(title);
    render(
      board.head,
      html(
        "div.pin-title",
        html("h1", title),
        html(
          "p",
          stars(attemptAt(id).stars),
          html("span", t(`pin.puzzles.grade_${puzzle.grade}`)),
          isDaily && days > 0 && html("span.pin-streak", t("pin.puzzles.streak", { count: days })),
        ),
      ),
      button(t("common.rules"), "#/rules/pin", { icon: "book", look }),
      button(t("pin.puzzles.all"), () => openPicker(id), { icon: "star", look, "data-key": "picker" }),
      leader
        ? button(t("pin.challenge.scores", { count: scoresAt(id).length }), showScores, {
            icon: "person",
            look,
            "data-key": "scores",
          })
        : button(t("pin.puzzles.share"), () => openSharing(id, title), {
            icon: "share",
            look,
            "data-key": "share",
          }),
      leader && dare(leader),
      isNewcomer && welcome(),
      html("ul.pin-goals.row", { "aria-label": t("pin.puzzles.goals") }, goals),
      mayOfferToday &&
        !leader &&
        !isCurrent(id) &&
        html(
          "p.pin-notice.centred.help",
          html("a", { href: addressOf(dayName()) }, t("pin.puzzles.new_day")),
        ),
    );
  }

  async function reveal() {
    const question = {
      title: t("pin.puzzles.reveal"),
      text: t("pin.puzzles.reveal_text"),
      action: t("pin.puzzles.reveal_action"),
    };
    if (!(await confirmDialog(question))) return;
    recordRevealed(id);
    draw({ key: "best", isCounted: true });
  }

  /** @param {{key: string, isCounted: boolean}} [start] */
  function draw(start) {
    drawHead();
    if (!tried) return board.thread(draft);
    const attempt = attemptAt(id);
    const isPerfect = tried.score >= puzzle.best;
    const isOpen = isPerfect || attempt.isRevealed || attempt.stars === MAX_STARS;
    const again = () => {
      tried = null;
      draw();
    };
    const main = { look: "primary", "data-main-action": true };
    const next = isDaily ? nextInSeries() : Number(id) + 1;
    const other = rival;
    /** @type {(name: string, action: string | (() => unknown), more?: object) => HTMLElement} */
    const short = (name, action, more) =>
      button(t(`pin.puzzles.${name}.short`), action, {
        "aria-label": t(`pin.puzzles.${name}`),
        "data-key": name,
        ...more,
      });
    const strings = [
      { key: "yours", label: t("pin.result.yours"), ...tried },
      other && {
        ...other,
        key: "rival",
        label: shortName(other.name),
        isBest: true,
        mayShow: () => maySee(other),
      },
      isOpen && bestString(puzzle),
    ];
    board.showStrings(
      strings.flatMap((each) => each || []),
      {
        start,
        headline: html("span", tried.won !== null && stars(tried.won), " ", verdictOn(tried)),
        buttons: [
          !isOpen && short("reveal", reveal),
          button(t("pin.puzzles.again"), again, { "data-key": "again", ...(isPerfect ? {} : main) }),
          button(t("pin.challenge.open"), showScores, { "data-key": "challenge" }),
          short("next", addressOf(next), isPerfect ? main : {}),
        ],
      },
    );
  }

  recordOpened(id);
  render(host, board.element);
  draw();
  signal.addEventListener("abort", () => board.destroy());
  watchProgress(() => {
    // The bare address now opens another day's puzzle, so a reload would hide an unfinished string.
    if (!link && isDaily && id !== dayName() && board.hasDraft(draft) && attemptAt(id).stars === 0)
      history.replaceState(history.state, "", addressOf(id));
    if (tried) draw();
    else drawHead();
  }, signal);
  return { relabel: () => draw() };
}
