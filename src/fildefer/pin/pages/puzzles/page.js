// One puzzle: today's, another day's, or one of the series.

import { request } from "../../../pages/lib/api.js";
import { html, render } from "../../../pages/lib/dom.js";
import { sound } from "../../../pages/lib/sound.js";
import { t } from "../../../pages/lib/text.js";
import { announce } from "../../../pages/ui/announce.js";
import { button } from "../../../pages/ui/controls.js";
import { confirmDialog } from "../../../pages/ui/dialog.js";
import { ownName, shortName } from "../../../pages/ui/names.js";
import { againstBest, bestString } from "../results.js";
import { ThreadingBoard } from "../threading-board.js";
import { openChallenge, receiveChallenge, scoresAt } from "./challenge.js";
import { addressOf, dayInWords, openPicker, openSharing } from "./dialogs.js";
import { acceptsPrice, Hints } from "./hints.js";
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
  starsInReach,
  streak,
  totalStars,
  watchProgress,
} from "./progress.js";
import { stars } from "./stars.js";

/** @import {Score} from "fildefer/pin" */
/** @import {Tried} from "./challenge.js" */
/** @import {PageContext} from "../../../pages/lib/types.js" */

/** @param {HTMLElement} host @param {PageContext} context */
export async function open(host, { path, link, setTitle, signal }) {
  render(host, html("p", { class: "pin-waiting", role: "status" }, t("pin.puzzles.loading")));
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
    if (leader) {
      const outcome = score > leader.score ? "won" : score < leader.score ? "lost" : "drawn";
      return t(`pin.challenge.${outcome}`, { name: shortName(leader.name), score, against: leader.score });
    }
    return againstBest(t("pin.result.you_scored", { score }), score, puzzle);
  }

  /** The task, and a gentler puzzle, for someone who has never won a star. */
  function welcome() {
    return html(
      "div",
      { class: "pin-welcome" },
      html("p", null, t("pin.puzzles.task")),
      id !== "1" && button(t("pin.puzzles.begin"), addressOf(1), { "data-key": "begin" }),
    );
  }

  /** @param {Score} leader */
  function dare({ name, score }) {
    const words = t(`pin.challenge.dare${score < puzzle.best ? "" : "_best"}`, {
      name: shortName(name),
      score,
    });
    const count = scoresAt(id).length;
    return html(
      "div",
      { class: "pin-welcome pin-dare" },
      html("p", null, html("b", null, words)),
      count > 1 && button(t("pin.challenge.scores", { count }), showScores, { "data-key": "scores" }),
    );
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

  function title() {
    if (!isDaily) return t("pin.puzzles.number", { number: id });
    return id === dayName()
      ? t("pin.puzzles.today")
      : t("pin.puzzles.day", { day: dayInWords(id, { day: "numeric", month: "long" }) });
  }

  function drawHead() {
    const days = streak();
    const goals = puzzle.stars.map((least, index) =>
      html(
        "li",
        { class: index >= starsInReach(id) && "is-lost" },
        stars(index + 1),
        " ",
        t("common.points", { count: least }),
      ),
    );
    setTitle(title());
    render(
      board.head,
      html(
        "div",
        { class: "pin-title" },
        html("h1", null, title()),
        html(
          "p",
          null,
          stars(attemptAt(id).stars),
          html("span", null, t(`pin.puzzles.grade_${puzzle.grade}`)),
          isDaily &&
            days > 0 &&
            html("span", { class: "pin-streak" }, t("pin.puzzles.streak", { count: days })),
        ),
      ),
      button(t("common.rules"), "#/rules/pin", { icon: "book", look: "icon-only" }),
      button(t("pin.puzzles.all"), () => openPicker(id), {
        icon: "star",
        look: "icon-only",
        "data-key": "picker",
      }),
      button(t("pin.puzzles.share"), () => openSharing(id, title()), {
        icon: "share",
        look: "icon-only",
        "data-key": "share",
      }),
      leader && dare(leader),
      isNewcomer && welcome(),
      html("ul", { class: "pin-goals", "aria-label": t("pin.puzzles.goals") }, goals),
      mayOfferToday &&
        !leader &&
        !isCurrent(id) &&
        html(
          "p",
          { class: "pin-notice" },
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
        headline: html("span", null, tried.won !== null && stars(tried.won), " ", verdictOn(tried)),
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
